package io.dotcompute.kernel;

import io.dotcompute.kernel.internal.CurrentItem;

/**
 * Tells kernel code which item it is. A dimension is a constant: 0, 1 or 2. Outside a kernel every method throws
 * {@link IllegalStateException}.
 */
public final class WorkItem {
    private WorkItem() {}

    /** This item's index in the whole launch along a dimension. */
    public static int globalId(int dimension) {
        return CurrentItem.get().globalId(dimension);
    }

    /** This item's index in its work-group along a dimension. */
    public static int localId(int dimension) {
        return CurrentItem.get().localId(dimension);
    }

    /** The index of this item's work-group along a dimension. */
    public static int groupId(int dimension) {
        return CurrentItem.get().groupId(dimension);
    }

    /** The number of items in the launch along a dimension. */
    public static int globalSize(int dimension) {
        return CurrentItem.get().globalSize(dimension);
    }

    /** The number of items in a work-group along a dimension. */
    public static int localSize(int dimension) {
        return CurrentItem.get().localSize(dimension);
    }

    /** The number of work-groups along a dimension. */
    public static int groupCount(int dimension) {
        return CurrentItem.get().groupCount(dimension);
    }

    /**
     * Waits for every item of the work-group, and makes their writes so far visible to one another. If only some items
     * of a group get here, the launch fails with an {@link IllegalStateException}.
     */
    public static void barrier() {
        throw CurrentItem.outsideKernel("WorkItem.barrier");
    }

    /**
     * As {@link #barrier()}, for every item of the launch, which must ask for cooperative groups. Each call costs about
     * as much as a launch.
     */
    public static void gridBarrier() {
        throw CurrentItem.outsideKernel("WorkItem.gridBarrier");
    }
}
