package io.dotcompute.program.internal;

/** The handle of an OpenCL C kernel, which a queue can launch by itself. */
public interface NativeKernel {
    /** @throws IllegalStateException once its program is closed */
    BuiltKernel built();
}
