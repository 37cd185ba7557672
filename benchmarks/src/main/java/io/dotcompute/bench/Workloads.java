package io.dotcompute.bench;

import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.launch.KernelLauncher;
import java.util.Arrays;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** The requests of the {@code callers} rows. Each has so many floats of input for each item, and one of output. */
final class Workloads {
    private static final int FEATURES = 32;
    private static final int DEPTH = 8;
    private static final int LEAVES = 1 << DEPTH;
    private static final int TABLE = 1 << 20;

    /** @param items the size of a caller's requests, by its number */
    record Workload(
            String description,
            boolean heavy,
            int inputsPerItem,
            IntUnaryOperator items,
            OnDevice onDevice,
            InJava inJava,
            Map<String, InJava> alsoInJava) {}

    interface InJava {
        void run(float[] in, float[] out, int from, int to);
    }

    interface OnDevice {
        void run(KernelLauncher compute, float[] in, float[] out);
    }

    private Workloads() {}

    /** Sums a leaf of each of many complete decision trees, which are resident. */
    static Workload trees(Bench bench) {
        int trees = bench.size(500, 50, 2);
        int[] hostFeatures = Loops.randomInts(trees * LEAVES, FEATURES, 1);
        float[] hostSplits = Loops.randomFloats(trees * LEAVES, 0, 1, 2);
        float[] hostLeaves = Loops.randomFloats(trees * LEAVES, -1, 1, 3);
        IntArray features = bench.upload(hostFeatures);
        FloatArray splits = bench.upload(hostSplits);
        FloatArray leaves = bench.upload(hostLeaves);
        return new Workload(
                "32 rows on " + trees + " trees",
                true,
                FEATURES,
                caller -> 32,
                (compute, rows, scores) -> compute.forEach(scores.length, row -> {
                    float score = 0;
                    for (int root = 0; root < trees * LEAVES; root += LEAVES) {
                        int node = 1;
                        for (int level = 0; level < DEPTH; level++) {
                            node = 2 * node
                                    + (rows[row * FEATURES + features.get(root + node)] > splits.get(root + node)
                                            ? 1
                                            : 0);
                        }
                        score += leaves.get(root + node - LEAVES);
                    }
                    scores[row] = score;
                }),
                (rows, scores, from, to) -> {
                    for (int row = from; row < to; row++) {
                        float score = 0;
                        for (int root = 0; root < trees * LEAVES; root += LEAVES) {
                            score += hostLeaves[leaf(hostFeatures, hostSplits, root, rows, row)];
                        }
                        scores[row] = score;
                    }
                },
                Map.of("Java, tree by tree", (rows, scores, from, to) -> {
                    Arrays.fill(scores, from, to, 0);
                    for (int root = 0; root < trees * LEAVES; root += LEAVES) {
                        for (int row = from; row < to; row++) {
                            scores[row] += hostLeaves[leaf(hostFeatures, hostSplits, root, rows, row)];
                        }
                    }
                }));
    }

    private static int leaf(int[] features, float[] splits, int root, float[] rows, int row) {
        int node = 1;
        for (int level = 0; level < DEPTH; level++) {
            node = 2 * node + (rows[row * FEATURES + features[root + node]] > splits[root + node] ? 1 : 0);
        }
        return root + node - LEAVES;
    }

    /** Simulates one price path for each item, in requests of 8 to 1,024 items. */
    static Workload paths(Bench bench) {
        int steps = bench.size(2000, 200, 4);
        return new Workload(
                "8 to 1,024 paths of " + Figures.count(steps) + " steps",
                true,
                1,
                caller -> 8 << ((caller + 4) % 8),
                (compute, starts, means) -> compute.forEach(means.length, i -> means[i] = meanOfPath(starts[i], steps)),
                (starts, means, from, to) -> {
                    for (int i = from; i < to; i++) {
                        means[i] = meanOfPath(starts[i], steps);
                    }
                },
                Map.of());
    }

    private static float meanOfPath(float start, int steps) {
        int random = Float.floatToRawIntBits(start);
        float price = 1 + start;
        float sum = 0;
        for (int step = 0; step < steps; step++) {
            random = random * 1_664_525 + 1_013_904_223;
            price += 0.01f * (float) Math.sqrt(price) * (random * 0x1p-31f);
            price = Math.max(price, 0.01f);
            sum += price;
        }
        return sum / steps;
    }

    /** Reads a resident table at 1,024 places. */
    static Workload lookUp(Bench bench) {
        float[] hostTable = Loops.randomFloats(TABLE, -1, 1, 1);
        FloatArray table = bench.upload(hostTable);
        return new Workload(
                "1,024 look-ups",
                false,
                1,
                caller -> 1024,
                (compute, keys, values) ->
                        compute.forEach(values.length, i -> values[i] = table.get((int) (keys[i] * TABLE))),
                (keys, values, from, to) -> {
                    for (int i = from; i < to; i++) {
                        values[i] = hostTable[(int) (keys[i] * TABLE)];
                    }
                },
                Map.of());
    }

    /** The same in a scope, which is never merged. */
    static Workload scopedLookUp(Bench bench) {
        Workload plain = lookUp(bench);
        return new Workload(
                plain.description + " in a scope",
                false,
                1,
                plain.items,
                (compute, keys, values) -> compute.inScope(scope -> plain.onDevice.run(scope, keys, values)),
                plain.inJava,
                Map.of());
    }
}
