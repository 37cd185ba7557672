package io.dotcompute.memory;

import io.dotcompute.device.Context;
import io.dotcompute.error.DeviceLostException;
import org.jocl.cl_mem;

/**
 * Bytes on a device, which start as zeros. It is valid until its {@link PooledBufferHandle} is closed, and use after
 * that throws {@link IllegalStateException}. Only DotCompute implements this interface.
 */
public interface DeviceBuffer {
    /** The bytes that were asked for. */
    long size();

    Context context();

    /** Whether its contents were lost with the device. Commands then throw {@link DeviceLostException}. */
    boolean isLost();

    /**
     * The driver's buffer, which may be longer than {@link #size()} and which the caller must not release. When the
     * handle is closed, the pool waits for commands on queues that were wrapped or unwrapped; those on any other queue
     * must have ended by then.
     *
     * @throws IllegalStateException on the JVM device
     */
    cl_mem unwrap();
}
