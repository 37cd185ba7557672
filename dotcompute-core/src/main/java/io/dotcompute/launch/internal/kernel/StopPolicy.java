package io.dotcompute.launch.internal.kernel;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.LaunchPlan;

/**
 * Chooses the launches that poll a stop word: those that cannot be shown to end within about 10 ms.
 *
 * <p>The allowance is 100 times that if each item does under about 1,000 operations, and 100 times as much again for a
 * kernel with barriers on a CPU device. An item with long loops polls after about 1,000 operations, and then every
 * 65,000.
 */
final class StopPolicy {
    private static final double SHORT_WORK_PER_GPU_UNIT = 1.9e9;
    private static final double SHORT_WORK_PER_CORE = 4e8;

    /** A group votes after each poll, which keeps a CPU driver from optimising. A launch must be long to pay for that. */
    private static final int CPU_VOTE_FACTOR = 100;

    private StopPolicy() {}

    /** The plan with polls, or the same plan if it is short or the polls would not fit in its work-groups. */
    static LaunchPlan apply(LaunchPlan plan, Grid grid, DeviceContext context, boolean fastMath) {
        Device device = context.device();
        double perUnit = device.type() != DeviceType.CPU
                ? SHORT_WORK_PER_GPU_UNIT
                : SHORT_WORK_PER_CORE
                        * (requireNonNull(plan.kernel()).needs(JavaKernel.Feature.WHOLE_GROUPS) ? CPU_VOTE_FACTOR : 1);
        LaunchPlan stoppable = plan.stoppableAbove(perUnit * device.limits().computeUnits());
        if (stoppable.isStoppable() == plan.isStoppable()) {
            return plan;
        }
        JavaKernel kernel = requireNonNull(stoppable.kernel());
        long room = device.limits().localMemoryBytes() - grid.sharedMemoryBytes();
        KernelBuilds builds = KernelBuilds.of(context, kernel);
        if (kernel.localMemoryBytes() > room || !builds.canRun(kernel)) {
            return plan;
        }
        KernelBuilds.Variant built = builds.variant(kernel, fastMath);
        return built.localMemoryBytes() <= room && grid.itemsPerGroup() <= built.maxWorkGroupSize() ? stoppable : plan;
    }
}
