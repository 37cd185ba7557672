package io.dotcompute.algorithms;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** Where the tests run. Both devices also get the kernels written for the other kind of hardware. */
enum Target {
    OPENCL(Runtimes.OPENCL, false),
    OPENCL_OTHER_KERNELS(Runtimes.OPENCL, true),
    JVM(Runtimes.JVM, false),
    JVM_OTHER_KERNELS(Runtimes.JVM, true);

    /** Small, since a CPU driver takes long to build a sort's many barriers. */
    private static final String SMALL_GPU_SORT = "64x4x4";

    private final Runtimes runtime;
    private final boolean otherKernels;

    Target(Runtimes runtime, boolean otherKernels) {
        this.runtime = runtime;
        this.otherKernels = otherKernels;
    }

    ComputeRuntime compute() {
        return runtime.shared();
    }

    Algorithms algorithms() {
        return Algorithms.on(compute()).with(tuning());
    }

    Tuning tuning() {
        Tuning tuning = Tuning.defaults();
        if (!otherKernels) {
            return tuning;
        }
        for (TuningTask task : TuningTask.values()) {
            if (task != TuningTask.TENSOR_MATMUL) {
                tuning = tuning.with(task, task.candidates(!isGpu()).get(0));
            }
        }
        return runtime == Runtimes.OPENCL && !isGpu()
                ? tuning.with(TuningTask.SORT, TuningTask.SORT.parse(SMALL_GPU_SORT))
                : tuning;
    }

    private boolean isGpu() {
        return TuningTask.isGpuLike(compute().device());
    }

    /** Every type on every target, except that a build for each takes too long with the other hardware's kernels. */
    static Stream<Arguments> withKinds() {
        return Stream.of(values())
                .flatMap(target -> Stream.of(Kind.values())
                        .filter(kind -> target != OPENCL_OTHER_KERNELS || kind == Kind.FLOAT)
                        .map(kind -> Arguments.of(target, kind)));
    }
}
