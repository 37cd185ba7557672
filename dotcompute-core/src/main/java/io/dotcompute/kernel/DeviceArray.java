package io.dotcompute.kernel;

/** An array that lives on a device. */
public interface DeviceArray extends AutoCloseable {
    /** The number of elements. Kernels may call it. */
    long length();

    @Override
    void close();
}
