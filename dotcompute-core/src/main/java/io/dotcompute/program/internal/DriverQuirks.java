package io.dotcompute.program.internal;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.LaunchPlan;
import java.util.stream.IntStream;

/** The build options that one device needs, for exact results and around its driver's faults. */
public final class DriverQuirks {
    private static final long WORTH_A_BUILD_ITEMS = 1 << 20;
    private static final int MAX_BRANCHES_TO_OPTIMIZE = 300;
    private static final String UNOPTIMIZED = " -cl-opt-disable";

    private final Device device;
    private final boolean pocl;

    public DriverQuirks(Device device) {
        this.device = device;
        this.pocl = device.platform().name().equals("Portable Computing Language");
    }

    public String options(JavaKernel kernel, boolean fastMath) {
        String arithmetic = fastMath
                ? "-D DC_FAST_MATH -cl-mad-enable -cl-denorms-are-zero"
                : device.exactDivideAndSqrt() ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
        return arithmetic + (isTooLongToOptimize(kernel) ? UNOPTIMIZED : "");
    }

    /** Unoptimised, PoCL keeps every variable of every item of a group on one stack, which a long kernel overflows. */
    public int maxWorkGroupSize(JavaKernel kernel) {
        return isTooLongToOptimize(kernel)
                ? 1
                : Math.min(device.limits().maxWorkGroupSize(), kernel.maxWorkGroupSize());
    }

    /** PoCL's optimiser takes minutes over a thousand branches, and recurses on threads whose stack is not ours to size. */
    private boolean isTooLongToOptimize(JavaKernel kernel) {
        return pocl && kernel.ignoresGroups() && kernel.branches() > MAX_BRANCHES_TO_OPTIMIZE;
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
