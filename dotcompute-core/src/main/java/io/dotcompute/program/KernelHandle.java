package io.dotcompute.program;

/** One kernel of a {@link Program}. Safe from many threads. Only DotCompute implements this interface. */
public interface KernelHandle {
    String name();

    /** The most items in one work-group of this kernel on its device. */
    int maxWorkGroupSize();

    /** The local memory that a work-group needs besides what a launch sizes. */
    long localMemoryBytes();

    /** The OpenCL C, as given or as generated. */
    String source();

    /** What the driver's compiler printed, which may be nothing. */
    String buildLog();
}
