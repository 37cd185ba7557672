package io.dotcompute.launch.internal;

import io.dotcompute.program.internal.BuiltProgram;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.LaunchPlan;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One launch, planned for an OpenCL device.
 *
 * @param indexed whether the offset of its element 0 follows each buffer, so that a buffer can hold more or less than one
 *     array; OpenCL C has no such offset
 * @param staged whether it may take several launches, with grid barriers between them
 * @param replan plans the same launch in other work-groups; null if they are not ours to choose
 */
record DeviceWork(
        String kernel,
        BuiltProgram program,
        LaunchPlan plan,
        Grid grid,
        boolean indexed,
        boolean staged,
        @Nullable Function<Grid, LaunchPlan> replan) {

    /** The size of the grid's last dimension, along which batches are cut. */
    int extent() {
        return grid.size(grid.dimensions() - 1);
    }

    int groupExtent() {
        return grid.local(grid.dimensions() - 1);
    }

    /** The same launch in groups half as long, which allows smaller batches. */
    @Nullable
    DeviceWork finer() {
        if (replan == null || groupExtent() == 1) {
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
        return new DeviceWork(kernel, program, replan.apply(finer), finer, indexed, staged, replan);
    }
}
