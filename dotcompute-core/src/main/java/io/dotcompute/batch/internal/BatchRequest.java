package io.dotcompute.batch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.translate.internal.ir.FaultSites;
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
        for (boolean first = true; ; first = false) {
            try {
                return outcome.get(patience(first), TimeUnit.NANOSECONDS);
            } catch (TimeoutException e) {
                expire(first);
            } catch (InterruptedException e) {
                RuntimeException failure = Waits.interrupted(token.name());
                fail(failure);
                throw failure;
            } catch (ExecutionException e) {
                throw FaultSites.raise(requireNonNull(e.getCause()));
            }
        }
    }

    /** In place of {@link #await()}: runs a short action on the thread that ends the request, with the same time-outs. */
    public final void whenDone(BiConsumer<@Nullable R, @Nullable Throwable> action) {
        setTimer(true);
        Future<?> unused = outcome.handle((result, failure) -> {
            cancelTimer();
            action.accept(result, failure);
            return true;
        });
    }

    private void setTimer(boolean first) {
        timer = scheduler.registry.context.schedule(
                () -> {
                    expire(first);
                    if (!isDone()) {
                        setTimer(false);
                    }
                },
                patience(first));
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

    /** First the time that it may be queued, and then the time that its batch may run. */
    private long patience(boolean first) {
        return token.remaining(first ? scheduler.registry.queueTimeoutNanos : scheduler.registry.runTimeoutNanos);
    }

    private void expire(boolean first) {
        BatchRegistry limits = scheduler.registry;
        if (token.hasEnded() || !first) {
            fail(token.translate(new ComputeTimeoutException(token.name()
                    + " did not end within the kernel time-out of " + Waits.describe(limits.runTimeoutNanos))));
        } else if (scheduler.withdraw(this)) {
            counters.refused.increment();
            fail(new ComputeOverloadException(token.name() + " waited " + Waits.describe(limits.queueTimeoutNanos)
                    + " for a batch" + scheduler.describe()));
        }
    }
}
