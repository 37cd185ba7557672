package io.dotcompute.launch.internal.kernel;

import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.stats.KernelStats;
import io.dotcompute.translate.internal.ArrayArgument;
import java.util.List;

/** A kernel with its arguments, not yet tied to a device. */
public abstract sealed class Call permits JavaCall, SourceCall {
    public abstract String name();

    /** An array's place in this list is its slot. */
    public abstract List<ArrayArgument> arrays();

    /** Whether it is known, without proof, to write all of an array before it reads any. */
    public boolean vouchesToOverwrite(ArrayArgument array) {
        return false;
    }

    /** Builds the kernel if need be, and plans the launch. */
    public abstract PlannedLaunch onDevice(
            DeviceContext context, ExecutionConfiguration configuration, boolean fastMath, KernelStats record);
}
