package io.dotcompute.launch.internal.kernel;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.LaunchPlan;

/**
 * Chooses the work-groups in which a kernel that accumulates keeps partial results.
 *
 * <p>A kernel gets partial results if many items update fixed elements or a short array, and it does nothing else with
 * that array, uses no work-groups and has no written arrays that overlap. They start at 1,024 items, or above 65,536 if
 * all are {@code int} or {@code long}. A kernel's short arrays share 16 KB on a GPU and 256 KB on a CPU. Other updates
 * that may be shared are atomic.
 */
final class CoarseningPolicy {
    private static final int GPU_GROUP_SIZE = 256;

    /** Several times what a compute unit holds at once, and a multiple of most such numbers, so that none idles long. */
    private static final int GPU_GROUPS_PER_UNIT = 24;

    private static final int CPU_GROUPS_PER_UNIT = 8;

    /** More would leave a GPU's compute unit with fewer groups than it needs to hide the latency of memory. */
    private static final long GPU_TABLE_BYTES = 16 << 10;

    private static final long CPU_TABLE_BYTES = 256 << 10;

    private CoarseningPolicy() {}

    /** The plan with partial results, or the same plan where they would not pay or the device cannot keep them. */
    static LaunchPlan apply(
            LaunchPlan plan, DeviceContext context, ExecutionConfiguration configuration, boolean fastMath) {
        if (!plan.gainsFromCoarsening()) {
            return plan;
        }
        Device device = context.device();
        boolean cpu = device.type() == DeviceType.CPU;
        // A CPU runs a group on one core, so a single work-item does as well, and needs no atomics within the group.
        int groupSize = configuration
                .localSize()
                .map(size -> (int) size.count())
                .orElse(cpu ? 1 : Math.min(GPU_GROUP_SIZE, device.limits().maxWorkGroupSize()));
        LaunchPlan coarsened = plan.coarsened(new LaunchPlan.Coarsening(
                groupSize,
                device.limits().computeUnits() * (cpu ? CPU_GROUPS_PER_UNIT : GPU_GROUPS_PER_UNIT),
                Math.min(
                        groupSize == 1 ? CPU_TABLE_BYTES : GPU_TABLE_BYTES,
                        device.limits().localMemoryBytes() / 2)));
        JavaKernel kernel = requireNonNull(coarsened.kernel());
        boolean fits = kernel.localMemoryBytes() <= device.limits().localMemoryBytes()
                && groupSize <= device.limits().maxWorkItemSize(0)
                && KernelBuilds.of(context, kernel).canRun(kernel)
                && (groupSize == 1
                        || groupSize
                                <= KernelBuilds.of(context, kernel)
                                        .variant(kernel, fastMath)
                                        .maxWorkGroupSize());
        return fits ? coarsened : plan;
    }
}
