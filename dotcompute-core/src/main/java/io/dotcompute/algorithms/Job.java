package io.dotcompute.algorithms;

import io.dotcompute.device.DeviceLimits;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.internal.Launcher;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import io.dotcompute.memory.MemoryStatistics;
import io.dotcompute.program.internal.DriverQuirks;
import io.dotcompute.transfer.internal.DeviceResources;
import java.util.function.Function;

/** One call of an algorithm: the scope that owns its scratch arrays, and the sizes to use there. */
record Job(DeviceScope scope, Tuning tuning) {
    /** Bounded, since each group of a scan adds up the totals of all groups before it. */
    private static final int MAX_SEGMENTS = 4096;

    Sizes.Walk walk(TuningTask task) {
        return (Sizes.Walk) tuning.sizes(task, scope.device());
    }

    Sizes.Tile tile(TuningTask task) {
        return (Sizes.Tile) tuning.sizes(task, scope.device());
    }

    Sizes.TensorTile tensorTile() {
        return (Sizes.TensorTile) tuning.sizes(TuningTask.TENSOR_MATMUL, scope.device());
    }

    boolean usesMatrixTiles() {
        return tuning.names(TuningTask.TENSOR_MATMUL) || hasTensorCores(scope);
    }

    static boolean hasTensorCores(KernelLauncher launcher) {
        return new DriverQuirks(resources(launcher).context()).hasTensorCores();
    }

    MemoryStatistics memory() {
        return resources(scope).memory().statistics();
    }

    private static DeviceResources resources(KernelLauncher launcher) {
        return Launcher.of(launcher).target().primaryEngine().resources();
    }

    /** Runs a part of the job, whose scratch arrays are freed when it returns. */
    <R> R nested(Function<Job, R> part) {
        return scope.callInScope(inner -> part.apply(new Job(inner, tuning)));
    }

    DeviceLimits limits() {
        return scope.device().limits();
    }

    int maxGroups(Sizes.Walk walk) {
        return limits().computeUnits() * walk.groupsPerUnit();
    }

    Partition partition(Sizes.Walk walk, long length) {
        return Partition.of(walk, length, Math.min(MAX_SEGMENTS, maxGroups(walk)));
    }

    void launch(PrivateKernel kernel, Partition partition, Object... arguments) {
        launch(kernel, partition.walk(), partition.groups(), arguments);
    }

    void launch(PrivateKernel kernel, Sizes sizes, long groups, Object... arguments) {
        kernel.execute(scope, ExecutionConfiguration.create1D(groups * sizes.items(), sizes.items()), arguments);
    }

    static long divideUp(long dividend, long divisor) {
        return (dividend + divisor - 1) / divisor;
    }

    static int ceilingPowerOfTwo(long least) {
        return least <= 1 ? 1 : (int) Math.min(1 << 30, Long.highestOneBit(least - 1) * 2);
    }
}
