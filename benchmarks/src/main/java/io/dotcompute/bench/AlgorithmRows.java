package io.dotcompute.bench;

import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.algorithms.Groups;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_mem;

/** The built-in algorithms on resident arrays, against the device's copy bandwidth and PyTorch. */
final class AlgorithmRows {
    private static final String COPY = "copy";
    private static final String AT_COPY_BANDWIDTH = "at copy bandwidth";
    private static final double SUM_TOLERANCE = 1e-4;
    private static final int FEW_KEYS = 256;

    private AlgorithmRows() {}

    static List<Row> rows() {
        return List.of(
                new Row("algorithms.sum", AlgorithmRows::sum),
                new Row("algorithms.scan", AlgorithmRows::scan),
                new Row("algorithms.sort", AlgorithmRows::sort),
                new Row("algorithms.sum-by-key-few", bench -> sumByKey(bench, FEW_KEYS, "index_add_few", 10)),
                new Row(
                        "algorithms.sum-by-key-many",
                        bench -> sumByKey(bench, manyKeys(bench), "index_add_many", 0.8)));
    }

    private static int length(Bench bench) {
        return bench.size(1 << 26, 1 << 22, 5000);
    }

    private static int manyKeys(Bench bench) {
        return bench.size(1 << 20, 1 << 16, 500);
    }

    private static Times withTorch(Bench bench, Times times, String work) {
        return bench.shared(Torch.class, () -> Torch.measure(bench, "arrays", length(bench), FEW_KEYS, manyKeys(bench)))
                .addTo(times, work);
    }

    private static Outcome sum(Bench bench) {
        int n = length(bench);
        float[] host = Loops.randomFloats(n, 0, 1, 1);
        float[] expected = {
            (float) IntStream.range(0, n).parallel().mapToDouble(i -> host[i]).sum()
        };
        FloatArray values = bench.upload(host);
        Algorithms algorithms = Algorithms.on(bench.compute);
        float[] actual = new float[1];
        Contest contest = new Contest(bench, Figures.count(n));
        contest.warmUpJit();
        contest.addRerun(Contest.OURS, () -> actual[0] = algorithms.sum(values), work -> {
            WrongResult.unlessClose(expected, actual, SUM_TOLERANCE);
            float[] ones = sparseOnes(host);
            values.upload(ones);
            work.run();
            WrongResult.unlessClose(new float[] {runningTotals(ones)[n - 1]}, actual, 0);
        });
        if (bench.hasOpenCl()) {
            enterCopy(bench, contest, host);
        }
        Times times = contest.run();
        // A copy reads and writes each byte, and a sum only reads it.
        return (Double.isNaN(times.of(COPY)) ? times : times.with(AT_COPY_BANDWIDTH, times.of(COPY) / 2))
                .speedAtLeast(0.9, AT_COPY_BANDWIDTH);
    }

    /** Their sums are exact in any order, so they show a lost block that the tolerance would let pass. */
    private static float[] sparseOnes(float[] uniform) {
        float[] ones = new float[uniform.length];
        Loops.forEach(ones.length, i -> ones[i] = uniform[i] < 0.125f ? 1 : 0);
        return ones;
    }

    private static float[] runningTotals(float[] values) {
        float[] totals = new float[values.length];
        double total = 0;
        for (int i = 0; i < values.length; i++) {
            total += values[i];
            totals[i] = (float) total;
        }
        return totals;
    }

    private static void enterCopy(Bench bench, Contest contest, float[] host) {
        RawOpenCl openCl = bench.openCl();
        long bytes = 4L * host.length;
        cl_mem from = openCl.newBuffer(CL.CL_MEM_COPY_HOST_PTR, host.length, Pointer.to(host));
        bench.own(() -> CL.clReleaseMemObject(from));
        cl_mem to = openCl.newBuffer(CL.CL_MEM_READ_WRITE, host.length, null);
        bench.own(() -> CL.clReleaseMemObject(to));
        Runnable copy = () -> {
            RawOpenCl.check(CL.clEnqueueCopyBuffer(openCl.queue, from, to, 0, 0, bytes, 0, null, null));
            RawOpenCl.check(CL.clFinish(openCl.queue));
        };
        contest.add(COPY, copy, () -> {
            float[] copied = new float[host.length];
            RawOpenCl.check(
                    CL.clEnqueueReadBuffer(openCl.queue, to, true, 0, bytes, Pointer.to(copied), 0, null, null));
            WrongResult.unlessClose(host, copied, 0);
        });
    }

    private static Outcome scan(Bench bench) {
        int n = length(bench);
        float[] host = Loops.randomFloats(n, 0, 1, 1);
        FloatArray values = bench.upload(host);
        Algorithms algorithms = Algorithms.on(bench.compute);
        Contest contest = new Contest(bench, Figures.count(n));
        contest.warmUpJit();
        // Timed calls scan their own sums, which takes as long as any other values.
        contest.addRerun(Contest.OURS, () -> algorithms.inclusiveScan(values), work -> {
            values.upload(host);
            work.run();
            WrongResult.unlessClose(runningTotals(host), values.download(), SUM_TOLERANCE);
            float[] ones = sparseOnes(host);
            values.upload(ones);
            work.run();
            WrongResult.unlessClose(runningTotals(ones), values.download(), 0);
        });
        return withTorch(bench, contest.run(), "cumsum").timeAtMost(1.05, Torch.NAME);
    }

    private static Outcome sort(Bench bench) {
        int n = length(bench);
        float[] host = Loops.randomFloats(n, -1, 1, 1);
        int[] places = IntStream.range(0, n).toArray();
        FloatArray unsorted = bench.upload(host);
        FloatArray keys = bench.upload(host);
        IntArray values = bench.upload(places);
        Algorithms algorithms = Algorithms.on(bench.compute);
        Contest contest = new Contest(bench, Figures.count(n) + " pairs");
        // Sorted keys would sort faster, so each call pays for a fresh copy.
        Runnable sort = () -> {
            unsorted.copyTo(keys);
            algorithms.sort(keys, values);
        };
        contest.addRerun(Contest.OURS, sort, work -> {
            values.upload(places);
            work.run();
            checkStablySorted(host, keys.download(), values.download());
        });
        return withTorch(bench, contest.run(), "sort").timeAtMost(1.15, Torch.NAME);
    }

    private static void checkStablySorted(float[] original, float[] keys, int[] places) {
        WrongResult.unless(
                IntStream.range(0, keys.length).parallel().allMatch(i -> keys[i] == original[places[i]]),
                "a value did not move with its key");
        WrongResult.unless(
                IntStream.range(1, keys.length)
                        .parallel()
                        .allMatch(i -> keys[i - 1] < keys[i] || (keys[i - 1] == keys[i] && places[i - 1] < places[i])),
                "the keys are not in stable order");
    }

    private static Outcome sumByKey(Bench bench, int distinct, String baseline, double target) {
        int n = length(bench);
        int[] hostKeys = new SplittableRandom(2).ints(n, 0, distinct).toArray();
        float[] host = Loops.randomFloats(n, 0, 1, 1);
        IntArray keys = bench.upload(hostKeys);
        FloatArray values = bench.upload(host);
        Algorithms algorithms = Algorithms.on(bench.compute);
        Contest contest = new Contest(bench, Figures.count(n) + ", " + Figures.count(distinct) + " keys");
        contest.warmUpJit();
        contest.add(Contest.OURS, () -> algorithms.sumByKey(keys, values).close(), () -> {
            double[] sums = new double[distinct];
            BitSet used = new BitSet();
            for (int i = 0; i < n; i++) {
                sums[hostKeys[i]] += host[i];
                used.set(hostKeys[i]);
            }
            int[] expectedKeys = used.stream().toArray();
            float[] expected = new float[expectedKeys.length];
            Loops.forEach(expected.length, i -> expected[i] = (float) sums[expectedKeys[i]]);
            try (Groups<IntArray, FloatArray> groups = algorithms.sumByKey(keys, values)) {
                WrongResult.unless(Arrays.equals(groups.keys().download(), expectedKeys), "the keys are wrong");
                WrongResult.unlessClose(expected, groups.values().download(), SUM_TOLERANCE);
            }
        });
        return withTorch(bench, contest.run(), baseline).speedAtLeast(target, Torch.NAME);
    }
}
