package io.dotcompute.transfer.internal;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.Tenure;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.internal.BlockPool;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.memory.internal.Claim;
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
public final class DeviceLink implements AutoCloseable {
    private final DeviceContext context;
    private final QueuePool queues;
    private final MemoryPool memory;
    private final TransferCounters counters = new TransferCounters();
    private final long timeoutNanos;
    private final Helpers helpers = new Helpers();
    private final Set<Allocation> open = ConcurrentHashMap.newKeySet();
    private final AtomicInteger lastingArrays = new AtomicInteger();
    private volatile boolean closed;

    public DeviceLink(StreamPool queues, MemoryPoolManager memory, Duration timeout) {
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

    public Helpers helpers() {
        return helpers;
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
    public static Buffer[] lease(BlockPool pool, Operation operation, @Nullable Claim claim, long... sizes) {
        return lease(pool, operation, claim, Tenure.COMMAND, sizes);
    }

    private static Buffer[] lease(
            BlockPool pool, Operation operation, @Nullable Claim claim, Tenure unlessClaimed, long... sizes) {
        long timeoutNanos = operation.limit(pool.timeoutNanos());
        Buffer[] buffers;
        try {
            buffers = claim == null
                    ? pool.acquire(sizes, unlessClaimed, timeoutNanos)
                    : pool.acquire(sizes, claim, timeoutNanos);
        } catch (RuntimeException e) {
            throw operation.explain(e);
        }
        for (Buffer buffer : buffers) {
            buffer.willBeOverwritten();
        }
        return buffers;
    }

    public QueueHandle leaseQueue(Operation operation) {
        try {
            return queues.acquire(operation.limit(queues.timeoutNanos()));
        } catch (RuntimeException e) {
            throw operation.explain(e);
        }
    }

    public ArrayView zeros(ElementType type, long length, boolean pinned, Operation operation, @Nullable Claim claim) {
        ArrayView array = allocate(type, length, pinned, operation, claim);
        array.owner().zeroHostMemory();
        return array;
    }

    public ArrayView copyOf(HostData values, Operation operation, @Nullable Claim claim) {
        ArrayView array = allocate(values.type(), values.length(), false, operation, claim);
        try {
            array.owner().write(operation, 0, values);
            return array;
        } catch (RuntimeException | Error e) {
            array.close();
            throw e;
        }
    }

    private ArrayView allocate(
            ElementType type, long length, boolean pinned, Operation operation, @Nullable Claim claim) {
        if (length < 0) {
            throw new IllegalArgumentException("The length of an array must not be negative, but is " + length);
        }
        if (length > Long.MAX_VALUE / 2 / type.bytes()) {
            throw new RequestTooLargeException("An array of " + length + " elements fits on no device");
        }
        return TypedArrays.create(type, allocate(length * type.bytes(), pinned, operation, claim), 0, length, true);
    }

    /** Memory that is closed with the link at the latest. A claim makes it a scope's. */
    public Allocation allocate(long bytes, boolean pinned, Operation operation, @Nullable Claim claim) {
        boolean staged = pinned && !isJvm();
        Buffer buffer = lease(
                staged ? memory.pinned() : memory.device(),
                operation,
                staged ? null : claim,
                Tenure.APPLICATION,
                Math.max(bytes, 1))[0];
        Allocation allocation = new Allocation(this, buffer, bytes, staged, claim == null);
        if (claim != null) {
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
        helpers.close();
    }
}
