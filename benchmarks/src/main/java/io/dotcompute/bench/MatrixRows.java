package io.dotcompute.bench;

import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.algorithms.MatrixShape;
import io.dotcompute.algorithms.NearestQuery;
import io.dotcompute.algorithms.Neighbors;
import io.dotcompute.algorithms.Philox;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.HalfArray;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Matrix products and searches on resident data, against PyTorch. */
final class MatrixRows {
    private static final int K = 10;
    private static final int MANY_QUERIES = 256;
    private static final int ROWS_AT_A_TIME = 1 << 14;

    private MatrixRows() {}

    static List<Row> rows() {
        return List.of(
                new Row("matrices.float", MatrixRows::inFloat),
                new Row("matrices.half", MatrixRows::inHalf),
                new Row("matrices.nearest-1", bench -> nearest(bench, 1, 1.0)),
                new Row("matrices.nearest-256", bench -> nearest(bench, MANY_QUERIES, 1.2)));
    }

    private static int side(Bench bench) {
        return bench.size(4096, 512, 48);
    }

    private static int vectors(Bench bench) {
        return bench.size(1_000_000, 10_000, 1100);
    }

    private static int dimensions(Bench bench) {
        return bench.size(768, 768, 24);
    }

    private static Times withTorch(Bench bench, Times times, String work) {
        return bench.shared(
                        MatrixBaselines.class,
                        () -> new MatrixBaselines(Torch.measure(
                                bench, "matrices", side(bench), vectors(bench), dimensions(bench), MANY_QUERIES, K)))
                .torch()
                .addTo(times, work);
    }

    /** A key of its own among what the rows share. */
    private record MatrixBaselines(Torch torch) {}

    private static Outcome inFloat(Bench bench) {
        int n = side(bench);
        FloatArray a = bench.upload(Loops.randomFloats(n * n, -1, 1, 1));
        FloatArray b = bench.upload(Loops.randomFloats(n * n, -1, 1, 2));
        Algorithms algorithms = Algorithms.on(bench.compute);
        Times times = product(bench, a.download(), b.download(), c -> algorithms.matmul(a, b, c, n, n, n));
        return withTorch(bench, times, "matmul").speedAtLeast(0.92, Torch.NAME);
    }

    private static Outcome inHalf(Bench bench) {
        int n = side(bench);
        HalfArray a = bench.own(bench.compute.uploadHalves(Loops.randomFloats(n * n, -1, 1, 1)));
        HalfArray b = bench.own(bench.compute.uploadHalves(Loops.randomFloats(n * n, -1, 1, 2)));
        Algorithms algorithms = Algorithms.on(bench.compute);
        Times times =
                product(bench, a.download(), b.download(), c -> algorithms.matmul(a, b, c, MatrixShape.of(n, n, n)));
        return withTorch(bench, times, "half_matmul").speedAtLeast(0.6, Torch.NAME);
    }

    private static Times product(Bench bench, float[] a, float[] b, Consumer<FloatArray> multiply) {
        int n = side(bench);
        FloatArray c = bench.own(bench.compute.floats((long) n * n));
        Contest contest = new Contest(bench, n + " x " + n);
        contest.warmUpJit();
        contest.add(Contest.OURS, () -> multiply.accept(c), () -> {
            // Freivalds' check: C v = A (B v) for a random v covers every element at a fraction of the work.
            double[] v = new SplittableRandom(3).doubles(n, 1, 2).toArray();
            double[] expected = times(a, times(b, v));
            double[] actual = times(c.download(), v);
            WrongResult.unless(
                    IntStream.range(0, n).allMatch(row -> Math.abs(expected[row] - actual[row]) < 1e-5 * n),
                    "the product is wrong");
        });
        return contest.run();
    }

    private static Outcome nearest(Bench bench, int count, double target) {
        int dimensions = dimensions(bench);
        int length = vectors(bench) * dimensions;
        HalfArray rows = bench.own(bench.compute.halves(length));
        bench.compute.forEach(length, i -> rows.set(i, 2 * Philox.uniform(1, i) - 1));
        float[] queries = Loops.randomFloats(count * dimensions, -1, 1, 2);
        NearestQuery query = NearestQuery.of(queries, dimensions, K);
        Algorithms algorithms = Algorithms.on(bench.compute);
        Contest contest = new Contest(bench, Figures.count(vectors(bench)) + " x " + dimensions);
        contest.warmUpJit();
        contest.add(Contest.OURS, () -> algorithms.nearest(rows, query), () -> {
            Neighbors found = algorithms.nearest(rows, query);
            for (int number : IntStream.of(0, count - 1).distinct().toArray()) {
                double[] vector = IntStream.range(0, dimensions)
                        .mapToDouble(i -> queries[number * dimensions + i])
                        .toArray();
                double[] scores = scores(rows, vector);
                double[] ranked = Arrays.stream(scores).parallel().sorted().toArray();
                int[] best = found.rows(number);
                WrongResult.unless(
                        IntStream.of(best).distinct().count() == K
                                && IntStream.range(0, K)
                                        .allMatch(rank ->
                                                Math.abs(scores[best[rank]] - ranked[ranked.length - 1 - rank]) < 1e-4),
                        "query " + number + " did not find its nearest rows");
            }
        });
        return withTorch(bench, contest.run(), "nearest_" + count).speedAtLeast(target, Torch.NAME);
    }

    /** In parts, since the rows as floats would not fit the heap. */
    private static double[] scores(HalfArray rows, double[] vector) {
        long step = (long) ROWS_AT_A_TIME * vector.length;
        return LongStream.iterate(0, from -> from < rows.length(), from -> from + step)
                .mapToObj(from -> times(
                        rows.slice(from, Math.min(from + step, rows.length())).download(), vector))
                .flatMapToDouble(Arrays::stream)
                .toArray();
    }

    private static double[] times(float[] matrix, double[] vector) {
        int n = vector.length;
        return IntStream.range(0, matrix.length / n)
                .parallel()
                .mapToDouble(row -> IntStream.range(0, n)
                        .mapToDouble(k -> matrix[row * n + k] * vector[k])
                        .sum())
                .toArray();
    }
}
