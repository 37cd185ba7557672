package io.dotcompute.sample.pricing;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.IntConsumer;
import org.HdrHistogram.Histogram;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Threads that each make one request after another, as the threads of a busy server do. */
final class Callers implements AutoCloseable {
    private static final int SIGNIFICANT_DIGITS = 2;
    private static final long HEAD_START_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final int count;
    private final ExecutorService threads;

    Callers(int count) {
        this.count = count;
        this.threads = Executors.newFixedThreadPool(count, new CustomizableThreadFactory("pricing-caller-"));
    }

    /** The latencies in nanoseconds, and the time from the start until the last answer. */
    record Timings(Histogram latencies, long nanos) {}

    /**
     * Starts requests for the given time, and waits for those under way. Throws what a request threw.
     *
     * @param request takes a number that differs between callers and rises with each request
     */
    Timings run(Duration time, IntConsumer request) throws InterruptedException {
        CompletableFuture<Long> start = new CompletableFuture<>();
        List<Future<Histogram>> callers = new ArrayList<>();
        for (int caller = 0; caller < count; caller++) {
            int first = caller;
            callers.add(threads.submit(() -> call(start.get(), time, first, request)));
        }
        // All wake by the clock, since callers that are already busy would starve the thread that wakes the rest.
        long startedAt = System.nanoTime() + HEAD_START_NANOS;
        start.complete(startedAt);
        Histogram latencies = new Histogram(SIGNIFICANT_DIGITS);
        try {
            for (Future<Histogram> caller : callers) {
                latencies.add(caller.get());
            }
        } catch (ExecutionException failure) {
            throw failure.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failure);
        }
        return new Timings(latencies, System.nanoTime() - startedAt);
    }

    private static Histogram call(long start, Duration time, int first, IntConsumer request)
            throws InterruptedException {
        Histogram latencies = new Histogram(SIGNIFICANT_DIGITS);
        TimeUnit.NANOSECONDS.sleep(start - System.nanoTime());
        // Each request is due when the last one ends, so that waiting for a core counts as latency.
        long due = start;
        for (int number = first; due - start < time.toNanos() && !Thread.interrupted(); number++) {
            request.accept(number);
            long now = System.nanoTime();
            latencies.recordValue(Math.max(0, now - due));
            due = now;
        }
        return latencies;
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
