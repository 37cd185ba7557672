package io.dotcompute.algorithms;

import io.dotcompute.device.DeviceLimits;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.PrivateKernel;

/** One call of an algorithm: the scope that owns its scratch arrays, and the sizes to use there. */
record Job(DeviceScope scope, Tuning tuning) {
    /** Each group of a scan adds up the totals of all before it. */
    private static final int MAX_CHUNKS = 4096;

    /** Less than this is not worth a group of its own. */
    private static final int LEAST_CHUNK = 4096;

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

    /** Divides a length, which is not 0. */
    Chunks chunks(Sizes.Walk walk, long length) {
        long tile = (long) walk.items() * walk.perItem();
        long share = Math.max(LEAST_CHUNK, divideUp(length, Math.min(MAX_CHUNKS, mostGroups(walk))));
        long size = divideUp(share, tile) * tile;
        return new Chunks(walk, length, size, (int) divideUp(length, size));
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
