package io.dotcompute.bench;

import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_mem;

/** The built-in algorithms on resident data, against the device's copy bandwidth and PyTorch. */
final class AlgorithmRows {
    private static final String COPY = "copy";
    private static final String AT_COPY_BANDWIDTH = "at copy bandwidth";
    private static final double SUM_TOLERANCE = 1e-4;

    private AlgorithmRows() {}

    static List<Row> rows() {
        return List.of(
                new Row("algorithms.sum", AlgorithmRows::sum),
                new Row("algorithms.scan", AlgorithmRows::scan),
                new Row("algorithms.sort", AlgorithmRows::sort),
                new Row("algorithms.matmul", AlgorithmRows::matmul));
    }

    private static int length(Bench bench) {
        return bench.size(1 << 26, 1 << 22, 5000);
    }

    private static int side(Bench bench) {
        return bench.size(4096, 512, 48);
    }

    private static Times withTorch(Bench bench, Times times, String work) {
        return bench.shared(Torch.class, () -> Torch.measure(bench, length(bench), side(bench)))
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
                .speedAtLeast(0.85, AT_COPY_BANDWIDTH);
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
        return withTorch(bench, contest.run(), "cumsum").timeAtMost(1.5, Torch.NAME);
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
        return withTorch(bench, contest.run(), "sort").timeAtMost(2, Torch.NAME);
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

    private static Outcome matmul(Bench bench) {
        int n = side(bench);
        float[] hostA = Loops.randomFloats(n * n, -1, 1, 1);
        float[] hostB = Loops.randomFloats(n * n, -1, 1, 2);
        FloatArray a = bench.upload(hostA);
        FloatArray b = bench.upload(hostB);
        FloatArray c = bench.own(bench.compute.floats((long) n * n));
        Algorithms algorithms = Algorithms.on(bench.compute);
        Contest contest = new Contest(bench, n + " x " + n);
        contest.add(Contest.OURS, () -> algorithms.matmul(a, b, c, n, n, n), () -> {
            // Freivalds' check: C v = A (B v) for a random v covers every element at a fraction of the work.
            double[] v = new SplittableRandom(3).doubles(n, 1, 2).toArray();
            double[] expected = times(hostA, times(hostB, v));
            double[] actual = times(c.download(), v);
            WrongResult.unless(
                    IntStream.range(0, n).allMatch(row -> Math.abs(expected[row] - actual[row]) < 1e-5 * n),
                    "the product is wrong");
        });
        return withTorch(bench, contest.run(), "matmul").speedAtLeast(0.7, Torch.NAME);
    }

    private static double[] times(float[] matrix, double[] vector) {
        int n = vector.length;
        return IntStream.range(0, n)
                .parallel()
                .mapToDouble(row -> IntStream.range(0, n)
                        .mapToDouble(k -> matrix[row * n + k] * vector[k])
                        .sum())
                .toArray();
    }
}
