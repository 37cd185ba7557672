package io.dotcompute.batch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.batch.Batcher;
import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.device.internal.Settings;
import io.dotcompute.device.internal.Waits;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A batcher for a function from requests to results. */
public final class FunctionBatcher<T, R extends @Nullable Object> implements Batcher<T, R> {
    /** One batch keeps the device busy while the host prepares the other. */
    private static final int SLOTS = 2;

    private final String name;
    private final Function<List<T>, List<R>> function;
    private final BatchCounters counters;
    private final BatchScheduler<Request> scheduler;

    private final class Request extends BatchRequest<R> {
        final T value;

        Request(T value, long allowedNanos) {
            super(scheduler, name, 1, FunctionBatcher.this.counters, new CancellationToken(name, allowedNanos));
            this.value = value;
        }
    }

    public FunctionBatcher(BatchRegistry registry, String name, int maxBatchSize, Function<List<T>, List<R>> function) {
        this.name = Settings.name("a batcher", name);
        this.function = requireNonNull(function, "The function is null");
        Settings.atLeast("maxBatchSize", 1, maxBatchSize);
        this.counters = registry.counters(name);
        this.scheduler = new BatchScheduler<>(registry, SLOTS, maxBatchSize, registry.runTimeoutNanos, this::run);
    }

    @Override
    public R call(T request) {
        if (!scheduler.tryAcquire(counters, SLOTS)) {
            return enqueue(request, CancellationToken.NO_DEADLINE).await();
        }
        try {
            return apply(List.of(requireNonNull(request, "The request is null")))
                    .get(0);
        } finally {
            scheduler.release();
        }
    }

    @Override
    public R call(T request, Duration deadline) {
        return enqueue(request, Waits.nanos(Settings.positive("The deadline", deadline)))
                .await();
    }

    @Override
    public CompletableFuture<R> submit(T request) {
        CompletableFuture<R> future = new CompletableFuture<>();
        try {
            Request queued = enqueue(request, CancellationToken.NO_DEADLINE);
            // The caller's callbacks must not run on a thread that has a slot.
            queued.whenDone((result, failure) -> scheduler
                    .registry
                    .context
                    .completer()
                    .execute(() -> {
                        if (failure == null) {
                            future.complete(result);
                        } else {
                            future.completeExceptionally(failure);
                        }
                    }));
            Future<?> unused = future.handle((result, failure) -> {
                if (!queued.isDone()) {
                    queued.fail(new CancellationException(name + " was cancelled"));
                }
                return true;
            });
        } catch (RuntimeException e) {
            future.completeExceptionally(e);
        }
        return future;
    }

    private Request enqueue(T value, long allowedNanos) {
        Request request = new Request(requireNonNull(value, "The request is null"), allowedNanos);
        scheduler.submit(request);
        return request;
    }

    private void run(List<Request> batch) {
        List<R> results = apply(batch.stream().map(request -> request.value).toList());
        Iterator<Request> requests = batch.iterator();
        results.forEach(result -> requests.next().complete(result));
    }

    private List<R> apply(List<T> requests) {
        List<R> results = function.apply(requests);
        if (results == null || results.size() != requests.size()) {
            throw new IllegalStateException("The function of batcher " + name + " got " + requests.size()
                    + " requests, but returned " + (results == null ? "null" : results.size() + " results")
                    + ". It must return one for each, in their order");
        }
        return results;
    }

    @Override
    public void close() {
        scheduler.close();
    }
}
