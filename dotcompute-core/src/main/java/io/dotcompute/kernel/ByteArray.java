package io.dotcompute.kernel;

/** A device array of {@code byte}. */
public interface ByteArray extends DeviceArray {
    /** Reads one element. Kernels may call it. */
    byte get(long index);

    /** Writes one element. Kernels may call it. */
    void set(long index, byte value);
}
