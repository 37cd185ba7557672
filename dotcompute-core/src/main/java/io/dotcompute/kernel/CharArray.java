package io.dotcompute.kernel;

/** A device array of {@code char}. */
public interface CharArray extends DeviceArray {
    /** Reads one element. Kernels may call it. */
    char get(long index);

    /** Writes one element. Kernels may call it. */
    void set(long index, char value);
}
