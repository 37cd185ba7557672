package io.dotcompute.bench;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.launch.ExecutionConfiguration.create2D;

import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The {@code kernels} rows whose indices are hard on the compiler. */
final class IndexingRows {
    private static final double EXACT = 0;
    private static final int WINDOW = 9;

    private IndexingRows() {}

    static List<Row> rows() {
        return List.of(
                new Row(KernelRows.GROUP + ".fir", IndexingRows::fir),
                new Row(KernelRows.GROUP + ".forest", IndexingRows::forest),
                new Row(KernelRows.GROUP + ".median", IndexingRows::median),
                new Row(KernelRows.GROUP + ".permute", IndexingRows::permute));
    }

    /** Long indices: a causal filter on each of many signals. */
    private static Outcome fir(Bench bench) {
        int signals = bench.size(64, 16, 4);
        int length = bench.size(1 << 19, 1 << 16, 64);
        float[] hostTaps = Loops.randomFloats(31, -1, 1, 1);
        float[] hostIn = Loops.randomFloats(signals * length, -1, 1, 2);
        float[] hostOut = new float[hostIn.length];
        FloatArray taps = bench.upload(hostTaps);
        FloatArray in = bench.upload(hostIn);
        FloatArray out = bench.upload(hostOut);
        return new KernelContest<>(bench, signals + " x " + Figures.count(length), Output.of(hostOut, out, EXACT))
                        .java(compute -> compute.forEach(length, signals, (time, signal) -> {
                            long at = (long) signal * length + time;
                            long count = Math.min(taps.length(), time + 1);
                            float sum = 0;
                            for (long k = 0; k < count; k++) {
                                sum += taps.get(k) * in.get(at - k);
                            }
                            out.set(at, sum);
                        }))
                        .openCl("fir", create2D(length, signals), length, hostTaps.length, hostTaps, hostIn, hostOut)
                        .stream(result -> Loops.inRuns(result.length, (from, to) -> {
                            for (int at = from; at < to; at++) {
                                int count = Math.min(hostTaps.length, at % length + 1);
                                float sum = 0;
                                for (int k = 0; k < count; k++) {
                                    sum += hostTaps[k] * hostIn[at - k];
                                }
                                result[at] = sum;
                            }
                        }))
                        .run();
    }

    /** Indices read from data: decision trees of uneven depth. A node's children are neighbours, and a leaf has none. */
    private static Outcome forest(Bench bench) {
        int rows = bench.size(1 << 20, 1 << 15, 1 << 7);
        int trees = bench.size(64, 32, 3);
        int width = 16;
        int[] hostChildren = randomTrees(trees, 8);
        int[] hostFeatures = Loops.randomInts(hostChildren.length, width, 1);
        float[] hostValues = Loops.randomFloats(hostChildren.length, 0, 1, 2);
        float[] hostX = Loops.randomFloats(rows * width, 0, 1, 3);
        float[] hostScores = new float[rows];
        IntArray children = bench.upload(hostChildren);
        IntArray features = bench.upload(hostFeatures);
        FloatArray values = bench.upload(hostValues);
        FloatArray x = bench.upload(hostX);
        FloatArray scores = bench.upload(hostScores);
        return new KernelContest<>(
                        bench,
                        Figures.count(rows) + " rows on " + trees + " trees",
                        Output.of(hostScores, scores, EXACT))
                        .java(compute -> compute.forEach(rows, row -> {
                            float score = 0;
                            for (int tree = 0; tree < trees; tree++) {
                                int node = tree;
                                while (children.get(node) != 0) {
                                    int at = row * width + features.get(node);
                                    node = children.get(node) + (x.get(at) > values.get(node) ? 1 : 0);
                                }
                                score += values.get(node);
                            }
                            scores.set(row, score);
                        }))
                        .openCl(
                                "forest",
                                create1D(rows),
                                trees,
                                width,
                                hostChildren,
                                hostFeatures,
                                hostValues,
                                hostX,
                                hostScores)
                        .stream(result -> Loops.forEach(rows, row -> {
                            float score = 0;
                            for (int tree = 0; tree < trees; tree++) {
                                int node = tree;
                                while (hostChildren[node] != 0) {
                                    int at = row * width + hostFeatures[node];
                                    node = hostChildren[node] + (hostX[at] > hostValues[node] ? 1 : 0);
                                }
                                score += hostValues[node];
                            }
                            result[row] = score;
                        }))
                        .run();
    }

    /** The first child of each node, or 0. The roots come first, and one node in eight below them ends its branch early. */
    private static int[] randomTrees(int trees, int depth) {
        SplittableRandom random = new SplittableRandom(1);
        int[] children = new int[trees << (depth + 1)];
        int node = 0;
        int count = trees;
        for (int level = 0; level < depth; level++) {
            for (int end = count; node < end; node++) {
                if (level == 0 || random.nextInt(8) > 0) {
                    children[node] = count;
                    count += 2;
                }
            }
        }
        return Arrays.copyOf(children, count);
    }

    /** A local array: the median of each pixel's neighbourhood, by an insertion sort. */
    private static Outcome median(Bench bench) {
        int side = bench.size(4096, 512, 32);
        float[] hostIn = Loops.randomFloats(side * side, 0, 1, 1);
        float[] hostOut = new float[hostIn.length];
        FloatArray in = bench.upload(hostIn);
        FloatArray out = bench.upload(hostOut);
        return new KernelContest<>(bench, side + " x " + side, Output.of(hostOut, out, EXACT))
                        .java(compute -> compute.forEach(side, side, (x, y) -> {
                            float[] sorted = new float[WINDOW];
                            for (int k = 0; k < WINDOW; k++) {
                                insert(sorted, k, in.get(neighbour(x, y, k, side)));
                            }
                            out.set((long) y * side + x, sorted[WINDOW / 2]);
                        }))
                        .openCl("median", create2D(side, side), side, hostIn, hostOut)
                        .stream(result -> Loops.forEach(side, y -> {
                            float[] sorted = new float[WINDOW];
                            for (int x = 0; x < side; x++) {
                                for (int k = 0; k < WINDOW; k++) {
                                    insert(sorted, k, hostIn[neighbour(x, y, k, side)]);
                                }
                                result[y * side + x] = sorted[WINDOW / 2];
                            }
                        }))
                        .run();
    }

    private static int neighbour(int x, int y, int k, int side) {
        int column = Math.min(Math.max(x + k % 3 - 1, 0), side - 1);
        int row = Math.min(Math.max(y + k / 3 - 1, 0), side - 1);
        return row * side + column;
    }

    private static void insert(float[] sorted, int count, float value) {
        int at = count;
        while (at > 0 && sorted[at - 1] > value) {
            sorted[at] = sorted[at - 1];
            at--;
        }
        sorted[at] = value;
    }

    /** Division by a launch's scalars: images go from one plane for each channel to interleaved channels, upside down. */
    private static Outcome permute(Bench bench) {
        int images = bench.size(256, 32, 2);
        int channels = 3;
        int height = bench.size(240, 120, 6);
        int width = bench.size(320, 320, 32);
        int n = images * height * width * channels;
        float[] hostIn = Loops.randomFloats(n, -1, 1, 1);
        float[] hostOut = new float[n];
        FloatArray in = bench.upload(hostIn);
        FloatArray out = bench.upload(hostOut);
        return new KernelContest<>(
                        bench, images + " images of " + width + " x " + height, Output.of(hostOut, out, EXACT))
                        .java(compute ->
                                compute.forEach(n, i -> out.set(i, in.get(planarIndex(i, channels, width, height)))))
                        .openCl("permute", create1D(n), channels, width, height, hostIn, hostOut)
                        .stream(result -> Loops.inRuns(n, (from, to) -> {
                            for (int i = from; i < to; i++) {
                                result[i] = hostIn[planarIndex(i, channels, width, height)];
                            }
                        }))
                        .run();
    }

    private static int planarIndex(int i, int channels, int width, int height) {
        int pixel = i / channels;
        int line = pixel / width;
        int plane = line / height * channels + i % channels;
        return (plane * height + height - 1 - line % height) * width + pixel % width;
    }
}
