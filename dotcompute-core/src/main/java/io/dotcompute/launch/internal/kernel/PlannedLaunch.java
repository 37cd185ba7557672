package io.dotcompute.launch.internal.kernel;

import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.program.internal.BuiltProgram;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.LaunchPlan;
import org.jspecify.annotations.Nullable;

/**
 * One call, planned for an OpenCL device.
 *
 * @param regroupable whether the runtime may choose other work-groups
 */
public record PlannedLaunch(
        Call call, BuiltProgram program, LaunchPlan plan, Grid grid, boolean fastMath, boolean regroupable) {

    /** Whether an offset follows each buffer argument, so that a buffer can hold part of an array, or several. */
    public boolean takesOffsets() {
        return call instanceof JavaCall;
    }

    /** Whether it may take several launches, with grid barriers between them. */
    public boolean hasStages() {
        return call instanceof JavaCall java && java.kernel().needs(JavaKernel.Feature.GRID_BARRIER);
    }

    /** The size of the grid's last dimension, along which chunks are cut. */
    public int extent() {
        return grid.size(grid.dimensions() - 1);
    }

    public int groupExtent() {
        return grid.local(grid.dimensions() - 1);
    }

    /** The same launch in groups half as long, which allows smaller chunks. */
    public @Nullable PlannedLaunch finer() {
        if (!regroupable || groupExtent() == 1) {
            return null;
        }
        int[] local = {grid.localX(), grid.localY(), grid.localZ()};
        local[grid.dimensions() - 1] /= 2;
        Grid finer = new Grid(
                grid.dimensions(),
                grid.sizeX(),
                grid.sizeY(),
                grid.sizeZ(),
                local[0],
                local[1],
                local[2],
                grid.sharedMemoryBytes());
        LaunchPlan next = ((JavaCall) call).plan(finer).pollingLike(plan);
        LaunchPlan.Coarsening coarsening = plan.coarsening();
        return new PlannedLaunch(
                call, program, coarsening == null ? next : next.coarsened(coarsening), finer, fastMath, true);
    }

    /** The program that runs this launch only if no earlier one has faulted, or null if there is none. */
    public @Nullable BuiltProgram guardedProgram(DeviceContext context) {
        JavaKernel kernel = plan.kernel();
        LaunchPlan.Coarsening coarsening = plan.coarsening();
        Grid groups = coarsening == null ? grid : new Grid(1, grid.sizeX(), 1, 1, coarsening.groupSize(), 1, 1, 0);
        return kernel == null ? null : KernelBuilds.of(context, kernel).guarded(kernel, fastMath, groups);
    }
}
