package io.dotcompute.kernel;

/** A device array of {@code short}. */
public interface ShortArray extends DeviceArray {
    /** Reads one element. Kernels may call it. */
    short get(long index);

    /** Writes one element. Kernels may call it. */
    void set(long index, short value);
}
