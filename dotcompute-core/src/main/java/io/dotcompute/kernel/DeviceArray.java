package io.dotcompute.kernel;

/**
 * An array that lives on a device, made by a runtime or a scope. Kernels may call only {@code get}, {@code set} and
 * {@code length}. Only DotCompute implements this interface.
 *
 * <p>Safe from many threads. Launches and transfers that only read an array overlap; one that writes it runs alone, in
 * the order of the calls, asynchronous ones included. All slices of an array count as that array.
 *
 * <p>An index or range outside the array throws {@link IndexOutOfBoundsException}, use after close throws
 * {@link IllegalStateException}, and use after the device was lost throws
 * {@link io.dotcompute.error.DeviceLostException}.
 */
public interface DeviceArray extends AutoCloseable {
    /** The number of elements. Kernels may call it. */
    long length();

    /** Refuses further use at once, and frees the memory when the work already submitted on it has ended. */
    @Override
    void close();
}
