package io.dotcompute.device.internal;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads that help callers with copies and JVM kernels, one for each further core. They start on demand. Those that
 * are awake find jobs without a lock, since threads that meet at one go to sleep there.
 */
public final class WorkerPool implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    /** Waking a thread costs as much as copying a chunk, so an idle one looks out for the next. Not if cores are few. */
    static final long SPIN_NANOS = CORES > 2 ? TimeUnit.MICROSECONDS.toNanos(200) : 0;

    private final Queue<ParallelTask> open = new ConcurrentLinkedQueue<>();
    private final AtomicInteger awake = new AtomicInteger();
    private final AtomicInteger busy = new AtomicInteger();
    private final ThreadPoolExecutor pool;

    public WorkerPool() {
        int threads = Math.max(1, count());
        pool = new ThreadPoolExecutor(
                threads,
                threads,
                30,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(threads),
                WorkerThread::new,
                new ThreadPoolExecutor.DiscardPolicy());
        pool.allowCoreThreadTimeOut(true);
    }

    public static int count() {
        return CORES - 1;
    }

    public static boolean isWorker(Thread thread) {
        return thread instanceof WorkerThread;
    }

    /** One round of a spin. A thread that was just woken often shares a core with the one that it waits for. */
    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
    static void yieldCore() {
        Thread.yield();
    }

    void submit(ParallelTask task) {
        open.add(task);
        wakeOneFor(task);
    }

    void withdraw(ParallelTask task) {
        open.remove(task);
    }

    private void wakeOneFor(ParallelTask task) {
        if (awake.get() - busy.get() < task.openSlots() && countAwake()) {
            pool.execute(this::runWorker);
        }
    }

    private boolean countAwake() {
        return awake.get() < count() && awake.getAndUpdate(now -> Math.min(count(), now + 1)) < count();
    }

    private void runWorker() {
        do {
            try {
                serveUntilIdle();
            } finally {
                awake.decrementAndGet();
            }
            // Whoever submitted a task meanwhile may have counted on this thread.
        } while (!open.isEmpty() && countAwake());
    }

    private void serveUntilIdle() {
        long idleSince = System.nanoTime();
        while (true) {
            ParallelTask task = open.peek();
            if (task != null) {
                serve(task);
                idleSince = System.nanoTime();
            } else if (System.nanoTime() - idleSince < SPIN_NANOS) {
                yieldCore();
            } else {
                return;
            }
        }
    }

    private void serve(ParallelTask task) {
        if (!task.claimSlot()) {
            withdraw(task);
            return;
        }
        busy.incrementAndGet();
        try {
            // Each wakes two more, so that the caller pays for one.
            wakeOneFor(task);
            wakeOneFor(task);
            task.help();
        } finally {
            busy.decrementAndGet();
        }
    }

    @Override
    public void close() {
        pool.shutdown();
    }

    private static final class WorkerThread extends Thread {
        WorkerThread(Runnable body) {
            super(null, body, "dotcompute-helper", 0, false);
            setDaemon(true);
        }
    }
}
