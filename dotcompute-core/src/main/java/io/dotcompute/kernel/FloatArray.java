package io.dotcompute.kernel;

/** A device array of {@code float}. */
public interface FloatArray extends DeviceArray {
    /** Reads one element. Kernels may call it. */
    float get(long index);

    /** Writes one element. Kernels may call it. */
    void set(long index, float value);
}
