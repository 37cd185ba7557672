package io.dotcompute.memory;

/**
 * A lease on a buffer. The borrower closes it, from any thread; only the first close counts. Two handles are equal when
 * they are the same lease. Only DotCompute implements this interface.
 */
public interface PooledBufferHandle extends AutoCloseable {
    /**
     * The buffer, which is valid until this handle is closed.
     *
     * @throws IllegalStateException after close
     */
    DeviceBuffer buffer();

    /** Ends the lease without waiting. The buffer returns to the pool once the device is done with it. */
    @Override
    void close();
}
