package io.dotcompute.device.internal;

import io.dotcompute.error.internal.Throwables;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Work that its caller does with as many workers as come in time. None works on after {@link #run} has ended. */
public abstract class ParallelTask {
    private static final int ENDED = Integer.MIN_VALUE;

    private final WorkerPool workers;
    private final Thread caller = Thread.currentThread();
    private final AtomicInteger working = new AtomicInteger();
    private final AtomicInteger openSlots = new AtomicInteger();
    private final AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    private boolean submitted;
    private volatile boolean interrupted;

    protected ParallelTask(WorkerPool workers) {
        this.workers = workers;
    }

    /** Claims and does pieces until there is none, or the task {@link #hasFailed()}. */
    protected abstract void work(boolean isCaller);

    protected final boolean hasFailed() {
        return failure.get() != null;
    }

    protected final boolean isCallerInterrupted() {
        return interrupted || caller.isInterrupted();
    }

    /** Asks for so many workers. Only the caller does, at most once, and then it must reach {@link #run}. */
    public final void requestWorkers(long count) {
        openSlots.set((int) Math.min(count, WorkerPool.count()));
        if (openSlots() > 0) {
            submitted = true;
            workers.submit(this);
        }
    }

    final int openSlots() {
        return openSlots.get();
    }

    final boolean claimSlot() {
        return openSlots() > 0 && openSlots.getAndDecrement() > 0;
    }

    final void help() {
        if (working.getAndUpdate(count -> count < 0 ? count : count + 1) < 0) {
            return;
        }
        try {
            work(false);
        } catch (Throwable e) {
            failure.compareAndSet(null, e);
        } finally {
            if (working.decrementAndGet() == ENDED) {
                LockSupport.unpark(caller);
            }
        }
    }

    /** Does the task, and throws the first exception of any thread. */
    public final void run() {
        try {
            work(true);
        } catch (Throwable e) {
            failure.compareAndSet(null, e);
        } finally {
            if (submitted) {
                workers.withdraw(this);
            }
            awaitWorkers();
        }
        Throwable first = failure.get();
        if (first != null) {
            // A kernel may throw a checked exception: Kotlin declares none.
            throw Throwables.rethrow(first);
        }
    }

    /** Outlasts an interrupt: a worker may be writing to the caller's arrays. */
    private void awaitWorkers() {
        if (working.addAndGet(ENDED) == ENDED) {
            return;
        }
        long start = System.nanoTime();
        while (working.get() != ENDED) {
            if (System.nanoTime() - start < WorkerPool.SPIN_NANOS) {
                WorkerPool.yieldCore();
            } else {
                if (Thread.interrupted()) {
                    interrupted = true;
                }
                LockSupport.park(this);
            }
        }
        if (interrupted) {
            caller.interrupt();
        }
    }
}
