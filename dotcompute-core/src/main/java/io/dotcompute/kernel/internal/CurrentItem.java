package io.dotcompute.kernel.internal;

import org.jspecify.annotations.Nullable;

/** The work item that a thread of the JVM device is running. */
public final class CurrentItem {
    private static final ThreadLocal<@Nullable CurrentItem> CURRENT = new ThreadLocal<>();

    private final int[] globalSize;
    private final int[] localSize;
    private final int[] id = new int[3];

    private CurrentItem(int[] globalSize, int[] localSize) {
        this.globalSize = globalSize;
        this.localSize = localSize;
    }

    /** Makes this thread run items until {@link #leave()}. */
    public static CurrentItem enter(int[] globalSize, int[] localSize) {
        CurrentItem item = new CurrentItem(globalSize, localSize);
        CURRENT.set(item);
        return item;
    }

    public static void leave() {
        CURRENT.remove();
    }

    public static CurrentItem get() {
        CurrentItem item = CURRENT.get();
        if (item == null) {
            throw outsideKernel("WorkItem");
        }
        return item;
    }

    public static IllegalStateException outsideKernel(String what) {
        return new IllegalStateException(what + " works only inside a kernel: launch this code through ComputeRuntime");
    }

    public void moveTo(int x, int y, int z) {
        id[0] = x;
        id[1] = y;
        id[2] = z;
    }

    public int globalId(int dimension) {
        return id[dimension];
    }

    public int localId(int dimension) {
        return id[dimension] % localSize[dimension];
    }

    public int groupId(int dimension) {
        return id[dimension] / localSize[dimension];
    }

    public int globalSize(int dimension) {
        return globalSize[dimension];
    }

    public int localSize(int dimension) {
        return localSize[dimension];
    }

    public int groupCount(int dimension) {
        return (globalSize[dimension] - 1) / localSize[dimension] + 1;
    }
}
