package io.dotcompute.transfer.internal;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.device.internal.WorkerPool;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.memory.internal.MemoryPool;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.queue.internal.QueuePool;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;

/** What all work on one device shares: the pools, the worker threads, the time-out and the arrays that are open. */
public final class DeviceResources implements AutoCloseable {
    private final DeviceContext context;
    private final QueuePool queues;
    private final MemoryPool memory;
    private final TransferCounters uploads = new TransferCounters();
    private final TransferCounters downloads = new TransferCounters();
    private final long timeoutNanos;
    private final WorkerPool workers = new WorkerPool();
    private final Set<Allocation> open = ConcurrentHashMap.newKeySet();
    private final Set<StopWords.Ticket> running = ConcurrentHashMap.newKeySet();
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

    public TransferCounters uploads() {
        return uploads;
    }

    public TransferCounters downloads() {
        return downloads;
    }

    /** The longest wait for the device, or for earlier work on an array. */
    public long timeoutNanos() {
        return timeoutNanos;
    }

    ReentrantLock arrayMutex() {
        return context.part(ArrayMutex.class, unused -> new ArrayMutex()).lock;
    }

    private static final class ArrayMutex {
        final ReentrantLock lock = new ReentrantLock();
    }

    public ArrayView zeros(CommandStream stream, ElementType type, long length, boolean pinned) {
        ArrayView array = allocate(stream, type, length, pinned);
        array.owner().zeroHostMemory();
        return array;
    }

    public ArrayView copyOf(CommandStream stream, HostData values) {
        ArrayView array = allocate(stream, values.type(), values.length(), false);
        try {
            stream.acquire(new ArrayAccess().on(array.owner(), true));
            array.owner().write(stream, 0, values);
            return array;
        } catch (RuntimeException | Error e) {
            array.close();
            throw e;
        }
    }

    private ArrayView allocate(CommandStream stream, ElementType type, long length, boolean pinned) {
        if (length < 0) {
            throw new IllegalArgumentException("The length of an array must not be negative, but is " + length);
        }
        if (length > Long.MAX_VALUE / 2 / type.bytes()) {
            throw new RequestTooLargeException("An array of " + length + " elements fits on no device");
        }
        return TypedArrays.create(type, allocate(stream, length * type.bytes(), pinned), 0, length, true);
    }

    /** Memory that is closed with the runtime at the latest. On a scope's stream, it counts as that scope's. */
    public Allocation allocate(CommandStream stream, long bytes, boolean pinned) {
        boolean staged = pinned && !isJvm();
        boolean scoped = stream instanceof ScopeStream;
        Buffer buffer = stream.lease(
                        staged ? memory.pinned() : memory.device(),
                        scoped && !staged ? LeaseLifetime.SCOPE : LeaseLifetime.APPLICATION,
                        Math.max(bytes, 1))[0];
        Allocation allocation = new Allocation(this, buffer, bytes, staged, !scoped);
        if (scoped) {
            buffer.watchForLeak();
        }
        lastingArrays.addAndGet(scoped ? 0 : 1);
        open.add(allocation);
        if (closed) {
            allocation.close();
            throw new IllegalStateException("The runtime is closed");
        }
        return allocation;
    }

    void forget(Allocation allocation) {
        if (open.remove(allocation) && allocation.isLasting()) {
            lastingArrays.decrementAndGet();
        }
    }

    boolean isOpen(Allocation allocation) {
        return open.contains(allocation);
    }

    public boolean hasLastingArrays() {
        return lastingArrays.get() > 0;
    }

    /** Has the ticket stopped at close, until it is forgotten. Call {@link #checkOpen} before trusting its results. */
    public void stopAtClose(StopWords.Ticket ticket) {
        running.add(ticket);
        if (closed) {
            ticket.stop();
        }
    }

    public void forget(StopWords.Ticket ticket) {
        running.remove(ticket);
    }

    public void checkOpen(String name) {
        if (closed) {
            throw new IllegalStateException("The runtime was closed before " + name + " had ended");
        }
    }

    @Override
    public void close() {
        closed = true;
        // Once the context has closed too, their callers can no longer stop them.
        running.forEach(StopWords.Ticket::stop);
        open.forEach(Allocation::close);
        workers.close();
    }
}
