package io.dotcompute.kernel;

/**
 * Sets how much memory each item reserves for what the compiler cannot size. A call takes a constant, holds for the code
 * that follows it in the kernel, and does nothing outside one. More memory for each item means fewer items at a time.
 */
public final class KernelLimits {
    private KernelLimits() {}

    /**
     * The most calls of one recursive method that may be under way, from 1 to 4,096, and 64 by default. Tail calls do
     * not count. One more throws {@link StackOverflowError} to the launch's caller.
     */
    public static void stackDepth(int calls) {}

    /**
     * The most elements, over all dimensions, of a local array whose size is not a constant: 128 by default. A longer
     * one throws {@code RequestTooLargeException} to the launch's caller.
     */
    public static void arrayLength(int elements) {}
}
