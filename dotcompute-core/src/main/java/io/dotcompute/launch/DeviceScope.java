package io.dotcompute.launch;

import io.dotcompute.device.Device;

/**
 * A lease on device memory for a series of launches, valid until its body ends and for one thread at a time. Use
 * after that throws {@link IllegalStateException}. Only DotCompute implements this interface.
 *
 * <p>A Java array is uploaded when a launch first needs it. From then on the host must not touch it, other than after
 * {@link #read} or before {@link #update}. Launches run in the order of the calls, so the asynchronous forms return a
 * future that is already done. A launch may still be on the device when its call returns, unless it may fault: see
 * {@link LaunchOptions#withDeferredFaults}. Once a launch has failed while running, the scope can only fail.
 */
public interface DeviceScope extends KernelLauncher, DeviceArrayFactory {
    /**
     * Brings what the launches so far have written to a Java array back now. It stays, even if the scope fails.
     *
     * @throws IllegalArgumentException if it is not a Java array
     */
    void read(Object array);

    /**
     * Makes later launches see the host's present contents of a Java array.
     *
     * @throws IllegalArgumentException if it is not a Java array
     */
    void update(Object array);

    Device device();
}
