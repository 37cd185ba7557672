package io.dotcompute.program;

/** One kernel of a {@link Program}. Safe from many threads. Only DotCompute implements this interface. */
public interface KernelHandle {
    /** The name in statistics and errors: {@code Blas.saxpy} for a Java method, and the bare name for OpenCL C. */
    String name();

    /**
     * A name that no other kernel of its compiler has: the class, or the file without its extension, then a dot and the
     * bare name. Source text gets {@code source-} and a hash in place of a file.
     */
    String fullName();

    /** The most items in one work-group of this kernel on its device. */
    int maxWorkGroupSize();

    /** The local memory that a work-group needs besides the shared memory whose size each launch sets. */
    long localMemoryBytes();

    /** The OpenCL C, as given or as generated. Empty for a method whose code depends on its arguments. */
    String source();

    /** What the driver's compiler printed, which may be nothing. */
    String buildLog();
}
