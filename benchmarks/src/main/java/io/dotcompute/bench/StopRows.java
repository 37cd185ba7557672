package io.dotcompute.bench;

import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.StreamPool;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;

/** How long a kernel that would run for seconds outlasts its deadline. */
final class StopRows {
    private static final Duration DEADLINE = Duration.ofMillis(50);
    private static final double TARGET_SECONDS = 0.010;
    private static final int GROUP = 64;

    private StopRows() {}

    static List<Row> rows() {
        return List.of(
                new Row("stop.one-group", bench -> measure(bench, GROUP, 1 << 30, false)),
                new Row(
                        "stop.long-items",
                        bench -> measure(bench, bench.size(1 << 20, 1 << 10, GROUP), 1 << 26, false)),
                new Row(
                        "stop.many-items",
                        bench -> measure(bench, bench.size(1 << 28, 1 << 18, 1 << 14), 1 << 17, false)),
                new Row("stop.barriers", bench -> measure(bench, bench.size(1 << 20, 1 << 10, GROUP), 1 << 23, true)));
    }

    private static void relax(KernelLauncher launcher, FloatArray out, int items, int rounds) {
        launcher.forEach(items, i -> {
            float value = i;
            for (int round = 0; round < rounds; round++) {
                value = value * 0.5f + 1;
            }
            out.set(i, value);
        });
    }

    @Kernel
    static void relaxInStep(FloatArray out, int rounds) {
        float value = WorkItem.globalId(0);
        for (int round = 0; round < rounds; round++) {
            value = value * 0.5f + 1;
            WorkItem.barrier();
        }
        out.set(WorkItem.globalId(0), value);
    }

    private static Outcome measure(Bench bench, int items, int rounds, boolean barriers) {
        FloatArray out = bench.own(bench.compute.floats(items));
        if (barriers) {
            bench.compute.compiler().compileKernel(StopRows.class);
        }
        ObjIntConsumer<KernelLauncher> launch = (launcher, count) -> {
            if (barriers) {
                launcher.execute("StopRows.relaxInStep", ExecutionConfiguration.create1D(items, GROUP), out, count);
            } else {
                relax(launcher, out, items, count);
            }
        };
        StreamPool queues = bench.compute.streamPool();
        KernelLauncher impatient = bench.compute.with(LaunchOptions.defaults().withDeadline(DEADLINE));
        // The first trials also build the kernel, and are not counted.
        int trials = bench.pace == Pace.UNTIMED ? 1 : queues.statistics().maxQueues();
        double longest = 0;
        for (int trial = -2; trial < trials && longest < 100 * TARGET_SECONDS; trial++) {
            // Each trial runs on another queue, since a driver may let some of them hold up the stop.
            List<QueueHandle> held =
                    Stream.generate(queues::acquire).limit(Math.max(0, trial)).toList();
            long start = System.nanoTime();
            WrongResult.unless(missesDeadline(() -> launch.accept(impatient, rounds)), "it ended before its deadline");
            while (queues.statistics().activeQueues() > held.size()) {
                LockSupport.parkNanos(50_000);
            }
            double late = (System.nanoTime() - start - DEADLINE.toNanos()) / 1e9;
            longest = trial < 0 ? 0 : Math.max(longest, late);
            held.forEach(QueueHandle::close);
        }
        launch.accept(bench.compute, 200);
        WrongResult.unless(out.get(items - 1) == 2, "the launch after a stopped one");
        return new Outcome(
                bench.pace == Pace.UNTIMED ? Outcome.Verdict.CHECKED : Outcome.Verdict.of(longest <= TARGET_SECONDS),
                Double.NaN,
                List.of(
                        Figures.count(items) + " items, " + Figures.count(rounds) + " rounds",
                        Figures.time(longest),
                        "",
                        "",
                        "",
                        "<= " + Figures.time(TARGET_SECONDS)));
    }

    private static boolean missesDeadline(Runnable launch) {
        try {
            launch.run();
            return false;
        } catch (ComputeTimeoutException expected) {
            return true;
        }
    }
}
