package io.dotcompute.algorithms;

import io.dotcompute.device.DeviceLimits;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.PrivateKernel;

/** One call of an algorithm: the scope that owns its scratch arrays, and the sizes to use there. */
record Job(DeviceScope scope, Tuning tuning) {
    Sizes.Walk walk(Task task) {
        return (Sizes.Walk) tuning.sizes(task, scope.device());
    }

    Sizes.Tile tile(Task task) {
        return (Sizes.Tile) tuning.sizes(task, scope.device());
    }

    DeviceLimits limits() {
        return scope.device().limits();
    }

    int mostGroups(Sizes.Walk walk) {
        return limits().computeUnits() * walk.groupsPerUnit();
    }

    Chunks chunks(Sizes.Walk walk, long length) {
        return Chunks.of(walk, length, mostGroups(walk));
    }

    void launch(PrivateKernel kernel, Chunks chunks, Object... arguments) {
        launch(kernel, chunks.walk(), chunks.groups(), arguments);
    }

    void launch(PrivateKernel kernel, Sizes sizes, long groups, Object... arguments) {
        kernel.execute(scope, ExecutionConfiguration.create1D(groups * sizes.items(), sizes.items()), arguments);
    }

    static long divideUp(long dividend, long divisor) {
        return (dividend + divisor - 1) / divisor;
    }

    static int powerOfTwoFrom(long least) {
        return least <= 1 ? 1 : (int) Math.min(1 << 30, Long.highestOneBit(least - 1) * 2);
    }
}
