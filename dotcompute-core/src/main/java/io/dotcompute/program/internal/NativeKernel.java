package io.dotcompute.program.internal;

/** The handle of an OpenCL C kernel, which a queue can launch by itself. */
public interface NativeKernel {
    /** The kernel, or an {@link IllegalStateException} once its program is closed. */
    BuiltKernel built();
}
