package io.dotcompute.program.internal;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.SelfTestResult;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.device.internal.selftest.Part;
import io.dotcompute.device.internal.selftest.PartResult;
import io.dotcompute.device.internal.selftest.Workaround;
import io.dotcompute.driver.internal.KernelInfo;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.opencl.OpenClSource;
import io.dotcompute.translate.internal.opencl.ParameterSizes;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the layers above do differently for one context's driver. The self-test decides, and is run from here as far as it is
 * needed. Only faults that would hang or kill the process, and so cannot be tested for, go by the driver's name.
 *
 * <p>The known faults, some of which are handled in {@code driver.internal} or in the generated code's
 * {@code helpers.cl}:
 *
 * <ul>
 *   <li>Intel's CPU runtime lets a marker with a wait list overtake a barrier, which the self-test finds. On some CPUs
 *       its {@code %} gives a subnormal float divisor in place of 0, so the result is always tested. It does not claim
 *       exact float division. It miscompiles a choice between private arrays when it vectorizes, so a kernel with
 *       several asks it not to. Its optimiser ends the process on a few kernels, and nothing prevents that.
 *   <li>PoCL 7.1 miscompiles barriers, optimised or not, which the self-test finds. Its {@code %} of a constant
 *       infinity is undefined, so on a CPU the operands are tested first.
 *   <li>The compiler of PoCL 5.0 and 6.0 ends the process on the sort for GPUs, which on a CPU only a tuning with more
 *       than one item selects. Nothing prevents that. As Ubuntu 24.04 builds it, 5.0 also ends it on the self-test of
 *       barriers, so PoCL 5 leaves that part out and refuses no kernel for it.
 *   <li>PoCL 3.1 can hang or abort on optimised barriers in branches. So on any PoCL, a kernel with barriers stays
 *       optimised only if no branch skips them and at most one simple counted loop contains them, or if its groups have
 *       one item and its checks are all proven. Any other, and any that uses sub-groups, is built again with
 *       {@code -cl-opt-disable} at its first launch.
 *   <li>PoCL 3.1 can abort when launches of one kernel overlap, so they are ordered on any PoCL. It states a limit of
 *       1,024 bytes of arguments but takes more, so that limit is ignored.
 *   <li>rusticl on llvmpipe leaves loops after 65,535 rounds and loses the sign of zero. The self-test finds both. Its
 *       {@code erfc} is less exact than OpenCL allows. It skips a loop that compares an int counter with a long
 *       constant, so those are compared as ints.
 *   <li>CPU drivers take minutes to optimise a very long kernel, so it is built unoptimised, with one item to a group.
 *   <li>NVIDIA miscompiles some integer arithmetic that wraps, which helpers hide. The bits of its constant {@code 0f /
 *       0f} are not Java's, so our compiler works out arithmetic on constants itself.
 * </ul>
 */
public final class DriverQuirks {
    private static final long WORTH_A_BUILD_ITEMS = 1 << 20;
    private static final int MAX_BRANCHES_TO_OPTIMIZE = 300;
    private static final String UNOPTIMIZED = Workaround.UNOPTIMIZED.options();
    /** The least that OpenCL allows. PoCL states it, though it passes arguments in memory and takes any number. */
    private static final long POCL_PARAMETER_BYTES = 1024;

    private static final Map<JavaKernel.Feature, Part> PARTS = new EnumMap<>(Map.of(
            JavaKernel.Feature.LONG_LOOPS, Part.LONG_LOOPS,
            JavaKernel.Feature.DOUBLE, Part.DOUBLE,
            JavaKernel.Feature.ATOMICS, Part.ATOMICS,
            JavaKernel.Feature.LONG_ATOMICS, Part.LONG_ATOMICS,
            JavaKernel.Feature.WHOLE_GROUPS, Part.BARRIERS));

    private final DeviceContext context;
    private final DriverDevice device;
    private final boolean pocl;

    public DriverQuirks(DeviceContext context) {
        this.context = context;
        this.device = context.device();
        this.pocl = device.platform().isPocl();
    }

    private PartResult result(Part part) {
        return device.tests().result(part, context);
    }

    /** Lazy, so that no part runs after one has failed. */
    private Stream<PartResult> resultsFor(JavaKernel kernel) {
        return Stream.concat(
                        Stream.of(Part.ARITHMETIC),
                        PARTS.keySet().stream().filter(kernel::needs).map(PARTS::get))
                .map(this::result);
    }

    /** Why the device cannot run a kernel, as a phrase to follow the kernel's name. */
    public Optional<String> refusal(JavaKernel kernel) {
        if (kernel.needs(JavaKernel.Feature.DOUBLE) && !device.supportsDouble()) {
            return Optional.of("computes in double, which " + device.name()
                    + " cannot do. Use float, with literals such as 0.5f and FloatMath in place of Math");
        }
        if (kernel.needs(JavaKernel.Feature.LONG_ATOMICS) && !device.supportsLongAtomics()) {
            return Optional.of(
                    "updates a long or a double that items may share, which " + device.name()
                            + " cannot do: it has no 64-bit atomics, or only the base ones. Use int or float, or give each item an element of its own");
        }
        long limit = device.facts().limits().maxParameterBytes();
        long bytes = ParameterSizes.largest(kernel.source());
        if (bytes > limit && !(pocl && limit == POCL_PARAMETER_BYTES)) {
            return Optional.of("has " + bytes + " bytes of arguments, but " + device.name() + " takes at most " + limit
                    + ". Put captured numbers in an array, and join arrays, each of which takes 24 bytes");
        }
        return resultsFor(kernel)
                .filter(PartResult::failed)
                .findFirst()
                .map(failure -> "cannot run on " + device.name() + ", which " + failure.describeFailure());
    }

    /** A workaround for the whole process must come before any build. OpenCL C is the user's own, so a failure is only logged. */
    void beforeBuilding(String source) {
        if (source.contains("barrier")) {
            result(Part.BARRIERS);
        }
    }

    public String options(JavaKernel kernel, boolean fastMath) {
        String arithmetic = fastMath
                ? "-D DC_FAST_MATH -cl-mad-enable -cl-denorms-are-zero"
                : device.exactDivideAndSqrt() ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
        boolean unoptimized = isTooLongToOptimize(kernel)
                || resultsFor(kernel).anyMatch(result -> result.workaround() == Workaround.UNOPTIMIZED);
        boolean tensorCores = kernel.needs(JavaKernel.Feature.MATRIX_TILES) && hasTensorCores();
        return arithmetic + (unoptimized ? UNOPTIMIZED : "") + (tensorCores ? " " + OpenClSource.USE_TENSOR_CORES : "");
    }

    public boolean hasTensorCores() {
        return result(Part.TENSOR_CORES).outcome() == SelfTestResult.Outcome.PASSED;
    }

    /**
     * A built kernel's local memory. The driver's figure includes padding and the array through which sub-groups are
     * emulated. NVIDIA needs no such array, and checks the size itself.
     */
    public long localMemoryBytes(JavaKernel kernel, KernelInfo built) {
        return device.extensions().contains("cl_nv_compiler_options")
                ? kernel.localMemoryBytes()
                : Math.max(kernel.localMemoryBytes(), built.localMemoryBytes());
    }

    public boolean canRunOutOfOrder() {
        return !result(Part.QUEUE_ORDER).failed();
    }

    /** Whether markers on an out-of-order queue must name its last barrier. */
    public boolean markersOvertakeBarriers() {
        return result(Part.QUEUE_ORDER).workaround() == Workaround.WAIT_FOR_BARRIER;
    }

    /** Unoptimised, PoCL keeps every variable of every item of a group on one stack, which a long kernel overflows. */
    public int maxWorkGroupSize(JavaKernel kernel) {
        return isTooLongToOptimize(kernel)
                ? 1
                : Math.min(device.limits().maxWorkGroupSize(), kernel.maxWorkGroupSize());
    }

    /** A CPU driver's optimiser takes minutes over a thousand branches, and recurses on threads whose stack is not ours to size. */
    private boolean isTooLongToOptimize(JavaKernel kernel) {
        return (pocl || device.type() == DeviceType.CPU)
                && kernel.ignoresGroups()
                && kernel.branches() > MAX_BRANCHES_TO_OPTIMIZE;
    }

    /**
     * What one launch adds to the options. PoCL 3.1 can give wrong results, hang or abort if it optimises code before it
     * cuts it at the barriers. That spares plain barriers, and groups of one item that cannot fault, which the
     * algorithms use on a CPU.
     */
    public String furtherOptions(JavaKernel kernel, Grid grid, LaunchPlan plan) {
        if (pocl
                && kernel.needs(JavaKernel.Feature.WHOLE_GROUPS)
                && !plan.hasPlainBarriers()
                && (plan.needsStatus() || grid.itemsPerGroup() > 1)) {
            return UNOPTIMIZED;
        }
        // Without the test for extra items, a CPU driver vectorizes more.
        return device.type() == DeviceType.CPU && !kernel.needs(JavaKernel.Feature.WHOLE_GROUPS) && isLargeAndEven(grid)
                ? " -D DC_NO_OVERHANG"
                : "";
    }

    /** An early return would put every barrier in a branch, which PoCL may miscompile. */
    public boolean canGuard(JavaKernel kernel) {
        return !pocl || !kernel.needs(JavaKernel.Feature.WHOLE_GROUPS);
    }

    private static boolean isLargeAndEven(Grid grid) {
        return grid.items() >= WORTH_A_BUILD_ITEMS
                && IntStream.range(0, 3).allMatch(dimension -> grid.size(dimension) % grid.local(dimension) == 0);
    }
}
