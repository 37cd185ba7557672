package io.dotcompute.launch;

/** Where a runtime runs Java kernels that use only Java arrays. */
public enum Placement {
    /** Always on its device. */
    DEVICE,
    /**
     * On its device or on the JVM, whichever has been faster for that kernel and size. No launch runs twice.
     *
     * <p>Launches on device arrays, in a scope or on a given queue always run on the device. Functions such as
     * {@code exp} may differ in their last bits between the two sides, and so from one launch to the next.
     *
     * <p>For each kernel and power of two of items, the first three launches run on the device. The JVM then gets up to
     * 24, until it has lost 250 ms against the device; that takes at least one launch, however slow. From then on the
     * faster side runs, and 2% of its time goes to trying the other. On a device with its own memory, the JVM is never
     * tried for 16,384 items or more if the kernel itself, and not its transfers, takes more than an eighth of the
     * launch.
     *
     * <p>Both sides are judged under the present load. The device's time is kept for 1, 4, 16, 64 and 256 launches in
     * flight, and includes queueing and merging. The JVM's is what it would be if all launches in flight shared its
     * cores.
     */
    ADAPTIVE
}
