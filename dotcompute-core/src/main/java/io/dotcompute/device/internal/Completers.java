package io.dotcompute.device.internal;

import io.dotcompute.error.ComputeOverloadException;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads that complete users' futures, and so run their callbacks. A few do all the work until callbacks block
 * them. Spare threads then take over, since those callbacks may wait for a future that is queued behind them.
 */
final class Completers implements Executor {
    private static final String NAME = "dotcompute-completer";
    private static final int USUAL_THREADS = 4;
    private static final int SPARE_THREADS = 256;
    private static final long STALL_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final ObjLongConsumer<Runnable> timer;
    private final AtomicBoolean watching = new AtomicBoolean();
    private volatile boolean stalled;

    private final ThreadPoolExecutor usual =
            new ThreadPoolExecutor(
                    USUAL_THREADS,
                    USUAL_THREADS,
                    1,
                    TimeUnit.MINUTES,
                    new LinkedBlockingQueue<>(),
                    task -> prepare(new Thread(null, task, NAME, 0, false))) {
                @Override
                protected void afterExecute(Runnable task, @Nullable Throwable failure) {
                    if (stalled) {
                        stalled = false;
                    }
                }
            };

    /** A future tells this kind of pool before it blocks, so the pool can refuse to lose its last thread. */
    private final ForkJoinPool spare = new ForkJoinPool(
            SPARE_THREADS,
            this::newSpare,
            null,
            true,
            0,
            SPARE_THREADS,
            1,
            Completers::refuseWait,
            1,
            TimeUnit.SECONDS);

    /** @param timer runs a task after a delay in nanoseconds */
    Completers(ObjLongConsumer<Runnable> timer) {
        this.timer = timer;
        usual.allowCoreThreadTimeOut(true);
    }

    private ForkJoinWorkerThread newSpare(ForkJoinPool pool) {
        return prepare(ForkJoinPool.defaultForkJoinWorkerThreadFactory.newThread(pool));
    }

    private <T extends Thread> T prepare(T thread) {
        thread.setName(NAME);
        thread.setDaemon(true);
        thread.setContextClassLoader(loader);
        return thread;
    }

    private static boolean refuseWait(ForkJoinPool pool) {
        throw new ComputeOverloadException("A callback cannot wait for another future, since " + SPARE_THREADS
                + " callbacks already block the threads that complete futures. Use thenCompose in place of join or"
                + " get, or give the callback an executor, as in thenRunAsync(callback, executor)");
    }

    /** After close, the task runs on the caller. */
    @Override
    public void execute(Runnable task) {
        runOn(stalled ? spare : usual, task);
        watch();
    }

    private static void runOn(Executor threads, Runnable task) {
        try {
            threads.execute(task);
        } catch (RejectedExecutionException closed) {
            task.run();
        }
    }

    private void watch() {
        if (!watching.get() && !usual.getQueue().isEmpty() && watching.compareAndSet(false, true)) {
            Runnable first = usual.getQueue().peek();
            timer.accept(() -> check(first), STALL_NANOS);
        }
    }

    private void check(@Nullable Runnable first) {
        if (first != null && first.equals(usual.getQueue().peek())) {
            stalled = true;
            handOver();
        }
        watching.set(false);
        watch();
    }

    private synchronized void handOver() {
        for (Runnable task; (task = usual.getQueue().poll()) != null; ) {
            runOn(spare, task);
        }
    }

    /** Queued tasks still run. */
    synchronized void close() {
        usual.shutdown();
        handOver();
        spare.shutdown();
    }
}
