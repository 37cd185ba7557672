package io.dotcompute.queue;

import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.event.Event;
import io.dotcompute.memory.DeviceBuffer;
import io.dotcompute.program.Dimensions3D;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.queue.internal.DeviceQueue;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.jocl.cl_command_queue;
import org.jspecify.annotations.Nullable;

/**
 * A queue of commands for a device. Each command is flushed to the device at once, and the call blocks only if 1,024
 * are unfinished on this queue. It starts after the events in its wait list, fails if one of them fails, and keeps its
 * buffers out of the pool until it ends. Offsets and sizes are in bytes.
 *
 * <p>A range outside its buffer throws {@link IndexOutOfBoundsException}, and any other wrong argument
 * {@link IllegalArgumentException}. After close, commands throw {@link IllegalStateException}; after its device was
 * lost, {@link DeviceLostException}. Safe from many threads. Only DotCompute implements this interface.
 *
 * <pre>{@code
 * try (QueueHandle lease = compute.streamPool().acquire();
 *         PooledBufferHandle handle = compute.memoryPool().acquire(bytes.remaining())) {
 *     CommandQueue queue = lease.queue();
 *     DeviceBuffer buffer = handle.buffer();
 *     Event written = queue.write(buffer, 0, bytes);
 *     Event doubled = queue.launch(program.kernel("twice"), Dimensions3D.of(n), null, List.of(buffer), written);
 *     queue.read(buffer, 0, bytes, doubled).await(Duration.ofSeconds(5));
 * }
 * }</pre>
 *
 * <p>A Java kernel runs on your queue with {@code ExecutionConfiguration.withQueue}. The runtime orders its own
 * commands by events, so its launches give the same results on an out-of-order queue. A heap buffer that is written or
 * read must fit the budget for pinned memory.
 */
public interface CommandQueue extends AutoCloseable {
    /** A queue that belongs to no pool. The caller closes it. */
    static CommandQueue create(Context context, QueueProperties properties) {
        return DeviceQueue.create(DeviceContext.of(context), properties);
    }

    /**
     * The wrapper of a queue that was made in {@link Context#unwrap()}, or that came from {@link #unwrap()}. One queue has
     * one wrapper, which must be closed once for each call of this method. It keeps a reference of its own to the queue.
     *
     * @throws IllegalArgumentException if the queue belongs to another context
     */
    static CommandQueue wrap(Context context, cl_command_queue queue) {
        return DeviceQueue.wrap(DeviceContext.of(context), queue.getNativePointer());
    }

    /**
     * Writes the remaining bytes of {@code source}, without moving its position. A direct buffer must not change until
     * the event has ended. Any other is copied now, through the pinned memory of the target's pool.
     */
    Event write(DeviceBuffer target, long offset, ByteBuffer source, Event... waits);

    /**
     * Fills the remaining bytes of {@code target}, without moving its position. They are there once the event is
     * complete.
     */
    Event read(DeviceBuffer source, long offset, ByteBuffer target, Event... waits);

    /** The two ranges must not overlap. */
    Event copy(
            DeviceBuffer source, long sourceOffset, DeviceBuffer target, long targetOffset, long bytes, Event... waits);

    /** Repeats a pattern of 1, 2, 4 or 8 bytes, whose length must divide the offset and the size. */
    Event fill(DeviceBuffer target, long offset, long bytes, byte[] pattern, Event... waits);

    /**
     * Launches an OpenCL C kernel, whose accesses nothing checks.
     *
     * @param localSize must divide the global size; null leaves it to the driver
     * @param arguments a {@link DeviceBuffer} for each global or constant pointer, a number of bytes for each local one,
     *     a boxed value of the same type for each scalar, and for a vector or a struct what {@code execute} takes
     */
    Event launch(
            KernelHandle kernel,
            Dimensions3D globalSize,
            @Nullable Dimensions3D localSize,
            List<?> arguments,
            Event... waits);

    /**
     * Ends after the given events, or after all earlier commands if none is given. Some drivers always wait for all
     * earlier commands.
     */
    Event marker(Event... waits);

    /** A marker that also holds back all later commands. */
    Event barrier(Event... waits);

    /** Flushes the commands that were enqueued directly on the unwrapped queue. */
    void flush();

    /** As {@link #finish(Duration)}, with 5 minutes. */
    void finish();

    /**
     * Waits until all commands so far have ended. Their events tell whether they succeeded.
     *
     * @throws io.dotcompute.error.ComputeTimeoutException if they have not ended in time
     */
    void finish(Duration timeout);

    /**
     * Releases finished events now, and the buffers that they retain. Otherwise a background thread does, within
     * milliseconds.
     */
    void gc();

    /** How many commands have not yet been seen to end. */
    int pendingCommands();

    /** The queue's actual properties: those requested, less what the device lacks. */
    QueueProperties properties();

    /** As in the profiler's records. */
    String name();

    Context context();

    Device device();

    /**
     * The driver's queue, which is valid until close and which the caller must not release.
     *
     * @throws IllegalStateException on the JVM device
     */
    cl_command_queue unwrap();

    /** Closes the queue without waiting, and its commands continue. For a pooled queue, this ends the lease. */
    @Override
    void close();
}
