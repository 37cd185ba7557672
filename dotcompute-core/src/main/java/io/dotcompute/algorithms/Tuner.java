package io.dotcompute.algorithms;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.error.KernelBuildException;
import io.dotcompute.transfer.internal.CurrentScope;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Times each candidate size on a device, and picks the fastest that gives the right result. As a program, it prints every
 * candidate and then the tuning. Its arguments name the tasks to try; none means all.
 */
final class Tuner {
    private static final int MAX_RUNS = 15;
    private static final int MIN_RUNS = 3;
    private static final long ENOUGH_NANOS = 100_000_000;

    /** One problem with a known answer. */
    record Trial(String problem, Runnable prepare, Consumer<Algorithms> run, BooleanSupplier isRight) {}

    private final ComputeRuntime compute;
    private final Consumer<String> report;

    Tuner(ComputeRuntime compute, Consumer<String> report) {
        this.compute = compute;
        this.report = report;
    }

    @SuppressWarnings("SystemOut")
    public static void main(String[] arguments) {
        List<String> labels =
                Stream.of(TuningTask.values()).map(TuningTask::label).toList();
        List<String> wanted = arguments.length == 0 ? labels : List.of(arguments);
        if (!labels.containsAll(wanted)) {
            System.err.println("Give no arguments, or some of: " + String.join(" ", labels));
            System.exit(2);
        }
        try (ComputeRuntime compute = ComputeRuntime.create()) {
            System.out.println(compute.device());
            List<TuningTask> tasks = Stream.of(TuningTask.values())
                    .filter(task -> wanted.contains(task.label()))
                    .toList();
            System.out.println(new Tuner(compute, System.out::println).tune(tasks));
        }
    }

    Tuning tune(List<TuningTask> tasks) {
        boolean gpu = TuningTask.isGpuLike(compute.device());
        Tuning tuning = Tuning.defaults();
        for (TuningTask task : tasks) {
            if (task == TuningTask.TENSOR_MATMUL && !Job.hasTensorCores(compute)) {
                continue;
            }
            Tuning soFar = tuning;
            tuning = compute.callInScope(owner -> {
                Trial trial =
                        new TuningProblems(owner, gpu ? TuningProblems.GPU_SCALE : TuningProblems.CPU_SCALE).of(task);
                return choose(soFar, task, task.candidates(gpu), trial);
            });
        }
        return tuning;
    }

    /** Leaves the tuning as it is if no candidate is right. */
    Tuning choose(Tuning tuning, TuningTask task, List<Sizes> candidates, Trial trial) {
        report.accept(task.label() + ": " + trial.problem);
        Tuning best = tuning;
        long bestNanos = Long.MAX_VALUE;
        for (Sizes sizes : candidates) {
            Tuning tried = tuning.with(task, sizes);
            String outcome;
            try {
                long nanos = medianNanos(Algorithms.on(compute).with(tried), trial);
                boolean right = trial.isRight.getAsBoolean();
                outcome = String.format(Locale.ROOT, "%10.3f ms  %s", nanos / 1e6, right ? "right" : "WRONG");
                if (right && nanos < bestNanos) {
                    best = tried;
                    bestNanos = nanos;
                }
            } catch (IllegalArgumentException | KernelBuildException e) {
                outcome = "does not fit this device: " + e.getMessage();
            }
            report.accept(String.format(Locale.ROOT, "  %-16s %s", sizes, outcome));
        }
        return best;
    }

    private static long medianNanos(Algorithms algorithms, Trial trial) {
        // The first run builds the kernels.
        time(algorithms, trial);
        long[] times = new long[MAX_RUNS];
        int runs = 0;
        for (long spent = 0; runs < MAX_RUNS && (runs < MIN_RUNS || spent < ENOUGH_NANOS); runs++) {
            times[runs] = time(algorithms, trial);
            spent += times[runs];
        }
        Arrays.sort(times, 0, runs);
        return times[runs / 2];
    }

    private static long time(Algorithms algorithms, Trial trial) {
        trial.prepare.run();
        // The scope has only enqueued that.
        CurrentScope.drain();
        long start = System.nanoTime();
        trial.run.accept(algorithms);
        return System.nanoTime() - start;
    }
}
