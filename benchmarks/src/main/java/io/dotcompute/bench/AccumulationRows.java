package io.dotcompute.bench;

import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import java.util.Arrays;
import java.util.List;

/** Sums written as plain loops on resident data, against the built-in algorithms. */
final class AccumulationRows {
    private static final String SUM = "Algorithms.sum";
    private static final String HISTOGRAM = "Algorithms.histogram";
    private static final int KEYS = 256;

    private AccumulationRows() {}

    static List<Row> rows() {
        return List.of(
                new Row("accumulation.sum", AccumulationRows::sum),
                new Row("accumulation.byKey", AccumulationRows::byKey));
    }

    private static int length(Bench bench) {
        return bench.size(1 << 26, 1 << 22, 5000);
    }

    /** Ones and minus ones, whose sums are exact in any order, so that a single lost update shows. */
    private static float[] signs(int length) {
        float[] values = Loops.randomFloats(length, -1, 1, 1);
        Loops.forEach(length, i -> values[i] = values[i] < 0 ? -1 : 1);
        return values;
    }

    private static Outcome sum(Bench bench) {
        int n = length(bench);
        float[] host = signs(n);
        float[] expected = new float[1];
        for (float value : host) {
            expected[0] += value;
        }
        FloatArray x = bench.upload(host);
        Algorithms algorithms = Algorithms.on(bench.compute);
        float[] sum = new float[1];
        float[] builtIn = new float[1];
        Contest contest = new Contest(bench, Figures.count(n));
        contest.warmUpJit();
        Runnable loop = () -> {
            sum[0] = 0;
            bench.compute.forEach(n, i -> sum[0] += x.get(i));
        };
        contest.add(Contest.OURS, loop, () -> WrongResult.unlessClose(expected, sum, 0));
        contest.add(SUM, () -> builtIn[0] = algorithms.sum(x), () -> WrongResult.unlessClose(expected, builtIn, 0));
        return contest.run().timeAtMost(1.5, SUM);
    }

    private static Outcome byKey(Bench bench) {
        int n = length(bench);
        int[] hostKeys = Loops.randomInts(n, KEYS, 2);
        float[] host = signs(n);
        float[] expectedSums = new float[KEYS];
        int[] expectedCounts = new int[KEYS];
        for (int i = 0; i < n; i++) {
            expectedSums[hostKeys[i]] += host[i];
            expectedCounts[hostKeys[i]]++;
        }
        IntArray keys = bench.upload(hostKeys);
        FloatArray x = bench.upload(host);
        Algorithms algorithms = Algorithms.on(bench.compute);
        float[] sums = new float[KEYS];
        int[][] counts = new int[1][];
        Contest contest = new Contest(bench, Figures.count(n));
        contest.warmUpJit();
        Runnable loop = () -> {
            Arrays.fill(sums, 0);
            bench.compute.forEach(n, i -> sums[keys.get(i)] += x.get(i));
        };
        contest.add(Contest.OURS, loop, () -> WrongResult.unlessClose(expectedSums, sums, 0));
        contest.add(
                HISTOGRAM,
                () -> counts[0] = algorithms.histogram(keys, KEYS, 0, KEYS),
                () -> WrongResult.unlessEqual(expectedCounts, counts[0]));
        return contest.run().timeAtMost(1.5, HISTOGRAM);
    }
}
