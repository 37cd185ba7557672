package io.dotcompute.device.internal;

import io.dotcompute.device.Context;
import io.dotcompute.error.ComputeOverloadException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * What the pools share: a fair line of waiters, leak warnings, housekeeping and an orderly close. A grant is only
 * reserved under the lock; the driver is called outside it, by whoever receives the grant.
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
    protected long timeouts;
    protected long waitNanos;

    private final String what;
    private final long acquireNanos;
    private final long idleNanos;
    private final long leakNanos;
    private final long closeNanos;
    private final int maxWaiters;
    private final Deque<Waiter> waiters = new ArrayDeque<>();
    private final LeaseList leases = new LeaseList();
    private final CompletableFuture<Void> drained = new CompletableFuture<>();
    private final Consumer<Context> listener = this::contextChanged;
    private @Nullable Future<?> sweeps;
    private long idleStamp = System.nanoTime();
    private long closeBy;
    private volatile boolean closed;

    private final class Waiter {
        final R request;
        final boolean urgent;
        final long since = System.nanoTime();

        /** Completed under the lock, as the waiter leaves the line. */
        final CompletableFuture<G> grant = new CompletableFuture<>();

        Waiter(R request, boolean urgent) {
            this.request = request;
            this.urgent = urgent;
        }
    }

    /** Ends a wait whose requester holds what the other waiters may need before they can let go of what it needs. */
    protected static final class MustSpillException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private MustSpillException() {
            super(null, null, false, false);
        }
    }

    /** {@code what} names the thing lent, as in "waiting for a queue". */
    protected Pool(DeviceContext context, String what, PoolSettings settings) {
        this.context = context;
        this.what = what;
        this.acquireNanos = settings.acquireNanos;
        this.idleNanos = settings.idleNanos;
        this.leakNanos = settings.leakNanos;
        this.closeNanos = settings.closeNanos;
        this.maxWaiters = settings.maxWaiters;
    }

    /** Under the lock: makes and {@link #lend}s the leases, or gives null if there is no room. */
    protected abstract @Nullable G reserve(R request, Session session);

    /** What will end the leases of this request. */
    protected LeaseLifetime lifetimeOf(R request) {
        return LeaseLifetime.APPLICATION;
    }

    /**
     * Under the lock, for a request that has no room: the least certain kind of lease that must end first. Null says that
     * no other request could fit either.
     */
    protected @Nullable LeaseLifetime awaitedBy(R request) {
        return null;
    }

    /** Whether the requester holds leases that it can give up for a while, if {@link #take} throws {@link MustSpillException}. */
    protected boolean canSpill(R request) {
        return false;
    }

    /** Outside the lock: makes what the leases still lack. If that fails, it ends them. */
    protected abstract void initialize(G grant);

    /** Outside the lock: ends the leases of a grant that nobody will receive. */
    protected abstract void abandon(G grant);

    /** Under the lock: updates the counts for a lease that is back, and says whether it leaves anything to destroy. */
    protected abstract boolean recycle(L lease);

    /** Outside the lock: destroys what the lease has displaced. */
    protected abstract void clearDisplaced(L lease);

    /** Under the lock: the figures for a message. */
    protected abstract String counts(@Nullable R request);

    /** Outside the lock: releases what is idle and expired, or of a lost device, or everything once closed. */
    protected abstract void evictIdle();

    /** Begins the housekeeping, once the subclass is ready. */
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
                    warnOfLeaks();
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

    /** Under the lock: the time of the next sweep, and later than the stamp before. The clock would cost a fifth of a loan. */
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
            return !waiters.isEmpty();
        } finally {
            lock.unlock();
        }
    }

    /** Under the lock. */
    protected final int waiting() {
        return waiters.size();
    }

    /** Under the lock. */
    protected final void lend(Lease lease) {
        leases.add(lease);
    }

    /** Gives null rather than wait. An urgent request may pass those that wait. */
    protected final @Nullable G tryTake(R request, boolean urgent) {
        G grant;
        lock.lock();
        try {
            grant = attempt(request, urgent);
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
        if (ready != null) {
            return ready;
        }
        Waiter waiter = join(request, urgent);
        try {
            awaitGrant(waiter, timeoutNanos);
        } catch (InterruptedException e) {
            RuntimeException interrupted = Waits.interrupted(what);
            if (!dismiss(waiter, () -> interrupted) && !waiter.grant.isCompletedExceptionally()) {
                abandon(waiter.grant.join());
            }
            throw interrupted;
        } catch (TimeoutException e) {
            expire(waiter, timeoutNanos);
        } catch (ExecutionException e) {
            LOG.trace("A wait for {} was refused", what, e);
        }
        return receive(waiter);
    }

    /** Wakes now and then, since nothing else happens when a waiter's patience ends. */
    private void awaitGrant(Waiter waiter, long timeoutNanos)
            throws InterruptedException, ExecutionException, TimeoutException {
        long slice = Math.max(1, LeaseLifetime.briefPatience(acquireNanos));
        while (true) {
            long left = timeoutNanos - (System.nanoTime() - waiter.since);
            try {
                waiter.grant.get(Math.min(left, slice), TimeUnit.NANOSECONDS);
                return;
            } catch (TimeoutException e) {
                if (left <= slice) {
                    throw e;
                }
                serveAgain();
            }
        }
    }

    /** The future is completed by a completer thread, unless there was no need to wait. */
    protected final <T> CompletableFuture<T> takeAsync(R request, Function<G, T> present) {
        Waiter waiter;
        try {
            G ready = tryTake(request, false);
            if (ready != null) {
                return CompletableFuture.completedFuture(present.apply(ready));
            }
            waiter = join(request, false);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        Future<?> timer = context.schedule(() -> expire(waiter, acquireNanos), acquireNanos);
        Future<?> unused = result.whenComplete((value, failure) -> {
            timer.cancel(false);
            dismiss(waiter, () -> new IllegalStateException("The wait was given up"));
        });
        unused = waiter.grant.whenCompleteAsync(
                (grant, failure) -> {
                    try {
                        if (!result.complete(present.apply(receive(waiter)))) {
                            abandon(grant);
                        }
                    } catch (RuntimeException e) {
                        result.completeExceptionally(e);
                    }
                },
                context.completer());
        return result;
    }

    private @Nullable G attempt(R request, boolean urgent) {
        checkOpen();
        Session session = context.session();
        return urgent || waiters.isEmpty() ? reserve(request, session) : null;
    }

    protected final void checkOpen() {
        if (closed) {
            throw new IllegalStateException("Cannot get " + what + ": the pool is closed");
        }
    }

    private Waiter join(R request, boolean urgent) {
        Waiter waiter = new Waiter(request, urgent);
        lock.lock();
        try {
            G grant = attempt(request, urgent);
            if (grant != null) {
                waiter.grant.complete(grant);
            } else if (waiters.size() >= maxWaiters) {
                timeouts++;
                throw new ComputeOverloadException("Too many requests are waiting for " + what + figures(request));
            } else if (urgent) {
                waiters.addFirst(waiter);
                serve();
            } else {
                waiters.addLast(waiter);
                serve();
            }
            return waiter;
        } finally {
            lock.unlock();
        }
    }

    private G receive(Waiter waiter) {
        Throwable failure = waiter.grant.handle((grant, cause) -> cause).join();
        if (failure instanceof RuntimeException refusal) {
            // It was made on whichever thread ended the wait.
            refusal.fillInStackTrace();
            throw refusal;
        }
        G grant = waiter.grant.join();
        initialize(grant);
        return grant;
    }

    private void expire(Waiter waiter, long timeoutNanos) {
        dismiss(waiter, () -> {
            timeouts++;
            return new ComputeOverloadException("Timed out after " + Waits.describe(timeoutNanos) + " waiting for "
                    + what + figures(waiter.request));
        });
    }

    private String figures(@Nullable R request) {
        return " (" + counts(request) + ", waiting=" + waiters.size() + ")";
    }

    /** Gives false if the waiter had already left the line. */
    private boolean dismiss(Waiter waiter, Supplier<RuntimeException> reason) {
        lock.lock();
        try {
            if (waiter.grant.isDone() || !waiters.remove(waiter)) {
                return false;
            }
            waitNanos += System.nanoTime() - waiter.since;
            waiter.grant.completeExceptionally(reason.get());
            serve();
            return true;
        } finally {
            lock.unlock();
        }
    }

    /**
     * Under the lock: offers the present room to the waiters, or fails them if they can never have it. They are served in
     * order, except that one whose {@link LeaseLifetime#patienceBehind patience} is over passes those that do not fit.
     */
    protected final void serve() {
        if (!waiters.isEmpty()) {
            serveLine();
        }
    }

    private void serveLine() {
        long now = System.nanoTime();
        LeaseLifetime awaited = null;
        for (Iterator<Waiter> line = waiters.iterator(); line.hasNext(); ) {
            Waiter waiter = line.next();
            if (awaited != null && !mayPass(waiter, awaited, now)) {
                continue;
            }
            G grant;
            try {
                grant = attempt(waiter.request, true);
            } catch (RuntimeException closedOrLost) {
                line.remove();
                waiter.grant.completeExceptionally(closedOrLost);
                continue;
            }
            if (grant != null) {
                waitNanos += now - waiter.since;
                line.remove();
                waiter.grant.complete(grant);
                continue;
            }
            LeaseLifetime own = awaitedBy(waiter.request);
            if (own == null) {
                return;
            }
            if (waiters.size() > 1
                    && canSpill(waiter.request)
                    && now - waiter.since >= lifetimeOf(waiter.request).patienceBehind(own, acquireNanos)) {
                waitNanos += now - waiter.since;
                line.remove();
                waiter.grant.completeExceptionally(new MustSpillException());
                continue;
            }
            awaited = awaited == null || own.compareTo(awaited) < 0 ? own : awaited;
        }
    }

    private boolean mayPass(Waiter waiter, LeaseLifetime awaited, long now) {
        return waiter.urgent || now - waiter.since >= lifetimeOf(waiter.request).patienceBehind(awaited, acquireNanos);
    }

    private void serveAgain() {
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

    /** Where a borrower is, if leak warnings are on. */
    protected final @Nullable Throwable borrower() {
        return leakNanos == 0
                ? null
                : new Throwable("Borrowed here, by " + Thread.currentThread().getName());
    }

    /** Marks a lease as an application's, which closing the pool ends. The runtime ends its own. */
    protected final void handOut(Lease lease, @Nullable Throwable borrower) {
        watchForLeak(lease, borrower);
        lease.makeRevocable();
        if (closed) {
            lease.end();
            checkOpen();
        }
    }

    /** As {@link #handOut}, but under the lock of an open pool, for a lease that lacks nothing. It spares a memory fence. */
    protected final void handOutAtOnce(Lease lease, @Nullable Throwable borrower) {
        watchForLeak(lease, borrower);
        lease.makeRevocableUnderLock();
    }

    protected static void watchForLeak(Lease lease, @Nullable Throwable borrower) {
        if (borrower != null) {
            lease.borrowing = new Lease.Borrowing(System.nanoTime(), borrower);
        }
    }

    private List<Lease> lent() {
        lock.lock();
        try {
            return leases.snapshot();
        } finally {
            lock.unlock();
        }
    }

    private void warnOfLeaks() {
        for (Lease lease : leakNanos == 0 ? List.<Lease>of() : lent()) {
            Lease.Borrowing borrowing = lease.borrowing;
            if (borrowing != null && !lease.isEnded() && System.nanoTime() - borrowing.since() > leakNanos) {
                lease.borrowing = null;
                LOG.warn(
                        "{} has been held for more than {}, and may have leaked",
                        lease.describe(),
                        Waits.describe(leakNanos),
                        borrowing.stack());
            }
        }
    }

    private void contextChanged(Context changed) {
        serveAgain();
        evictIdle();
    }

    /** Completes when everything is back and released, or with a warning after the close time-out. */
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

    /** Starts the close time-out, which all who close the pool share. */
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
                        "After {} a closed pool is still waiting for {}{}. It will be released when its work ends",
                        Waits.describe(closeNanos),
                        what,
                        figures(null));
            }
        } finally {
            lock.unlock();
        }
    }
}
