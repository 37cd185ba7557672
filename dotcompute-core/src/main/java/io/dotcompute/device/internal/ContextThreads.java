package io.dotcompute.device.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The threads of one context. They are daemons, and start when first needed. */
final class ContextThreads {
    private static final Logger LOG = LoggerFactory.getLogger(ContextThreads.class);

    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "dotcompute-housekeeper");
        thread.setDaemon(true);
        return thread;
    });
    private final Completers completers = new Completers((task, delayNanos) -> {
        Future<?> unused = schedule(task, delayNanos, false);
    });

    ContextThreads() {
        timer.setRemoveOnCancelPolicy(true);
    }

    Executor completer() {
        return completers;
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
        completers.close();
    }
}
