package io.dotcompute.kernel;

/** A device array of {@code int}. */
public interface IntArray extends DeviceArray {
    /** Reads one element. Kernels may call it. */
    int get(long index);

    /** Writes one element. Kernels may call it. */
    void set(long index, int value);
}
