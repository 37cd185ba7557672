package io.dotcompute.batch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.internal.Throwables;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One request in a {@link BatchScheduler}. Its first outcome counts, whether its batch or its caller gives it. */
public class BatchRequest<R extends @Nullable Object> {
    /** Only requests with equal keys share a batch. */
    final Object key;

    /** What it takes of a batch's capacity. */
    final long weight;

    final BatchCounters counters;
    final long queuedAt = System.nanoTime();
    protected final CancellationToken token;
    private final BatchScheduler<?> scheduler;
    private final CompletableFuture<R> outcome = new CompletableFuture<>();

    /** Changed under the scheduler's lock. */
    volatile boolean queued;

    /** When its batch was formed. Set before {@link #queued} is cleared. */
    long startedAt = queuedAt;

    long queuedNanos;
    private volatile @Nullable Future<?> timer;

    protected BatchRequest(
            BatchScheduler<?> scheduler, Object key, long weight, BatchCounters counters, CancellationToken token) {
        this.scheduler = scheduler;
        this.key = key;
        this.weight = weight;
        this.counters = counters;
        this.token = token;
    }

    /** How long it was queued, once its batch has started. */
    public final long queuedNanos() {
        return queuedNanos;
    }

    public final boolean isDone() {
        return outcome.isDone();
    }

    public final void complete(R result) {
        outcome.complete(result);
    }

    /** Ends the request, and takes it out of the queue if it is still there. */
    public final void fail(Throwable failure) {
        scheduler.withdraw(this);
        outcome.completeExceptionally(failure);
    }

    /** Parks until the request has its outcome, its deadline or a time-out has passed, or the thread is interrupted. */
    public final R await() {
        while (true) {
            try {
                return outcome.get(patience(), TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                expire();
            } catch (InterruptedException e) {
                RuntimeException failure = Waits.interrupted(token.name());
                fail(failure);
                throw failure;
            } catch (ExecutionException e) {
                throw Throwables.rethrow(requireNonNull(e.getCause()));
            }
        }
    }

    /** In place of {@link #await()}: runs a short action on the thread that ends the request, with the same time-outs. */
    public final void whenDone(BiConsumer<@Nullable R, @Nullable Throwable> action) {
        setTimer();
        Future<?> unused = outcome.handle((result, failure) -> {
            cancelTimer();
            action.accept(result, failure);
            return true;
        });
    }

    private void setTimer() {
        timer = scheduler.registry.context.schedule(
                () -> {
                    expire();
                    if (!isDone()) {
                        setTimer();
                    }
                },
                patience());
        if (isDone()) {
            cancelTimer();
        }
    }

    private void cancelTimer() {
        Future<?> set = timer;
        if (set != null) {
            set.cancel(false);
        }
    }

    /** The time until it may have to be given up. A queued request may start at any moment, and then has the other limit. */
    private long patience() {
        long now = System.nanoTime();
        long left = queued
                ? Math.min(scheduler.registry.queueTimeoutNanos - (now - queuedAt), scheduler.runTimeoutNanos)
                : scheduler.runTimeoutNanos - (now - startedAt);
        return token.remaining(Math.max(0, left));
    }

    private void expire() {
        long now = System.nanoTime();
        long queueTimeoutNanos = scheduler.registry.queueTimeoutNanos;
        if (token.hasEnded() || (!queued && now - startedAt >= scheduler.runTimeoutNanos)) {
            fail(token.translate(Waits.overran(token.name(), scheduler.runTimeoutNanos)));
        } else if (now - queuedAt >= queueTimeoutNanos && scheduler.withdraw(this)) {
            counters.refused.increment();
            fail(new ComputeOverloadException(token.name() + " waited " + Waits.describe(queueTimeoutNanos)
                    + " for a batch" + scheduler.describe()));
        }
    }
}
