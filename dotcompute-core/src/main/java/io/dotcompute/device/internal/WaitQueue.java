package io.dotcompute.device.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.error.ComputeOverloadException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The requests that wait for room in a {@link Pool}, with their time-outs. Guarded by the pool's lock.
 *
 * @param <R> what a borrower asks for
 * @param <G> the leases that it gets
 */
final class WaitQueue<R, G> {
    private static final Logger LOG = LoggerFactory.getLogger(WaitQueue.class);

    private final Pool<R, G, ?> pool;
    private final int maxWaiters;
    private final Deque<Waiter> waiters = new ArrayDeque<>();
    private long timeouts;
    private long waitNanos;

    private final class Waiter {
        final R request;
        final boolean urgent;
        final long since = System.nanoTime();

        /** Completed under the lock, when the waiter leaves the queue. */
        final CompletableFuture<G> grant = new CompletableFuture<>();

        Waiter(R request, boolean urgent) {
            this.request = request;
            this.urgent = urgent;
        }
    }

    WaitQueue(Pool<R, G, ?> pool, int maxWaiters) {
        this.pool = pool;
        this.maxWaiters = maxWaiters;
    }

    int size() {
        return waiters.size();
    }

    long timeouts() {
        return timeouts;
    }

    long waitNanos() {
        return waitNanos;
    }

    /** Blocks until the request is granted. Called without the lock. */
    G await(R request, boolean urgent, long timeoutNanos) {
        Waiter waiter = enqueue(request, urgent);
        try {
            awaitGrant(waiter, timeoutNanos);
        } catch (InterruptedException e) {
            RuntimeException interrupted = Waits.interrupted(pool.what);
            if (!remove(waiter, () -> interrupted) && !waiter.grant.isCompletedExceptionally()) {
                pool.abandon(waiter.grant.join());
            }
            throw interrupted;
        } catch (TimeoutException e) {
            expire(waiter, timeoutNanos);
        } catch (ExecutionException e) {
            LOG.trace("A wait for {} was refused", pool.what, e);
        }
        return receive(waiter);
    }

    private void awaitGrant(Waiter waiter, long timeoutNanos)
            throws InterruptedException, ExecutionException, TimeoutException {
        long slice = Math.max(1, pool.waitPolicy().recheckNanos());
        while (true) {
            long left = timeoutNanos - (System.nanoTime() - waiter.since);
            try {
                waiter.grant.get(Math.min(left, slice), TimeUnit.NANOSECONDS);
                return;
            } catch (TimeoutException e) {
                if (left <= slice) {
                    throw e;
                }
                pool.lockAndServe();
            }
        }
    }

    /** Queues the request, and returns a future that a completer thread completes. Called without the lock. */
    <T> CompletableFuture<T> awaitAsync(R request, long timeoutNanos, Function<G, T> toResult) {
        Waiter waiter = enqueue(request, false);
        CompletableFuture<T> result = new CompletableFuture<>();
        Future<?> timer = pool.context.schedule(() -> expire(waiter, timeoutNanos), timeoutNanos);
        Future<?> unused = result.whenComplete((value, failure) -> {
            timer.cancel(false);
            remove(waiter, () -> new IllegalStateException("The wait was given up"));
        });
        unused = waiter.grant.whenCompleteAsync(
                (grant, failure) -> {
                    try {
                        if (!result.complete(toResult.apply(receive(waiter)))) {
                            pool.abandon(grant);
                        }
                    } catch (RuntimeException e) {
                        result.completeExceptionally(e);
                    }
                },
                pool.context.completer());
        return result;
    }

    private Waiter enqueue(R request, boolean urgent) {
        Waiter waiter = new Waiter(request, urgent);
        pool.lock.lock();
        try {
            G grant = pool.tryReserve(request, urgent);
            if (grant != null) {
                waiter.grant.complete(grant);
            } else if (waiters.size() >= maxWaiters) {
                timeouts++;
                throw new ComputeOverloadException("Too many requests are waiting for " + pool.describe(request));
            } else if (urgent) {
                waiters.addFirst(waiter);
                serve();
            } else {
                waiters.addLast(waiter);
                serve();
            }
            return waiter;
        } finally {
            pool.lock.unlock();
        }
    }

    private G receive(Waiter waiter) {
        Throwable failure = waiter.grant.handle((grant, cause) -> cause).join();
        if (failure instanceof RuntimeException refusal) {
            // It was created on whichever thread ended the wait, so its stack is not the caller's.
            refusal.fillInStackTrace();
            throw refusal;
        }
        G grant = waiter.grant.join();
        pool.initialize(grant);
        return grant;
    }

    private void expire(Waiter waiter, long timeoutNanos) {
        remove(waiter, () -> {
            timeouts++;
            return new ComputeOverloadException("Timed out after " + Waits.describe(timeoutNanos) + " waiting for "
                    + pool.describe(waiter.request));
        });
    }

    /** Fails a waiter, or returns false if it has already left the queue. */
    private boolean remove(Waiter waiter, Supplier<RuntimeException> reason) {
        pool.lock.lock();
        try {
            if (waiter.grant.isDone() || !waiters.remove(waiter)) {
                return false;
            }
            waitNanos += System.nanoTime() - waiter.since;
            waiter.grant.completeExceptionally(reason.get());
            serve();
            return true;
        } finally {
            pool.lock.unlock();
        }
    }

    /** Offers the free room to the waiters, in the order that the pool's policy chooses. */
    void serve() {
        if (!waiters.isEmpty()) {
            pool.waitPolicy().serve(new WaiterCursor());
        }
    }

    private final class WaiterCursor implements WaitPolicy.Cursor<R> {
        private final long now = System.nanoTime();
        private final Iterator<Waiter> iterator = waiters.iterator();
        private @Nullable Waiter current;

        private Waiter current() {
            return requireNonNull(current);
        }

        @Override
        public boolean next() {
            current = iterator.hasNext() ? iterator.next() : null;
            return current != null;
        }

        @Override
        public R request() {
            return current().request;
        }

        @Override
        public boolean isUrgent() {
            return current().urgent;
        }

        @Override
        public long waitedNanos() {
            return now - current().since;
        }

        @Override
        public int size() {
            return waiters.size();
        }

        @Override
        public boolean tryServe() {
            G grant;
            try {
                grant = pool.tryReserve(request(), true);
            } catch (RuntimeException closedOrLost) {
                iterator.remove();
                current().grant.completeExceptionally(closedOrLost);
                return true;
            }
            if (grant == null) {
                return false;
            }
            waitNanos += waitedNanos();
            iterator.remove();
            current().grant.complete(grant);
            return true;
        }

        @Override
        public void fail(RuntimeException failure) {
            waitNanos += waitedNanos();
            iterator.remove();
            current().grant.completeExceptionally(failure);
        }
    }
}
