package io.dotcompute.event.internal;

import io.dotcompute.device.internal.Session;
import java.util.concurrent.Executor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Blocks in the driver's own wait in a caller's stead, and then wakes the caller. It only saves polls: the caller still
 * keeps its time-out and asks for the outcome, so nothing depends on that wait ever returning.
 */
final class Waker implements Runnable {
    static final int MOST_THREADS = 4;

    private static final Executor THREADS = new ThreadPoolExecutor(
            0,
            MOST_THREADS,
            2,
            TimeUnit.SECONDS,
            new SynchronousQueue<>(),
            Waker::newThread,
            (refused, allBusy) -> ((Waker) refused).pending = false);

    private final DeviceEvent event;
    private final Thread caller = Thread.currentThread();
    private volatile boolean pending = true;

    private Waker(DeviceEvent event) {
        this.event = event;
    }

    static Waker start(DeviceEvent event) {
        Waker waker = new Waker(event);
        THREADS.execute(waker);
        return waker;
    }

    private static Thread newThread(Runnable task) {
        Thread thread = new Thread(task, "dotcompute-waker");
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
            if (event.session().tryHold()) {
                awaitAndDropSession(event.session());
            }
        } finally {
            pending = false;
            LockSupport.unpark(caller);
        }
    }

    private void awaitAndDropSession(Session session) {
        try {
            if (event.tryHold()) {
                try {
                    Session.quietly(() -> session.driver().awaitEnd(event.handle()));
                } finally {
                    event.drop();
                }
            }
        } finally {
            session.drop();
        }
    }
}
