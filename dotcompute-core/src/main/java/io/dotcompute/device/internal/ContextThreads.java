package io.dotcompute.device.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The threads of one context. They are daemons, and start when first needed. */
final class ContextThreads {
    private static final Logger LOG = LoggerFactory.getLogger(ContextThreads.class);
    private static final int COMPLETERS = 4;

    /** Extra threads replace those that are blocked in a callback that joins another future. */
    private static final int MAX_COMPLETERS = 64;

    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "dotcompute-housekeeper");
        thread.setDaemon(true);
        return thread;
    });
    private final ForkJoinPool completers;

    ContextThreads() {
        timer.setRemoveOnCancelPolicy(true);
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        ForkJoinPool.ForkJoinWorkerThreadFactory factory = pool -> {
            ForkJoinWorkerThread thread = ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool);
            thread.setName("dotcompute-completer");
            thread.setContextClassLoader(loader);
            return thread;
        };
        completers = new ForkJoinPool(
                COMPLETERS, factory, null, true, 0, MAX_COMPLETERS, 1, pool -> true, 1, TimeUnit.MINUTES);
    }

    void complete(Runnable task) {
        try {
            completers.execute(task);
        } catch (RejectedExecutionException closed) {
            task.run();
        }
    }

    Future<?> schedule(Runnable task, long delayNanos, boolean repeat) {
        Runnable logged = () -> {
            try {
                task.run();
            } catch (RuntimeException e) {
                LOG.warn("A background task failed", e);
            }
        };
        try {
            return repeat
                    ? timer.scheduleWithFixedDelay(logged, delayNanos, delayNanos, TimeUnit.NANOSECONDS)
                    : timer.schedule(logged, delayNanos, TimeUnit.NANOSECONDS);
        } catch (RejectedExecutionException closed) {
            return CompletableFuture.failedFuture(closed);
        }
    }

    /** Time-outs that are already set still fire. */
    void close() {
        timer.shutdown();
        completers.shutdown();
    }
}
