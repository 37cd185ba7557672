package io.dotcompute.kernel;

/** A device array of {@code long}. */
public interface LongArray extends DeviceArray {
    /** Reads one element. Kernels may call it. */
    long get(long index);

    /** Writes one element. Kernels may call it. */
    void set(long index, long value);
}
