package io.dotcompute.queue.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.Lease;
import io.dotcompute.device.internal.RawQueues;
import io.dotcompute.device.internal.Retainable;
import io.dotcompute.device.internal.Session;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.QueueProperties;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The use of a native queue by one owner, retained by each of its unfinished commands. */
final class QueueLease extends Lease implements QueueHandle, RawQueues.RawQueue {
    static final int MAX_IN_FLIGHT = 1024;
    private static final long ROOM_POLL_NANOS = 200_000;

    private final @Nullable QueuePool pool;
    private final DeviceQueue view = new DeviceQueue(this);
    final Session session;
    final QueueProperties asked;

    /** Null until it is made, and once it is back in its pool. */
    @Nullable
    NativeQueue queue;

    /** A queue to destroy: one that was evicted to make room for this one, or this one if the pool does not keep it. */
    @Nullable
    NativeQueue displaced;

    private volatile @Nullable NativeQueue side;
    private volatile long exposedHandle;

    QueueLease(@Nullable QueuePool pool, Session session, QueueProperties asked, @Nullable NativeQueue queue) {
        this.pool = pool;
        this.session = session;
        this.asked = asked;
        this.queue = queue;
    }

    /** Valid while the lease is retained. */
    NativeQueue held() {
        return requireNonNull(queue);
    }

    /**
     * The queue that runs each {@link HostGatedCommand}. The caller must retain this lease and have the view's lock.
     */
    NativeQueue sideQueue() {
        NativeQueue made = side;
        if (made == null) {
            made = held().duplicate();
            side = made;
        }
        return made;
    }

    DeviceQueue view() {
        return view;
    }

    /** Reads from the native queue while the lease is open. */
    <T> T withQueue(Function<NativeQueue, T> action) {
        retain();
        try {
            return action.apply(held());
        } finally {
            release();
        }
    }

    long timeoutNanos() {
        return pool == null ? TimeUnit.SECONDS.toNanos(30) : pool.timeoutNanos();
    }

    void awaitRoom() {
        if (holds() <= MAX_IN_FLIGHT) {
            return;
        }
        long start = System.nanoTime();
        while (holds() > MAX_IN_FLIGHT && !isEnded() && !session.isLost()) {
            if (System.nanoTime() - start >= timeoutNanos()) {
                throw new ComputeOverloadException("Timed out after " + Waits.describe(timeoutNanos())
                        + " waiting for room on a queue with " + MAX_IN_FLIGHT + " unfinished commands");
            }
            if (Thread.currentThread().isInterrupted()) {
                throw Waits.interrupted("room on a queue");
            }
            LockSupport.parkNanos(ROOM_POLL_NANOS);
        }
    }

    /** Notes that the application has the native handle, and returns it. */
    long expose() {
        makeIrrevocable();
        return withQueue(own -> {
            exposedHandle = own.handle;
            RawQueues.of(session.context()).put(own.handle, this);
            return own.handle;
        });
    }

    @Override
    public void fence(Retainable held) {
        if (!tryRetain()) {
            return;
        }
        try (CommandList fence = new CommandList(this)) {
            fence.hold(held).cover();
        } finally {
            view.gc();
        }
    }

    @Override
    public CommandQueue queue() {
        checkOpen();
        return view;
    }

    @Override
    public void close() {
        end();
    }

    @Override
    protected void beforeEnd() {
        if (exposedHandle != 0) {
            fence(Retainable.onRelease(succeeded -> {}));
        }
        view.gc();
    }

    @Override
    protected void dispose() {
        if (exposedHandle != 0) {
            RawQueues.of(session.context()).remove(exposedHandle, this);
        }
        NativeQueue made = side;
        if (made != null) {
            made.destroy();
        }
        if (pool == null) {
            held().destroy();
        } else {
            pool.giveBack(this);
        }
    }

    void clearDisplaced() {
        NativeQueue surplus = displaced;
        if (surplus != null) {
            displaced = null;
            surplus.destroy();
        }
    }

    @Override
    protected String describe() {
        return "A queue";
    }
}
