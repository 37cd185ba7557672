package io.dotcompute.batch;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Collects concurrent requests into batches for a function of yours. There is no timer: a lone request runs at once, and
 * a batch is whatever queued while two others were running. Safe from many threads. Only DotCompute implements this
 * interface.
 *
 * <p>If the function throws, every request of that batch gets the exception. To fail one request alone, check it before
 * you submit it, or return a result that holds its error. A request that cannot queue, or that queues for the whole
 * acquire time-out, gets {@link io.dotcompute.error.ComputeOverloadException}.
 *
 * <p>A request whose batch has run for the kernel time-out fails, but a lone {@code call} without a deadline has no
 * time limit.
 *
 * @param <T> a request
 * @param <R> its result
 */
public interface Batcher<T, R extends @Nullable Object> extends AutoCloseable {
    /** Waits for the request's result. A lone request runs the function on this thread. */
    R call(T request);

    /**
     * As {@link #call(Object)}, but gives up after a time. The function always runs on another thread.
     *
     * @throws io.dotcompute.error.ComputeTimeoutException if the deadline is missed
     */
    R call(T request, Duration deadline);

    /**
     * As {@link #call(Object)}, without waiting. Every failure arrives through the future. Cancelling it, or completing it
     * as {@code orTimeout} does, withdraws a request whose batch has not started.
     */
    CompletableFuture<R> submit(T request);

    /** Fails the requests that are queued, and refuses new ones. Batches that have started still give their results. */
    @Override
    void close();
}
