package io.dotcompute.kernel;

/**
 * A graph of objects as it was at one moment, kept on the device. A kernel calls {@link #get} and uses the result as it would
 * the original, but may not write to it, and a launch then moves none of it. The first launch of each kernel uploads the fields
 * that it uses. Safe from many threads. Only DotCompute implements this interface.
 *
 * @param <T> the class of the graph's root
 */
public interface Snapshot<T> extends AutoCloseable {
    /** In a kernel, the root as it was. Elsewhere, the original root, with any later changes. */
    T get();

    /** Refuses further launches, and frees the memory when those under way have ended. */
    @Override
    void close();
}
