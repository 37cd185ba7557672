package io.dotcompute.event.internal;

import io.dotcompute.device.internal.Session;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Blocks in the driver's own wait in a caller's stead, and then wakes the caller. It only saves polls: the caller still
 * keeps its time-out and asks for the outcome. If that wait never returns, it keeps this thread, the event and the driver's
 * context, which must not be released under it.
 */
final class BlockingWaiter implements Runnable {
    static final int MOST_THREADS = 4;

    private static final Executor THREADS = new ThreadPoolExecutor(
            0,
            MOST_THREADS,
            2,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            BlockingWaiter::newThread,
            (refused, allBusy) -> ((BlockingWaiter) refused).pending = false);

    private final DeviceEvent event;
    private final Thread caller = Thread.currentThread();
    private volatile boolean pending = true;

    private BlockingWaiter(DeviceEvent event) {
        this.event = event;
    }

    static BlockingWaiter start(DeviceEvent event) {
        BlockingWaiter waiter = new BlockingWaiter(event);
        THREADS.execute(waiter);
        return waiter;
    }

    private static Thread newThread(Runnable task) {
        // It outlives the request that starts it, so it takes none of that thread's state.
        Thread thread = new Thread(null, task, "dotcompute-waker", 0, false);
        thread.setContextClassLoader(null);
        thread.setDaemon(true);
        return thread;
    }

    /** Whether it has yet to unpark the caller. */
    boolean isPending() {
        return pending;
    }

    @Override
    public void run() {
        try {
            if (event.session().tryRetain()) {
                awaitAndDropSession(event.session());
            }
        } finally {
            pending = false;
            LockSupport.unpark(caller);
        }
    }

    private void awaitAndDropSession(Session session) {
        try {
            if (event.tryRetain()) {
                try {
                    Session.quietly(() -> session.driver().awaitEnd(event.handle()));
                } finally {
                    event.release();
                }
            }
        } finally {
            session.release();
        }
    }
}
