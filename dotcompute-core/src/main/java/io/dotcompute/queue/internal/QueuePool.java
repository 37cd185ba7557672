package io.dotcompute.queue.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.Context;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.Internals;
import io.dotcompute.device.internal.Pool;
import io.dotcompute.device.internal.PoolSettings;
import io.dotcompute.device.internal.Session;
import io.dotcompute.event.internal.EventWatcher;
import io.dotcompute.event.internal.ProfileRecorder;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.queue.QueueStatistics;
import io.dotcompute.queue.StreamPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The queues of a {@link StreamPool}. */
public final class QueuePool extends Pool<QueueProperties, QueueLease, QueueLease> implements StreamPool {
    private final QueueProperties properties;
    private final int minQueues;
    private final int maxQueues;

    /** The most recently used first. */
    private final Deque<NativeQueue> idle = new ArrayDeque<>();

    private final AtomicLong created = new AtomicLong();
    private int active;
    private long recycles;
    private long hits;
    private long misses;

    private record Statistics(
            int activeQueues,
            int pooledQueues,
            int minQueues,
            int maxQueues,
            long totalQueuesCreated,
            long queueRecycles,
            long poolHits,
            long poolMisses,
            int pendingAcquires,
            long timeouts,
            long waitNanos)
            implements QueueStatistics {
        @Override
        public double poolHitRate() {
            return poolHits / (double) Math.max(1, poolHits + poolMisses);
        }
    }

    public QueuePool(
            DeviceContext context, PoolSettings settings, QueueProperties properties, int minQueues, int maxQueues) {
        super(context, "a queue", settings);
        this.properties = properties;
        this.minQueues = minQueues;
        this.maxQueues = maxQueues;
        try {
            fill();
        } catch (RuntimeException e) {
            idle.forEach(NativeQueue::destroy);
            throw e;
        }
        if (properties.isProfiling()) {
            ProfileRecorder.of(context).enable();
        }
        start();
    }

    public static QueuePool of(StreamPool pool) {
        return Internals.unwrap(pool, QueuePool.class, "StreamPool");
    }

    /** For the runtime's own leases. A closing pool waits for these instead of ending them. */
    public QueueHandle acquire(long timeoutNanos) {
        return take(properties, false, timeoutNanos);
    }

    /** As {@link #acquire(long)}, but returns null rather than wait. */
    public @Nullable QueueHandle tryAcquire() {
        return tryTake(properties, false);
    }

    @Override
    public QueueHandle acquire() {
        return acquire(properties);
    }

    @Override
    public QueueHandle acquire(QueueProperties properties) {
        QueueLease lease = take(requireNonNull(properties, "properties"), false, timeoutNanos());
        handOut(lease, leaks.captureBorrower());
        return lease;
    }

    @Override
    public CompletableFuture<QueueHandle> acquireAsync() {
        return acquireAsync(properties);
    }

    @Override
    public CompletableFuture<QueueHandle> acquireAsync(QueueProperties properties) {
        Throwable borrower = leaks.captureBorrower();
        return takeAsync(requireNonNull(properties, "properties"), lease -> {
            handOut(lease, borrower);
            return lease;
        });
    }

    @Override
    protected @Nullable QueueLease reserve(QueueProperties asked, Session session) {
        if (active == maxQueues) {
            return null;
        }
        QueueLease lease = new QueueLease(this, session, asked, takeIdle(asked, session));
        if (lease.queue != null) {
            hits++;
        } else {
            misses++;
            lease.displaced = active + idle.size() >= maxQueues ? idle.pollLast() : null;
        }
        active++;
        lend(lease);
        return lease;
    }

    private @Nullable NativeQueue takeIdle(QueueProperties asked, Session session) {
        for (Iterator<NativeQueue> queues = idle.iterator(); queues.hasNext(); ) {
            NativeQueue queue = queues.next();
            if (queue.session == session && queue.asked.equals(asked)) {
                queues.remove();
                return queue;
            }
        }
        return null;
    }

    @Override
    protected void initialize(QueueLease lease) {
        if (lease.queue == null) {
            try {
                lease.clearDisplaced();
                lease.queue = create(lease.session, lease.asked);
            } catch (RuntimeException | Error e) {
                lease.end();
                throw e;
            }
        }
    }

    private NativeQueue create(Session session, QueueProperties asked) {
        NativeQueue queue = NativeQueue.create(session, asked);
        created.incrementAndGet();
        return queue;
    }

    @Override
    protected void abandon(QueueLease lease) {
        lease.clearDisplaced();
        lease.end();
    }

    void giveBack(QueueLease lease) {
        takeBack(lease);
    }

    @Override
    protected boolean recycle(QueueLease lease) {
        active--;
        NativeQueue queue = lease.queue;
        if (queue == null) {
            return false;
        }
        lease.queue = null;
        if (keep(queue)) {
            recycles++;
            return false;
        }
        lease.displaced = queue;
        return true;
    }

    @Override
    protected void clearDisplaced(QueueLease lease) {
        lease.clearDisplaced();
    }

    private boolean keep(NativeQueue queue) {
        if (isClosed() || queue.session.isLost() || active + idle.size() >= maxQueues) {
            return false;
        }
        queue.idleSince = idleStamp();
        idle.addFirst(queue);
        return true;
    }

    @Override
    protected void evictIdle() {
        List<NativeQueue> stale = new ArrayList<>();
        long now = System.nanoTime();
        lock.lock();
        try {
            for (Iterator<NativeQueue> queues = idle.descendingIterator(); queues.hasNext(); ) {
                NativeQueue queue = queues.next();
                if (isClosed()
                        || queue.session.isLost()
                        || (active + idle.size() > minQueues && hasExpired(queue.idleSince, now))) {
                    queues.remove();
                    stale.add(queue);
                }
            }
        } finally {
            lock.unlock();
        }
        stale.forEach(NativeQueue::destroy);
        if (!isClosed() && context.state() == Context.State.READY) {
            fill();
        }
    }

    private void fill() {
        QueueStatistics now = statistics();
        for (int count = now.activeQueues() + now.pooledQueues(); count < minQueues; count++) {
            NativeQueue queue = create(context.session(), properties);
            boolean kept;
            lock.lock();
            try {
                kept = keep(queue);
            } finally {
                lock.unlock();
            }
            if (!kept) {
                queue.destroy();
            }
        }
    }

    @Override
    protected String counts(@Nullable QueueProperties asked) {
        return "active=" + active + ", idle=" + idle.size() + ", max=" + maxQueues;
    }

    @Override
    public QueueProperties properties() {
        return properties;
    }

    @Override
    public QueueStatistics statistics() {
        EventWatcher.catchUp(context);
        lock.lock();
        try {
            return new Statistics(
                    active,
                    idle.size(),
                    minQueues,
                    maxQueues,
                    created.get(),
                    recycles,
                    hits,
                    misses,
                    waiting(),
                    timeouts(),
                    waitNanos());
        } finally {
            lock.unlock();
        }
    }

    @Override
    public Context context() {
        return context;
    }
}
