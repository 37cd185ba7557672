package io.dotcompute.kernel;

/**
 * Sets how much memory each item reserves for what the compiler cannot size. A call takes a constant, holds for the code
 * that follows it in the kernel, and does nothing outside one. More memory for each item means fewer items at a time.
 */
public final class KernelLimits {
    /** See {@link #stackDepth}. */
    public static final int DEFAULT_STACK_DEPTH = 64;

    /** See {@link #arrayLength}. */
    public static final int DEFAULT_ARRAY_LENGTH = 128;

    private KernelLimits() {}

    /**
     * The most calls of one recursive method that may be under way, from 1 to 4,096. Tail calls do not count. One more
     * throws {@link StackOverflowError} to the launch's caller.
     */
    public static void stackDepth(int calls) {}

    /**
     * The most elements, over all dimensions, of a local array whose size is not a constant. A longer one throws
     * {@code RequestTooLargeException} to the launch's caller.
     */
    public static void arrayLength(int elements) {}
}
