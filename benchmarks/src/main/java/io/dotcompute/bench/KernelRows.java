package io.dotcompute.bench;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.launch.ExecutionConfiguration.create2D;

import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.FloatMath;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.program.KernelHandle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Java kernels, as a user would write them, against unchecked OpenCL C of the same algorithm and float mode. */
final class KernelRows {
    static final String GROUP = "kernels";

    private static final double EXACT = 0;
    /** For exp and log, whose errors are scaled by prices of up to 100. */
    private static final double PRICE_TOLERANCE = 2e-4;

    private KernelRows() {}

    static List<Row> rows() {
        return Stream.concat(
                        Stream.of(
                                new Row(GROUP + ".saxpy", KernelRows::saxpy),
                                new Row(GROUP + ".matmul", bench -> matmul(bench, false)),
                                new Row(GROUP + ".tiled-matmul", bench -> matmul(bench, true)),
                                new Row(GROUP + ".stencil", KernelRows::stencil),
                                new Row(GROUP + ".n-body", KernelRows::nBody),
                                new Row(GROUP + ".black-scholes", KernelRows::blackScholes),
                                new Row(GROUP + ".mandelbrot", KernelRows::mandelbrot),
                                new Row(GROUP + ".spmv", KernelRows::sparseMatrixVector),
                                new Row(GROUP + ".histogram", KernelRows::histogram)),
                        IndexingRows.rows().stream())
                .toList();
    }

    private static Outcome saxpy(Bench bench) {
        int n = bench.size(1 << 26, 1 << 24, 1 << 10);
        float a = Saxpy.A;
        float[] hostX = Loops.randomFloats(n, -1, 1, 1);
        float[] hostY = Loops.randomFloats(n, -1, 1, 2);
        FloatArray x = bench.upload(hostX);
        FloatArray y = bench.upload(hostY);
        return new KernelContest<>(bench, Figures.count(n), Output.of(hostY, y, EXACT))
                        .java(compute -> Saxpy.launch(compute, a, x, y, n))
                        .openCl("saxpy", create1D(n), a, hostX, hostY)
                        .stream(out -> Saxpy.stream(a, hostX, out))
                        .run();
    }

    private static Outcome matmul(Bench bench, boolean tiled) {
        int n = bench.size(2048, 512, 48);
        float[] hostA = Loops.randomFloats(n * n, -1, 1, 1);
        float[] hostB = Loops.randomFloats(n * n, -1, 1, 2);
        float[] hostC = new float[n * n];
        FloatArray a = bench.upload(hostA);
        FloatArray b = bench.upload(hostB);
        FloatArray c = bench.upload(hostC);
        KernelContest<float[]> contest = new KernelContest<>(bench, n + " x " + n, Output.of(hostC, c, EXACT));
        if (tiled) {
            KernelHandle kernel = GroupKernels.handle(bench, "tiledMatmul");
            ExecutionConfiguration tiles = create2D(n, n, GroupKernels.TILE, GroupKernels.TILE);
            contest.java(compute -> compute.execute(kernel, tiles, n, a, b, c))
                    .openCl("tiled_matmul", tiles, n, hostA, hostB, hostC);
        } else {
            contest.java(compute -> compute.forEach(n, n, (column, row) -> {
                        float sum = 0;
                        for (int k = 0; k < n; k++) {
                            sum += a.get(row * n + k) * b.get(k * n + column);
                        }
                        c.set(row * n + column, sum);
                    }))
                    .openCl("matmul", create2D(n, n), n, hostA, hostB, hostC);
        }
        return contest.stream(out -> Formulas.multiplyInParallel(n, hostA, hostB, out))
                .run();
    }

    private static Outcome stencil(Bench bench) {
        int width = bench.size(8192, 4096, 64);
        int height = bench.size(8192, 4096, 32);
        float[] hostIn = Loops.randomFloats(width * height, -1, 1, 1);
        float[] hostOut = new float[width * height];
        FloatArray in = bench.upload(hostIn);
        FloatArray out = bench.upload(hostOut);
        return new KernelContest<>(bench, width + " x " + height, Output.of(hostOut, out, EXACT))
                        .java(compute -> compute.forEach(width, height, (x, y) -> {
                            int at = y * width + x;
                            if (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
                                out.set(at, in.get(at));
                            } else {
                                out.set(
                                        at,
                                        0.2f
                                                * (in.get(at)
                                                        + in.get(at - 1)
                                                        + in.get(at + 1)
                                                        + in.get(at - width)
                                                        + in.get(at + width)));
                            }
                        }))
                        .openCl("stencil", create2D(width, height), width, height, hostIn, hostOut)
                        .stream(result -> Loops.forEach(height, y -> smoothRow(hostIn, result, width, y * width)))
                        .run();
    }

    private static void smoothRow(float[] in, float[] out, int width, int start) {
        System.arraycopy(in, start, out, start, width);
        if (start > 0 && start + width < in.length) {
            for (int at = start + 1; at < start + width - 1; at++) {
                out[at] = 0.2f * (in[at] + in[at - 1] + in[at + 1] + in[at - width] + in[at + width]);
            }
        }
    }

    @SuppressWarnings("NarrowCalculation") // An int index, as in the OpenCL C.
    private static Outcome nBody(Bench bench) {
        int n = bench.size(1 << 16, 1 << 12, 1 << 8);
        float softening = 0.01f;
        float[] hostX = Loops.randomFloats(n, -1, 1, 1);
        float[] hostY = Loops.randomFloats(n, -1, 1, 2);
        float[] hostZ = Loops.randomFloats(n, -1, 1, 3);
        float[] hostMass = Loops.randomFloats(n, 1, 2, 4);
        float[] hostPull = new float[3 * n];
        FloatArray x = bench.upload(hostX);
        FloatArray y = bench.upload(hostY);
        FloatArray z = bench.upload(hostZ);
        FloatArray mass = bench.upload(hostMass);
        FloatArray pull = bench.upload(hostPull);
        double tolerance = bench.device.exactDivideAndSqrt() ? EXACT : 1e-2;
        return new KernelContest<>(bench, Figures.count(n) + " bodies", Output.of(hostPull, pull, tolerance))
                        .java(compute -> compute.forEach(n, i -> {
                            float ax = 0;
                            float ay = 0;
                            float az = 0;
                            for (int j = 0; j < n; j++) {
                                float dx = x.get(j) - x.get(i);
                                float dy = y.get(j) - y.get(i);
                                float dz = z.get(j) - z.get(i);
                                float square = dx * dx + dy * dy + dz * dz + softening;
                                float strength = mass.get(j) / (square * FloatMath.sqrt(square));
                                ax += dx * strength;
                                ay += dy * strength;
                                az += dz * strength;
                            }
                            pull.set(3 * i, ax);
                            pull.set(3 * i + 1, ay);
                            pull.set(3 * i + 2, az);
                        }))
                        .openCl("n_body", create1D(n), n, softening, hostX, hostY, hostZ, hostMass, hostPull)
                        .stream(out -> Loops.forEach(n, i -> pullOn(i, softening, hostX, hostY, hostZ, hostMass, out)))
                        .run();
    }

    private static void pullOn(int i, float softening, float[] x, float[] y, float[] z, float[] mass, float[] pull) {
        float ax = 0;
        float ay = 0;
        float az = 0;
        for (int j = 0; j < mass.length; j++) {
            float dx = x[j] - x[i];
            float dy = y[j] - y[i];
            float dz = z[j] - z[i];
            float square = dx * dx + dy * dy + dz * dz + softening;
            float strength = mass[j] / (square * FloatMath.sqrt(square));
            ax += dx * strength;
            ay += dy * strength;
            az += dz * strength;
        }
        pull[3 * i] = ax;
        pull[3 * i + 1] = ay;
        pull[3 * i + 2] = az;
    }

    private static Outcome blackScholes(Bench bench) {
        int n = bench.size(1 << 25, 1 << 21, 1 << 10);
        float rate = 0.02f;
        float volatility = 0.3f;
        float[] hostSpot = Loops.randomFloats(n, 20, 100, 1);
        float[] hostStrike = Loops.randomFloats(n, 20, 100, 2);
        float[] hostYears = Loops.randomFloats(n, 0.25f, 10, 3);
        float[] hostPrice = new float[n];
        FloatArray spot = bench.upload(hostSpot);
        FloatArray strike = bench.upload(hostStrike);
        FloatArray years = bench.upload(hostYears);
        FloatArray price = bench.upload(hostPrice);
        return new KernelContest<>(bench, Figures.count(n) + " options", Output.of(hostPrice, price, PRICE_TOLERANCE))
                        .java(compute -> compute.forEach(
                                n,
                                i -> price.set(
                                        i,
                                        Formulas.callPrice(
                                                spot.get(i), strike.get(i), years.get(i), rate, volatility))))
                        .openCl(
                                "black_scholes",
                                create1D(n),
                                rate,
                                volatility,
                                hostSpot,
                                hostStrike,
                                hostYears,
                                hostPrice)
                        .stream(out -> Loops.inRuns(n, (from, to) -> {
                            for (int i = from; i < to; i++) {
                                out[i] = Formulas.callPrice(hostSpot[i], hostStrike[i], hostYears[i], rate, volatility);
                            }
                        }))
                        .run();
    }

    private static Outcome mandelbrot(Bench bench) {
        int side = bench.size(4096, 1024, 32);
        int limit = 256;
        float step = 3f / side;
        int[] hostSteps = new int[side * side];
        IntArray steps = bench.upload(hostSteps);
        return new KernelContest<>(bench, side + " x " + side, Output.of(hostSteps, steps))
                        .java(compute -> compute.forEach(
                                side,
                                side,
                                (x, y) -> steps.set(
                                        y * side + x, Formulas.escapeSteps(x * step - 2, y * step - 1.5f, limit))))
                        .openCl("mandelbrot", create2D(side, side), side, step, limit, hostSteps)
                        .stream(out -> Loops.forEach(side, y -> {
                            for (int x = 0; x < side; x++) {
                                out[y * side + x] = Formulas.escapeSteps(x * step - 2, y * step - 1.5f, limit);
                            }
                        }))
                        .run();
    }

    /** Compressed rows of 0 to 32 entries in random columns. */
    private static Outcome sparseMatrixVector(Bench bench) {
        int rows = bench.size(1 << 21, 1 << 18, 1 << 8);
        int[] hostStarts = Loops.randomInts(rows + 1, 33, 1);
        hostStarts[0] = 0;
        Arrays.parallelPrefix(hostStarts, Integer::sum);
        int[] hostColumns = Loops.randomInts(hostStarts[rows], rows, 2);
        float[] hostValues = Loops.randomFloats(hostStarts[rows], -1, 1, 3);
        float[] hostX = Loops.randomFloats(rows, -1, 1, 4);
        float[] hostY = new float[rows];
        IntArray starts = bench.upload(hostStarts);
        IntArray columns = bench.upload(hostColumns);
        FloatArray values = bench.upload(hostValues);
        FloatArray x = bench.upload(hostX);
        FloatArray y = bench.upload(hostY);
        return new KernelContest<>(bench, Figures.count(rows) + " rows", Output.of(hostY, y, EXACT))
                        .java(compute -> compute.forEach(rows, row -> {
                            float sum = 0;
                            for (int k = starts.get(row); k < starts.get(row + 1); k++) {
                                sum += values.get(k) * x.get(columns.get(k));
                            }
                            y.set(row, sum);
                        }))
                        .openCl("spmv", create1D(rows), hostStarts, hostColumns, hostValues, hostX, hostY)
                        .stream(out -> Loops.inRuns(rows, (from, to) -> {
                            for (int row = from; row < to; row++) {
                                float sum = 0;
                                for (int k = hostStarts[row]; k < hostStarts[row + 1]; k++) {
                                    sum += hostValues[k] * hostX[hostColumns[k]];
                                }
                                out[row] = sum;
                            }
                        }))
                        .run();
    }

    private static Outcome histogram(Bench bench) {
        int n = bench.size(1 << 26, 1 << 22, 5000);
        int bins = GroupKernels.BINS;
        int[] hostValues = Loops.randomInts(n, bins, 1);
        int[] hostCounts = new int[bins];
        IntArray values = bench.upload(hostValues);
        IntArray counts = bench.upload(hostCounts);
        KernelHandle kernel = GroupKernels.handle(bench, "histogram");
        ExecutionConfiguration items =
                create1D(8L * bins * bench.device.limits().computeUnits(), bins);
        return new KernelContest<>(bench, Figures.count(n), Output.of(hostCounts, counts))
                        .java(compute -> compute.execute(kernel, items, values, counts))
                        .openCl("histogram", items, n, hostValues, hostCounts)
                        .stream(out -> Loops.inRuns(n, (from, to) -> {
                            int[] own = new int[bins];
                            for (int i = from; i < to; i++) {
                                own[hostValues[i]]++;
                            }
                            synchronized (out) {
                                Arrays.setAll(out, bin -> out[bin] + own[bin]);
                            }
                        }))
                        .run();
    }
}
