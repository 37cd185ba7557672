package io.dotcompute.kernel;

/** A device array of {@code double}. */
public interface DoubleArray extends DeviceArray {
    /** Reads one element. Kernels may call it. */
    double get(long index);

    /** Writes one element. Kernels may call it. */
    void set(long index, double value);
}
