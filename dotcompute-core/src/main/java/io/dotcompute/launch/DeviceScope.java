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
 *
 * <p>That holds for the elements that its launches use: other threads may own the rest. Captured objects and NIO
 * buffers are moved by each launch, which then waits, and a scope that fails does not undo writes to them. Its launches
 * may reach one array directly and through an object in turn.
 *
 * <h2>Nested arrays, and failure</h2>
 *
 * <p>A matrix, its rows and other matrices with those rows see each other's writes, and {@code read} and {@code update}
 * take any of them. Each switch from one that was written to another costs a download, a wait and an upload. Such a
 * switch writes the Java array early, and the JVM device always writes it in place. If the scope then fails, the old
 * contents are put back in the elements that its launches may have written. Those are known exactly for a range or a
 * fixed stride. Where data or a condition picks the elements, for records, and for kernels that use work-groups, a
 * wider range is put back, up to the whole array, and another thread's writes in that range can be lost.
 *
 * <h2>When a scope waits</h2>
 *
 * <p>Transfers, fills, copies and launches that cannot fault are only enqueued. The scope waits at its end, and earlier
 * in these cases:
 *
 * <ul>
 *   <li>For {@code read}, a download, an {@code edit}, any host access to a pinned array, or work on the runtime
 *       itself, since the host needs the results.
 *   <li>For a launch that may fault, such as one that reads an index from an array, so that this call throws the fault.
 *   <li>For a launch with grid barriers, chunks, a deadline of its own, your queue or a raw buffer, since the host has
 *       a part in it or orders other work by its return.
 *   <li>Before it uses a device array that another request is waiting for, or memory that is not free, since blocking
 *       while it holds arrays and a queue could deadlock.
 *   <li>When 256 operations are pending, or 16 in a scope with a deadline, since short kernels that are enqueued still
 *       run after a cancellation and may write device arrays.
 *   <li>If the body stays busy elsewhere for a few milliseconds. A timer then waits, and frees the queue and the
 *       arrays.
 * </ul>
 *
 * <p>A pending launch keeps its device arrays from other requests until that wait, where its time-out or driver failure
 * arrives. The wait gets the kernel time-out once for each operation. A launch's timer and span run from its call to
 * that wait, so those of one scope overlap, and their sum is no measure of device time.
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
