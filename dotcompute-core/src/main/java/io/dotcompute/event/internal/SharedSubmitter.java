package io.dotcompute.event.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DaemonThreads;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.error.internal.Throwables;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * One thread that talks to a GPU's driver for many. NVIDIA's driver takes a lock in every call, and threads that take
 * turns in it finish a third as many launches as one thread does. So while several use the device, further ones hand
 * their commands to this thread, and park until it has seen them end.
 */
public final class SharedSubmitter {
    /** After this, a caller polls for itself, since it then does so rarely. */
    private static final long LONGEST_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    /** Waking the thread costs as much as several launches, so it looks out for the next job this long. */
    private static final long LINGER_NANOS = TimeUnit.MICROSECONDS.toNanos(100);

    private static final AtomicInteger ENQUEUING = new AtomicInteger();

    private final Queue<Job> jobs = new ConcurrentLinkedQueue<>();
    /** Callers to wake. That takes as long as a launch, so a busy submitter leaves it to callers that are about to park. */
    private final Queue<Thread> finished = new ConcurrentLinkedQueue<>();

    private final AtomicBoolean running = new AtomicBoolean();
    private final Executor thread = DaemonThreads.pool("dotcompute-submitter", 1, Integer.MAX_VALUE);

    private static final class Job {
        final Supplier<DeviceEvent> submit;
        final Thread caller = Thread.currentThread();
        final AtomicBoolean claimed = new AtomicBoolean();
        final CompletableFuture<DeviceEvent> event = new CompletableFuture<>();

        /** Set by the submitter when the commands have ended, or by the caller when it stops waiting. */
        volatile boolean over;

        Job(Supplier<DeviceEvent> submit) {
            this.submit = submit;
        }

        void runOnce() {
            if (claimed.compareAndSet(false, true)) {
                try {
                    event.complete(submit.get());
                } catch (RuntimeException | Error e) {
                    event.completeExceptionally(e);
                }
            }
        }
    }

    private SharedSubmitter() {}

    public static boolean isWanted(DeviceContext context) {
        return context.device().type() == DeviceType.GPU && PollBackoff.isFull(ENQUEUING.get());
    }

    /** Counts the callers that are in the driver themselves. Its lock may hold them up so long that none has to wait. */
    public static void countEnqueuing(int change) {
        ENQUEUING.addAndGet(change);
    }

    /** Gives the event of the commands that {@code submit} enqueues. It has ended, unless that takes long. */
    public static DeviceEvent submitAndAwait(DeviceContext context, Supplier<DeviceEvent> submit, long timeoutNanos) {
        Job job = new Job(submit);
        long end = System.nanoTime() + Math.min(timeoutNanos, LONGEST_WAIT_NANOS);
        PollBackoff.enter();
        try {
            context.part(SharedSubmitter.class, unused -> new SharedSubmitter()).add(job);
            for (long left = end - System.nanoTime();
                    left > 0 && !job.over && !job.caller.isInterrupted();
                    left = end - System.nanoTime()) {
                LockSupport.parkNanos(left);
            }
            job.over = true;
            job.runOnce();
            // The submitter may be in the driver with the caller's commands, which takes no longer than it would here.
            return job.event.join();
        } catch (CompletionException e) {
            throw Throwables.rethrow(requireNonNull(e.getCause()));
        } finally {
            PollBackoff.leave();
        }
    }

    private void add(Job job) {
        jobs.add(job);
        if (!running.get() && running.compareAndSet(false, true)) {
            thread.execute(this::run);
        }
        wakeOne();
        wakeOne();
    }

    private boolean wakeOne() {
        Thread caller = finished.poll();
        LockSupport.unpark(caller);
        return caller != null;
    }

    private void run() {
        do {
            try {
                serveUntilIdle();
            } finally {
                running.set(false);
            }
        } while (!jobs.isEmpty() && running.compareAndSet(false, true));
    }

    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
    private void serveUntilIdle() {
        Deque<Job> inFlight = new ArrayDeque<>();
        for (long busyAt = System.nanoTime();
                !inFlight.isEmpty() || !finished.isEmpty() || System.nanoTime() - busyAt < LINGER_NANOS; ) {
            Job next = jobs.poll();
            if (next != null) {
                next.runOnce();
                inFlight.add(next);
            }
            Job oldest = inFlight.poll();
            if (oldest != null) {
                if (oldest.over
                        || oldest.event.isCompletedExceptionally()
                        || oldest.event.join().isDone()) {
                    oldest.over = true;
                    finished.add(oldest.caller);
                } else {
                    inFlight.add(oldest);
                }
                busyAt = System.nanoTime();
            }
            if (jobs.isEmpty() && !wakeOne()) {
                Thread.yield();
            }
        }
    }
}
