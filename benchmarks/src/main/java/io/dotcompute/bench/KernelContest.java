package io.dotcompute.bench;

import static java.util.Objects.requireNonNull;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.launch.ExecutionConfiguration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** One kernel on resident data: in Java, in OpenCL C, and as a parallel stream, whose result the others must match. */
final class KernelContest<A> {
    private static final String OPENCL_C = "OpenCL C";
    private static final double LEAST_SPEED = 0.93;

    private final Bench bench;
    private final Contest contest;
    private final Output<A> output;
    private final A expected;

    KernelContest(Bench bench, String size, Output<A> output) {
        this.bench = bench;
        this.contest = new Contest(bench, size);
        this.output = output;
        this.expected = output.initial().get();
    }

    KernelContest<A> java(Consumer<ComputeRuntime> launch) {
        bench.inspect(launch);
        LaunchRows.warmUp(bench, () -> launch.accept(bench.compute));
        contest.addRerun(Contest.OURS, () -> launch.accept(bench.compute), work -> {
            output.upload().accept(output.initial().get());
            work.run();
            output.comparison().accept(expected, output.download().get());
        });
        return this;
    }

    KernelContest<A> openCl(String name, ExecutionConfiguration items, Object... arguments) {
        if (bench.hasOpenCl()) {
            RawKernel kernel = bench.own(new RawKernel(bench.openCl(), name, items, arguments));
            if (bench.pace != Pace.UNTIMED) {
                kernel.tune();
            }
            contest.add(OPENCL_C, kernel, () -> {
                A actual = output.initial().get();
                kernel.runOn(actual);
                output.comparison().accept(expected, actual);
            });
        }
        return this;
    }

    KernelContest<A> stream(Consumer<A> loop) {
        // Its first run gives the expected result, and the later ones write elsewhere.
        AtomicReference<A> target = new AtomicReference<>(expected);
        A scratch = output.initial().get();
        contest.add(Contest.STREAM, () -> loop.accept(requireNonNull(target.getAndSet(scratch))), () -> {});
        return this;
    }

    Outcome run() {
        return run(LEAST_SPEED);
    }

    Outcome run(double leastSpeed) {
        return contest.run().speedAtLeast(leastSpeed, OPENCL_C);
    }
}
