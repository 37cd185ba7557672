package io.dotcompute.bench;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Device;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.Placement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;

/** Adaptive placement against the better of the two fixed ones, on light work and on heavier work. */
final class PlacementRows {
    private static final String DEVICE = "device";
    private static final String JVM = "JVM";
    /** More than the trial runs that adaptive placement starts with. */
    private static final int LEARNING_CALLS = 32;

    private interface Work {
        void launch(KernelLauncher compute, float[] x, float[] y);
    }

    private record Runtimes(ComputeRuntime adaptive, ComputeRuntime jvm) implements AutoCloseable {
        Runtimes(Bench bench) {
            this(
                    ComputeRuntime.builder()
                            .context(bench.compute.context())
                            .placement(Placement.ADAPTIVE)
                            .build(),
                    ComputeRuntime.builder().device(Device.jvm()).build());
        }

        @Override
        public void close() {
            adaptive.close();
            jvm.close();
        }
    }

    private PlacementRows() {}

    static List<Row> rows(Pace pace) {
        List<Row> rows = new ArrayList<>();
        for (int power = 8; power <= 26; power += pace == Pace.FULL ? 1 : 6) {
            rows.add(row("saxpy", power, (compute, x, y) -> Saxpy.launch(compute, Saxpy.A, x, y), Saxpy::expected, 0));
        }
        for (int power = 8; power <= 20; power += pace == Pace.FULL ? 4 : 12) {
            rows.add(row("pricing", power, PlacementRows::price, PlacementRows::expectedPrices, 1e-5));
        }
        return rows;
    }

    private static void price(KernelLauncher compute, float[] spot, float[] price) {
        compute.forEach(spot.length, i -> price[i] = priceAt(spot[i]));
    }

    private static float priceAt(float spot) {
        return Formulas.callPrice(spot, 1.5f, spot, 0.02f, 0.3f);
    }

    private static float[] expectedPrices(float[] spot, float[] before) {
        float[] prices = new float[before.length];
        Loops.forEach(prices.length, i -> prices[i] = priceAt(spot[i]));
        return prices;
    }

    private static Row row(String name, int power, Work work, BinaryOperator<float[]> reference, double tolerance) {
        return new Row("placement." + name + "-" + power, bench -> {
            int n = Math.min(1 << power, bench.size(1 << 26, 1 << 26, 1 << 12));
            Runtimes runtimes = bench.shared(Runtimes.class, () -> new Runtimes(bench));
            Requests requests = Requests.changing(n, 0);
            Contest contest = new Contest(bench, Figures.count(n));
            contest.sampleOften();
            if (bench.isFirstTime(name)) {
                contest.warmUpJit();
            }
            BiConsumer<String, ComputeRuntime> enter = (side, compute) -> {
                Requests.Handler handler = (x, y) -> work.launch(compute, x, y);
                contest.add(side, () -> requests.serve(handler), () -> requests.check(handler, reference, tolerance));
            };
            enter.accept(Contest.OURS, runtimes.adaptive());
            enter.accept(DEVICE, bench.compute);
            enter.accept(JVM, runtimes.jvm());
            for (int call = 0; call < LEARNING_CALLS; call++) {
                requests.serve((x, y) -> work.launch(runtimes.adaptive(), x, y));
            }
            Times times = contest.run();
            return times.timeAtMost(1.1, 5, times.of(JVM) < times.of(DEVICE) ? JVM : DEVICE);
        });
    }
}
