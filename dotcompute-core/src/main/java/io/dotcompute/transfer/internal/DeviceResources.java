package io.dotcompute.transfer.internal;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.internal.AllocationGroup;
import io.dotcompute.memory.internal.BlockPool;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.memory.internal.MemoryPool;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.queue.internal.QueuePool;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** What all work on one device shares: the pools, the helper threads, the time-out and the arrays that are open. */
public final class DeviceResources implements AutoCloseable {
    private final DeviceContext context;
    private final QueuePool queues;
    private final MemoryPool memory;
    private final TransferCounters counters = new TransferCounters();
    private final long timeoutNanos;
    private final WorkerPool workers = new WorkerPool();
    private final Set<Allocation> open = ConcurrentHashMap.newKeySet();
    private final AtomicInteger lastingArrays = new AtomicInteger();
    private volatile boolean closed;

    public DeviceResources(StreamPool queues, MemoryPoolManager memory, Duration timeout) {
        this.context = DeviceContext.of(queues.context());
        this.queues = QueuePool.of(queues);
        this.memory = MemoryPool.of(memory);

        this.timeoutNanos = Waits.nanos(timeout);
    }

    public DeviceContext context() {
        return context;
    }

    public boolean isJvm() {
        return context.device().type() == DeviceType.JVM;
    }

    public QueuePool queues() {
        return queues;
    }

    public MemoryPool memory() {
        return memory;
    }

    public WorkerPool workers() {
        return workers;
    }

    public TransferCounters counters() {
        return counters;
    }

    /** The longest wait for the device, or for earlier work on an array. */
    public long timeoutNanos() {
        return timeoutNanos;
    }

    /**
     * Leases all of these buffers or none, for a launch or a transfer. They are not zeroed: the caller lets nobody read
     * what it has not written.
     */
    public static Buffer[] lease(
            BlockPool pool, CancellationToken token, @Nullable AllocationGroup group, long... sizes) {
        return lease(pool, token, group, LeaseLifetime.COMMAND, sizes);
    }

    private static Buffer[] lease(
            BlockPool pool,
            CancellationToken token,
            @Nullable AllocationGroup group,
            LeaseLifetime unlessClaimed,
            long... sizes) {
        long timeoutNanos = token.remaining(pool.timeoutNanos());
        Buffer[] buffers;
        try {
            buffers = group == null
                    ? pool.acquire(sizes, unlessClaimed, timeoutNanos)
                    : pool.acquire(sizes, group, timeoutNanos);
        } catch (RuntimeException e) {
            throw token.translate(e);
        }
        for (Buffer buffer : buffers) {
            buffer.willBeOverwritten();
        }
        return buffers;
    }

    public QueueHandle leaseQueue(CancellationToken token) {
        try {
            return queues.acquire(token.remaining(queues.timeoutNanos()));
        } catch (RuntimeException e) {
            throw token.translate(e);
        }
    }

    public ArrayView zeros(
            ElementType type, long length, boolean pinned, CancellationToken token, @Nullable AllocationGroup group) {
        ArrayView array = allocate(type, length, pinned, token, group);
        array.owner().zeroHostMemory();
        return array;
    }

    public ArrayView copyOf(HostData values, CancellationToken token, @Nullable AllocationGroup group) {
        ArrayView array = allocate(values.type(), values.length(), false, token, group);
        try {
            array.owner().write(token, 0, values);
            return array;
        } catch (RuntimeException | Error e) {
            array.close();
            throw e;
        }
    }

    private ArrayView allocate(
            ElementType type, long length, boolean pinned, CancellationToken token, @Nullable AllocationGroup group) {
        if (length < 0) {
            throw new IllegalArgumentException("The length of an array must not be negative, but is " + length);
        }
        if (length > Long.MAX_VALUE / 2 / type.bytes()) {
            throw new RequestTooLargeException("An array of " + length + " elements fits on no device");
        }
        return TypedArrays.create(type, allocate(length * type.bytes(), pinned, token, group), 0, length, true);
    }

    /** Memory that is closed with the link at the latest. A claim makes it a scope's. */
    public Allocation allocate(long bytes, boolean pinned, CancellationToken token, @Nullable AllocationGroup group) {
        boolean staged = pinned && !isJvm();
        Buffer buffer = lease(
                staged ? memory.pinned() : memory.device(),
                token,
                staged ? null : group,
                LeaseLifetime.APPLICATION,
                Math.max(bytes, 1))[0];
        Allocation allocation = new Allocation(this, buffer, bytes, staged, group == null);
        if (group != null) {
            buffer.watchForLeak();
        }
        count(allocation, 1);
        open.add(allocation);
        if (closed) {
            allocation.close();
            throw new IllegalStateException("The runtime is closed");
        }
        return allocation;
    }

    void forget(Allocation allocation) {
        if (open.remove(allocation)) {
            count(allocation, -1);
        }
    }

    private void count(Allocation allocation, int change) {
        lastingArrays.addAndGet(allocation.isLasting() ? change : 0);
    }

    boolean isOpen(Allocation allocation) {
        return open.contains(allocation);
    }

    public boolean hasLastingArrays() {
        return lastingArrays.get() > 0;
    }

    @Override
    public void close() {
        closed = true;
        open.forEach(Allocation::close);
        workers.close();
    }
}
