package io.dotcompute.bench;

import io.dotcompute.kernel.FloatArray;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.queue.StreamPool;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** The fixed costs: a launch that does next to nothing, and the pools. */
final class LaunchRows {
    private static final int ITEMS = 256;
    private static final int CHAIN = 100;
    private static final int POOL_NANOS = 200;
    private static final int WARM_UP_SHARE = 64;

    private LaunchRows() {}

    static List<Row> rows() {
        return List.of(
                new Row("launch.wait", LaunchRows::launchAndWait),
                new Row("launch.chain", LaunchRows::chain),
                new Row("launch.queue-pool", LaunchRows::queuePool),
                new Row("launch.memory-pool", LaunchRows::memoryPool));
    }

    /**
     * Has the JIT compile the launch path, as it has in a service. A row of long kernels makes too few calls for that,
     * and a new kind of launch makes the JIT throw away what it had.
     */
    static void warmUp(Bench bench, Runnable newLaunch) {
        try (FloatArray x = bench.compute.floats(ITEMS);
                FloatArray y = bench.compute.floats(ITEMS)) {
            newLaunch.run();
            long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(bench.pace.jitMillis);
            for (int call = 1; System.nanoTime() - end < 0; call++) {
                Saxpy.launch(bench.compute, Saxpy.A, x, y, ITEMS);
                if (call % WARM_UP_SHARE == 0) {
                    newLaunch.run();
                }
            }
        }
    }

    private static Outcome launchAndWait(Bench bench) {
        float[] hostX = Loops.randomFloats(ITEMS, -1, 1, 1);
        float[] hostY = Loops.randomFloats(ITEMS, -1, 1, 2);
        float[] expected = Saxpy.expected(hostX, hostY);
        FloatArray x = bench.upload(hostX);
        FloatArray y = bench.upload(hostY);
        Consumer<Runnable> check = work -> {
            y.upload(hostY);
            work.run();
            WrongResult.unlessClose(expected, y.download(), 0);
        };
        Metered metered = Metered.of(bench);
        Contest contest = new Contest(bench, ITEMS + " items");
        contest.warmUpJit();
        contest.addRerun(Contest.OURS, () -> Saxpy.launch(metered.compute, Saxpy.A, x, y, ITEMS), work -> {
            long before = metered.timedLaunches();
            check.accept(work);
            WrongResult.unless(metered.timedLaunches() == before + 1, "the launch was not metered");
        });
        contest.addRerun("without metrics", () -> Saxpy.launch(bench.compute, Saxpy.A, x, y, ITEMS), check);
        if (bench.hasOpenCl()) {
            ExecutionConfiguration items = ExecutionConfiguration.create1D(ITEMS);
            RawKernel kernel = bench.own(new RawKernel(bench.openCl(), "saxpy", items, Saxpy.A, hostX, hostY));
            contest.add(Contest.JOCL, kernel, () -> {
                float[] actual = hostY.clone();
                kernel.runOn(actual);
                WrongResult.unlessClose(expected, actual, 0);
            });
        }
        return contest.run().timeAtMost(1.35, Contest.JOCL);
    }

    private static Outcome chain(Bench bench) {
        int items = bench.size(1 << 16, 1 << 16, ITEMS);
        float[] hostX = Loops.randomFloats(items, -1, 1, 1);
        float[] hostY = Loops.randomFloats(items, -1, 1, 2);
        float[] expected = hostY.clone();
        for (int i = 0; i < CHAIN; i++) {
            Saxpy.stream(Saxpy.A, hostX, expected);
        }
        FloatArray x = bench.upload(hostX);
        FloatArray y = bench.upload(hostY);
        Consumer<Runnable> check = work -> {
            y.upload(hostY);
            work.run();
            WrongResult.unlessClose(expected, y.download(), 0);
        };
        Consumer<DeviceScope> launches = scope -> {
            for (int i = 0; i < CHAIN; i++) {
                Saxpy.launch(scope, Saxpy.A, x, y, items);
            }
        };

        Metered metered = Metered.of(bench);
        Contest contest = new Contest(bench, CHAIN + " launches of " + Figures.count(items));
        contest.warmUpJit();
        contest.addRerun(Contest.OURS, () -> bench.compute.inScope(launches), check);
        contest.addRerun("with metrics", () -> metered.compute.inScope(launches), work -> {
            long before = metered.timedLaunches();
            check.accept(work);
            WrongResult.unless(metered.timedLaunches() == before + CHAIN, "a launch was not metered");
        });

        if (bench.hasOpenCl()) {
            RawKernel kernel = bench.own(new RawKernel(
                    bench.openCl(), "saxpy", ExecutionConfiguration.create1D(items), Saxpy.A, hostX, hostY));
            kernel.repeat(CHAIN);
            contest.add(Contest.JOCL, kernel, () -> {
                float[] actual = hostY.clone();
                kernel.runOn(actual);
                WrongResult.unlessClose(expected, actual, 0);
            });
        }
        return contest.run().timeAtMost(1.15, Contest.JOCL);
    }

    private static Outcome queuePool(Bench bench) {
        StreamPool pool = bench.compute.streamPool();
        return pool(
                bench,
                "a queue",
                () -> pool.acquire().close(),
                () -> pool.statistics().poolMisses());
    }

    private static Outcome memoryPool(Bench bench) {
        MemoryPoolManager pool = bench.compute.memoryPool();
        return pool(
                bench,
                "64 KiB",
                () -> pool.acquire(1 << 16).close(),
                () -> pool.statistics().poolMisses());
    }

    private static Outcome pool(Bench bench, String what, Runnable acquireAndRelease, LongSupplier misses) {
        acquireAndRelease.run();
        long before = misses.getAsLong();
        Contest contest = new Contest(bench, what);
        contest.warmUpJit();
        contest.add(
                Contest.OURS,
                acquireAndRelease,
                () -> WrongResult.unless(misses.getAsLong() == before, "the pool went to the driver"));
        return contest.run().underNanos(POOL_NANOS);
    }
}
