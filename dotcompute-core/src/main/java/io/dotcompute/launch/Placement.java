package io.dotcompute.launch;

/** Where a runtime runs Java kernels that use only Java arrays. */
public enum Placement {
    /** Always on its device. */
    DEVICE,
    /** On its device or on the JVM, whichever has been faster for that kernel and size. No launch runs twice. */
    ADAPTIVE
}
