package io.dotcompute.queue.internal;

import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.Internals;
import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.device.internal.RawQueues;
import io.dotcompute.device.internal.Retainable;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.driver.internal.Jocl;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.event.Event;
import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.memory.DeviceBuffer;
import io.dotcompute.memory.internal.BlockPool;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.program.Dimensions3D;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.program.internal.NativeKernel;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueProperties;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jocl.cl_command_queue;
import org.jspecify.annotations.Nullable;

/** The application's view of a queue: it checks each command, and has its event watched. */
public final class DeviceQueue implements CommandQueue {
    private static final Duration FINISH_TIMEOUT = Duration.ofMinutes(5);

    /** Orders wrapping and the closing of wrappers. */
    private static final ReentrantLock WRAPPING = new ReentrantLock();

    private final QueueLease lease;
    private final ReentrantLock enqueuing = new ReentrantLock();
    private volatile @Nullable Set<DeviceEvent> pending;
    private volatile int extraOwners;

    DeviceQueue(QueueLease lease) {
        this.lease = lease;
    }

    static DeviceQueue of(CommandQueue queue) {
        return Internals.unwrap(queue, DeviceQueue.class, "CommandQueue");
    }

    public static CommandQueue create(DeviceContext context, QueueProperties properties) {
        return unpooled(NativeQueue.create(context.session(), properties)).view();
    }

    private static QueueLease unpooled(NativeQueue queue) {
        return new QueueLease(null, queue.session, queue.asked, queue);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock.
    public static CommandQueue wrap(DeviceContext context, long handle) {
        context.checkOpenCl();
        WRAPPING.lock();
        try {
            if (RawQueues.of(context).get(handle) instanceof QueueLease known && !known.isEnded()) {
                known.view().extraOwners++;
                return known.view();
            }
            QueueLease lease = unpooled(NativeQueue.adopt(context.session(), handle));
            lease.expose();
            return lease.view();
        } finally {
            WRAPPING.unlock();
        }
    }

    QueueLease lease() {
        return lease;
    }

    @Override
    public Event write(DeviceBuffer target, long offset, ByteBuffer source, Event... waits) {
        int bytes = source.remaining();
        Buffer buffer = range(target, offset, bytes);
        if (source.isDirect()) {
            long address = HostMemory.addressOf(source);
            return overwrite(
                    buffer,
                    bytes,
                    waits,
                    commands -> commands.hold(keepAlive(source)).write("write", buffer, offset, address, bytes));
        }
        try (Buffer staging = stage(buffer, bytes)) {
            staging.host().slice(0, bytes).put(source.duplicate());
            return overwrite(
                    buffer, bytes, waits, commands -> commands.write("write", buffer, offset, staging, 0, bytes));
        }
    }

    @Override
    public Event read(DeviceBuffer source, long offset, ByteBuffer target, Event... waits) {
        if (target.isReadOnly()) {
            throw new IllegalArgumentException("The target of a read must not be read-only");
        }
        ByteBuffer range = target.slice();
        int bytes = range.remaining();
        Buffer buffer = range(source, offset, bytes);
        if (range.isDirect()) {
            return run(
                    null,
                    waits,
                    commands -> commands.hold(keepAlive(range))
                            .read("read", buffer, offset, HostMemory.addressOf(range), bytes));
        }
        try (Buffer staging = stage(buffer, bytes)) {
            return run(
                    null,
                    waits,
                    commands -> commands.read("read", buffer, offset, staging, 0, bytes)
                            .hold(Retainable.onRelease(succeeded -> {
                                if (succeeded) {
                                    range.put(staging.host().slice(0, bytes));
                                }
                            })));
        }
    }

    @SuppressWarnings("ReachabilityFenceUsage") // Its only job is to keep the buffer reachable until the release.
    private static Retainable keepAlive(ByteBuffer direct) {
        return Retainable.onRelease(succeeded -> Reference.reachabilityFence(direct));
    }

    /** A transfer on the heap itself would stop garbage collection until it ends. */
    private Buffer stage(Buffer buffer, int bytes) {
        lease.checkOpen();
        BlockPool pinned = buffer.owner().pinned();
        Buffer staging = pinned.acquire(new long[] {bytes}, LeaseLifetime.COMMAND, pinned.timeoutNanos())[0];
        staging.willBeOverwritten();
        return staging;
    }

    @Override
    public Event copy(
            DeviceBuffer source,
            long sourceOffset,
            DeviceBuffer target,
            long targetOffset,
            long bytes,
            Event... waits) {
        Buffer from = range(source, sourceOffset, bytes);
        Buffer to = range(target, targetOffset, bytes);
        if (from == to && Math.abs(sourceOffset - targetOffset) < bytes) {
            throw new IllegalArgumentException(
                    "The ranges of a copy overlap: " + bytes + " bytes from " + sourceOffset + " to " + targetOffset);
        }
        // Scrub the source before taking the target's scrub lock, or a copy in the opposite direction could deadlock
        // with this one.
        from.checkUsableIn(lease.session);
        scrub(from, null);
        return overwrite(
                to, bytes, waits, commands -> commands.copy("copy", from, sourceOffset, to, targetOffset, bytes));
    }

    @Override
    public Event fill(DeviceBuffer target, long offset, long bytes, byte[] pattern, Event... waits) {
        Buffer buffer = range(target, offset, bytes);
        int length = pattern.length;
        if (Integer.bitCount(length) != 1 || length > Long.BYTES || offset % length != 0 || bytes % length != 0) {
            throw new IllegalArgumentException("A pattern must have 1, 2, 4 or 8 bytes and divide the offset " + offset
                    + " and the size " + bytes + ", but has " + length);
        }
        long bits = ByteBuffer.wrap(Arrays.copyOf(pattern, Long.BYTES))
                .order(ByteOrder.LITTLE_ENDIAN)
                .getLong();
        return overwrite(buffer, bytes, waits, commands -> commands.fill("fill", buffer, offset, bytes, length, bits));
    }

    private static Buffer range(DeviceBuffer given, long offset, long bytes) {
        Buffer buffer = Buffer.of(given);
        buffer.checkOpen();
        if (offset < 0 || bytes < 0 || bytes > buffer.size() - offset) {
            throw new IndexOutOfBoundsException(
                    bytes + " bytes at offset " + offset + " do not lie in a buffer of " + buffer.size() + " bytes");
        }
        return buffer;
    }

    @Override
    public Event launch(
            KernelHandle kernel,
            Dimensions3D globalSize,
            @Nullable Dimensions3D localSize,
            List<?> arguments,
            Event... waits) {
        if (!(kernel instanceof NativeKernel source)) {
            throw new IllegalArgumentException(
                    kernel.name()
                            + " is not OpenCL C on an OpenCL device. To run a Java kernel on this queue, give the queue to its ExecutionConfiguration");
        }
        RawLaunch launch = new RawLaunch(source.built(), device().limits(), globalSize, localSize, arguments);
        return run(null, waits, launch::addTo);
    }

    @Override
    public Event marker(Event... waits) {
        return run(null, waits, commands -> commands.marker("marker", false));
    }

    @Override
    public Event barrier(Event... waits) {
        return run(null, waits, commands -> commands.marker("barrier", true));
    }

    /**
     * Runs a command that writes this many bytes. If it is the buffer's first command and writes all of it, the zeroing
     * is skipped.
     */
    private Event overwrite(Buffer target, long bytes, Event[] waits, Consumer<CommandList> command) {
        @Nullable DeviceEvent[] first = new DeviceEvent[1];
        if (target.mayBeDirty() && bytes == target.size() && waits.length == 0) {
            scrub(target, () -> first[0] = run(target, waits, command));
        }
        return first[0] != null ? first[0] : run(null, waits, command);
    }

    private static void scrub(Buffer buffer, @Nullable Supplier<DeviceEvent> overwrite) {
        buffer.retain();
        try {
            buffer.scrub(overwrite);
        } finally {
            buffer.release();
        }
    }

    private DeviceEvent run(@Nullable Buffer overwritten, Event[] waits, Consumer<CommandList> command) {
        List<DeviceEvent> conditions = Stream.of(waits).map(DeviceEvent::of).toList();
        try (CommandList commands = CommandList.on(this)) {
            conditions.forEach(condition -> lease.session.checkOwns(condition.session(), "The event"));
            boolean gated = conditions.stream()
                    .anyMatch(condition ->
                            condition.isDone() ? condition.failure() != null : condition.isDecidedOnHost());
            if (!gated) {
                conditions.forEach(commands::after);
            }
            commands.overwrites(overwritten);
            PreparedCommand step = commands.capture(command);
            DeviceEvent event;
            enqueuing.lock();
            try {
                if (gated) {
                    event = HostGatedCommand.enqueue(lease, commands, step, conditions);
                } else if (step.kind() == null && waits.length > 0 && !commands.hasWaits()) {
                    event = commands.addUnconditional(step).submit();
                } else {
                    event = commands.last().add(step).submit();
                }
            } finally {
                enqueuing.unlock();
            }
            Set<DeviceEvent> events = pending();
            events.add(event);
            event.whenEnded(failure -> events.remove(event));
            return event;
        }
    }

    /** Made at first use, since the runtime's own leases never need it. */
    private Set<DeviceEvent> pending() {
        Set<DeviceEvent> events = pending;
        if (events == null) {
            synchronized (this) {
                events = pending;
                if (events == null) {
                    events = ConcurrentHashMap.newKeySet();
                    pending = events;
                }
            }
        }
        return events;
    }

    @Override
    public void flush() {
        lease.withQueue(queue -> {
            try {
                queue.session.driver().flush(queue.handle);
                return queue;
            } catch (DriverException e) {
                throw queue.session.explain(e);
            }
        });
    }

    @Override
    public void finish() {
        finish(FINISH_TIMEOUT);
    }

    @Override
    public void finish(Duration timeout) {
        long start = System.nanoTime();
        long allowed = Waits.nanos(timeout);
        awaitAll(start, allowed);
        // This also covers the runtime's commands, and those on the unwrapped queue.
        marker();
        awaitAll(start, allowed);
        if (lease.session.isLost()) {
            throw lease.session.lossOf("this queue");
        }
    }

    private void awaitAll(long start, long allowedNanos) {
        lease.checkOpen();
        for (DeviceEvent event : List.copyOf(pending())) {
            if (!event.awaitEnd(allowedNanos - (System.nanoTime() - start))) {
                throw new ComputeTimeoutException(name() + " still had " + pendingCommands()
                        + " unfinished commands after " + Waits.describe(allowedNanos));
            }
        }
    }

    @Override
    public void gc() {
        Set<DeviceEvent> events = pending;
        if (events != null) {
            events.removeIf(DeviceEvent::settle);
        }
    }

    @Override
    public int pendingCommands() {
        return Math.max(0, lease.holds() - (lease.isEnded() ? 0 : 1));
    }

    @Override
    public QueueProperties properties() {
        return lease.withQueue(queue -> queue.properties);
    }

    @Override
    public String name() {
        return lease.withQueue(queue -> queue.name);
    }

    @Override
    public Context context() {
        return lease.session.context();
    }

    @Override
    public Device device() {
        return context().device();
    }

    @Override
    public cl_command_queue unwrap() {
        lease.session.context().checkOpenCl();
        return Jocl.wrap(new cl_command_queue(), lease.expose());
    }

    @Override
    @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock.
    public void close() {
        WRAPPING.lock();
        try {
            if (extraOwners > 0) {
                extraOwners--;
            } else {
                lease.end();
            }
        } finally {
            WRAPPING.unlock();
        }
    }
}
