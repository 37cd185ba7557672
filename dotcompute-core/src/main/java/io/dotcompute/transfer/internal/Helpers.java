package io.dotcompute.transfer.internal;

import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The threads that help callers with copies and JVM kernels, one for each further core. They start on demand. */
public final class Helpers implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    /** Waking a thread costs as much as copying a chunk, so an idle one looks out for the next. Not if cores are few. */
    static final long SPIN_NANOS = CORES > 2 ? TimeUnit.MICROSECONDS.toNanos(100) : 0;

    private final ThreadPoolExecutor pool;

    Helpers() {
        int threads = Math.max(1, count());
        // Help is optional, since the caller works too: a request that finds the queue full is dropped.
        pool = new ThreadPoolExecutor(
                threads,
                threads,
                30,
                TimeUnit.SECONDS,
                new SpinningQueue(4 * threads),
                HelperThread::new,
                new ThreadPoolExecutor.DiscardPolicy());
        pool.allowCoreThreadTimeOut(true);
    }

    public static int count() {
        return CORES - 1;
    }

    static boolean isHelper(Thread thread) {
        return thread instanceof HelperThread;
    }

    void offer(Runnable help) {
        pool.execute(help);
    }

    @Override
    public void close() {
        pool.shutdown();
    }

    private static final class HelperThread extends Thread {
        HelperThread(Runnable task) {
            super(null, task, "dotcompute-helper", 0, false);
            setDaemon(true);
        }
    }

    private static final class SpinningQueue extends LinkedBlockingQueue<Runnable> {
        private static final long serialVersionUID = 1L;

        SpinningQueue(int capacity) {
            super(capacity);
        }

        @Override
        public @Nullable Runnable poll(long timeout, TimeUnit unit) throws InterruptedException {
            long start = System.nanoTime();
            do {
                Runnable task = poll();
                if (task != null) {
                    return task;
                }
                Thread.onSpinWait();
            } while (System.nanoTime() - start < Helpers.SPIN_NANOS);
            return super.poll(timeout, unit);
        }
    }
}
