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

    /**
     * The OpenCL C, as given or as generated. Empty for a method whose code depends on its arguments.
     *
     * <p>Generated code has Java's names if the class was compiled with {@code -g}, and a comment at each change of
     * line. Its other names may change in any release:
     *
     * <ul>
     *   <li>{@code _fast} ends the variant for launches whose indices the host has proven, and whose written arrays
     *       overlap no others. {@code _checked} serves every other launch, and {@code _stage1} is the part after a grid
     *       barrier.
     *   <li>{@code x_buffer}, {@code x_start} and {@code x_length} are the buffer of the array {@code x}, its offset
     *       there in bytes, and its number of elements.
     *   <li>{@code dc_fail} is a check that was not proven, or a {@code throw}. An unproven index costs little in an
     *       innermost counted loop that writes no array: it is clamped, and reported after the loop.
     *   <li>{@code dc_iadd}, {@code dc_imul} and the like are arithmetic that may wrap. A plain {@code +} is proven not
     *       to.
     *   <li>{@code dc_overhangs} drops the items of a last work-group that lie past the size asked for.
     *   <li>{@code dc_zero}, {@code dc_i2l} and {@code dc_regroup} work around bugs in NVIDIA's and PoCL's compilers.
     *   <li>Where a loop appears twice, one test before it picks the copy without checks.
     * </ul>
     */
    String source();

    /** What the driver's compiler printed, which may be nothing. */
    String buildLog();
}
