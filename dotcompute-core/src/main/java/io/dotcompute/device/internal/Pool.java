package io.dotcompute.device.internal;

import io.dotcompute.device.Context;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The base of the memory and queue pools: leasing, waiting, leak warnings, idle eviction and an orderly close. A grant
 * is only reserved under the lock. Whoever receives it calls the driver, outside the lock.
 *
 * @param <R> what a borrower asks for
 * @param <G> the leases that it gets
 * @param <L> one of those
 */
public abstract class Pool<R, G, L extends Lease> {
    private static final Logger LOG = LoggerFactory.getLogger(Pool.class);
    private static final long SHORTEST_SWEEP_NANOS = TimeUnit.MILLISECONDS.toNanos(10);
    private static final long LONGEST_SWEEP_NANOS = TimeUnit.SECONDS.toNanos(5);

    protected final ReentrantLock lock = new ReentrantLock();
    protected final DeviceContext context;
    protected final LeakDetector leaks;
    final String what;

    private final long acquireNanos;
    private final long idleNanos;
    private final long leakNanos;
    private final long closeNanos;
    private final WaitQueue<R, G> waiters;
    private final LeaseList leases = new LeaseList();
    private final CompletableFuture<Void> drained = new CompletableFuture<>();
    private final Consumer<Context> listener = this::contextChanged;
    private @Nullable Future<?> sweeps;
    private long idleStamp = System.nanoTime();
    private long closeBy;
    private volatile boolean closed;

    /** {@code what} names the resource, as in "waiting for a queue". */
    protected Pool(DeviceContext context, String what, PoolSettings settings) {
        this.context = context;
        this.what = what;
        this.acquireNanos = settings.acquireNanos;
        this.idleNanos = settings.idleNanos;
        this.leakNanos = settings.leakNanos;
        this.closeNanos = settings.closeNanos;
        this.leaks = new LeakDetector(leakNanos);
        this.waiters = new WaitQueue<>(this, settings.maxWaiters);
    }

    /** Under the lock: makes and {@link #lend}s the leases, or returns null if there is no room. */
    protected abstract @Nullable G reserve(R request, Session session);

    /** The order in which waiting requests are served. */
    protected WaitPolicy<R> waitPolicy() {
        return WaitPolicy.fifo();
    }

    /** Outside the lock: creates the native objects that the leases lack. If that fails, it ends the leases. */
    protected abstract void initialize(G grant);

    /** Outside the lock: ends the leases of a grant that nobody will receive. */
    protected abstract void abandon(G grant);

    /** Under the lock: updates the counts for a returned lease, and returns whether there is anything to destroy. */
    protected abstract boolean recycle(L lease);

    /**
     * Outside the lock: destroys the native objects that were evicted to make room for the lease, or when it was
     * returned.
     */
    protected abstract void clearDisplaced(L lease);

    /** Under the lock: the pool's counts, for a message. */
    protected abstract String counts(@Nullable R request);

    /**
     * Outside the lock: releases the idle objects that have expired or whose device was lost, or all of them once the
     * pool is closed.
     */
    protected abstract void evictIdle();

    /** Starts the periodic sweep. A subclass calls this once it is fully constructed. */
    protected final void start() {
        long period = LONGEST_SWEEP_NANOS;
        for (long limit : new long[] {idleNanos, leakNanos}) {
            period = limit == 0 ? period : Math.min(period, Math.max(SHORTEST_SWEEP_NANOS, limit / 4));
        }
        long sweepNanos = period;
        expectSweepIn(sweepNanos);
        sweeps = context.repeat(
                () -> {
                    expectSweepIn(sweepNanos);
                    evictIdle();
                    if (leaks.isEnabled()) {
                        leaks.check(lent());
                    }
                },
                sweepNanos);
        context.addListener(listener);
    }

    private void expectSweepIn(long nanos) {
        lock.lock();
        try {
            idleStamp = System.nanoTime() + nanos;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Under the lock: an increasing timestamp for an object that becomes idle. It is the time of the next sweep, since
     * reading the clock would add a fifth to the cost of a lease.
     */
    protected final long idleStamp() {
        return ++idleStamp;
    }

    public final long timeoutNanos() {
        return acquireNanos;
    }

    public final boolean isClosed() {
        return closed;
    }

    protected final boolean hasExpired(long idleSince, long now) {
        return idleNanos > 0 && now - idleSince >= idleNanos;
    }

    public final boolean hasWaiters() {
        lock.lock();
        try {
            return waiters.size() > 0;
        } finally {
            lock.unlock();
        }
    }

    /** Under the lock. */
    protected final int waiting() {
        return waiters.size();
    }

    /** Under the lock: the number of requests that were refused as overload. */
    protected final long timeouts() {
        return waiters.timeouts();
    }

    /** Under the lock: the total time that requests have waited. */
    protected final long waitNanos() {
        return waiters.waitNanos();
    }

    /** Under the lock. */
    protected final void lend(Lease lease) {
        leases.add(lease);
    }

    /** Returns null rather than wait. An urgent request may go ahead of those that are waiting. */
    protected final @Nullable G tryTake(R request, boolean urgent) {
        G grant;
        lock.lock();
        try {
            grant = tryReserve(request, urgent);
        } finally {
            lock.unlock();
        }
        if (grant != null) {
            initialize(grant);
        }
        return grant;
    }

    protected final G take(R request, boolean urgent, long timeoutNanos) {
        G ready = tryTake(request, urgent);
        return ready != null ? ready : waiters.await(request, urgent, timeoutNanos);
    }

    /** The future is completed by a completer thread, unless there was no need to wait. */
    protected final <T> CompletableFuture<T> takeAsync(R request, Function<G, T> toResult) {
        try {
            G ready = tryTake(request, false);
            return ready != null
                    ? CompletableFuture.completedFuture(toResult.apply(ready))
                    : waiters.awaitAsync(request, acquireNanos, toResult);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    /** Under the lock: returns null if there is no room, or if others are waiting and the request is not urgent. */
    final @Nullable G tryReserve(R request, boolean urgent) {
        checkOpen();
        Session session = context.session();
        return urgent || waiters.size() == 0 ? reserve(request, session) : null;
    }

    protected final void checkOpen() {
        if (closed) {
            throw new IllegalStateException("Cannot get " + what + ": the pool is closed");
        }
    }

    /** Under the lock: the resource and the pool's counts, for a message. */
    final String describe(@Nullable R request) {
        return what + " (" + counts(request) + ", waiting=" + waiters.size() + ")";
    }

    /** Under the lock: offers the free room to the waiters, or fails them if the pool is closed or its device lost. */
    protected final void serve() {
        waiters.serve();
    }

    final void lockAndServe() {
        lock.lock();
        try {
            serve();
        } finally {
            lock.unlock();
        }
    }

    protected final void takeBack(L lease) {
        boolean surplus;
        boolean last;
        lock.lock();
        try {
            leases.remove(lease);
            surplus = recycle(lease);
            serve();
            last = closed && leases.isEmpty();
        } finally {
            lock.unlock();
        }
        if (surplus) {
            clearDisplaced(lease);
        }
        if (last) {
            drained.complete(null);
        }
    }

    /** Marks a lease as held by the application, so that closing the pool ends it. The runtime ends its own leases. */
    protected final void handOut(Lease lease, @Nullable Throwable borrower) {
        leaks.watch(lease, borrower);
        lease.makeRevocable();
        if (closed) {
            lease.end();
            checkOpen();
        }
    }

    /**
     * As {@link #handOut}, but called under the lock of an open pool, for a lease that needs no initialization. It
     * saves a memory fence.
     */
    protected final void handOutAtOnce(Lease lease, @Nullable Throwable borrower) {
        leaks.watch(lease, borrower);
        lease.makeRevocableUnderLock();
    }

    private List<Lease> lent() {
        lock.lock();
        try {
            return leases.snapshot();
        } finally {
            lock.unlock();
        }
    }

    private void contextChanged(Context changed) {
        lockAndServe();
        evictIdle();
    }

    /** Completes when all leases are returned and released, or with a warning after the close time-out. */
    public final CompletableFuture<Void> closeAsync() {
        beginClose();
        // Not on the context's timer, which may have been closed first.
        return drained.copy()
                .orTimeout(closeBy - System.nanoTime(), TimeUnit.NANOSECONDS)
                .handleAsync(
                        (done, late) -> {
                            warnIfUndrained();
                            return null;
                        },
                        context.completer());
    }

    public final void close() {
        beginClose();
        try {
            drained.get(closeBy - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (TimeoutException | ExecutionException e) {
            warnIfUndrained();
        }
    }

    /** Starts the close time-out, which all callers that close the pool share. */
    public final void beginClose() {
        boolean empty;
        lock.lock();
        try {
            if (closed) {
                return;
            }
            closeBy = System.nanoTime() + closeNanos;
            closed = true;
            serve();
            empty = leases.isEmpty();
        } finally {
            lock.unlock();
        }
        context.removeListener(listener);
        if (sweeps != null) {
            sweeps.cancel(false);
        }
        evictIdle();
        lent().stream().filter(Lease::isRevocable).forEach(Lease::end);
        if (empty) {
            drained.complete(null);
        }
    }

    private void warnIfUndrained() {
        lock.lock();
        try {
            if (!leases.isEmpty()) {
                LOG.warn(
                        "After {} a closed pool is still waiting for {}. It will be released when its work ends",
                        Waits.describe(closeNanos),
                        describe(null));
            }
        } finally {
            lock.unlock();
        }
    }
}
