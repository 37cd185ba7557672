package io.dotcompute.device.internal;

import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.ComputeTimeoutException;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One launch, scope or transfer as its caller sees it: it has a deadline, and another thread can stop it. */
public final class CancellationToken {
    public static final long NO_DEADLINE = Waits.LONGEST_NANOS;

    private static final long STOP_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final String name;
    private final long allowedNanos;
    private final long startedAt;
    private final @Nullable CancellationToken parent;
    private final ReentrantLock writeGate;
    private volatile boolean stopped;
    private @Nullable Runnable undo;

    public CancellationToken(String name, long allowedNanos) {
        this(name, allowedNanos, null);
    }

    private CancellationToken(String name, long allowedNanos, @Nullable CancellationToken parent) {
        this.name = name;
        this.allowedNanos = allowedNanos;
        this.startedAt = allowedNanos == NO_DEADLINE ? 0 : System.nanoTime();
        this.parent = parent;
        this.writeGate = parent == null ? new ReentrantLock() : parent.writeGate;
    }

    /** A part of this operation, which ends when this one does. */
    public CancellationToken part(String name, long allowedNanos) {
        return new CancellationToken(name, allowedNanos, this);
    }

    public String name() {
        return name;
    }

    /** Shortens a time-out to what is left before the deadline. */
    public long remaining(long nanos) {
        long own = allowedNanos == NO_DEADLINE
                ? nanos
                : Math.max(0, Math.min(nanos, allowedNanos - (System.nanoTime() - startedAt)));
        return parent == null ? own : parent.remaining(own);
    }

    /** Whether {@link #check()} would throw. */
    public boolean hasEnded() {
        return stopped || remaining(1) == 0 || (parent != null && parent.hasEnded());
    }

    /** Whether its deadline comes before that of the scope that it is part of. */
    public boolean hasOwnDeadline() {
        return allowedNanos != NO_DEADLINE
                && (parent == null
                        || parent.allowedNanos == NO_DEADLINE
                        || startedAt - parent.startedAt < parent.allowedNanos - allowedNanos);
    }

    /** Throws if the work should not go on. */
    public void check() {
        if (parent != null) {
            parent.check();
        }
        if (stopped) {
            throw new CancellationException(name + " was cancelled");
        }
        if (allowedNanos != NO_DEADLINE && System.nanoTime() - startedAt >= allowedNanos) {
            throw new ComputeTimeoutException(name + " missed its deadline of " + Waits.describe(allowedNanos));
        }
    }

    /** The failure of a wait that {@link #remaining} may have cut short. */
    public RuntimeException translate(RuntimeException failure) {
        if (failure instanceof ComputeOverloadException || failure instanceof ComputeTimeoutException) {
            try {
                check();
            } catch (RuntimeException cause) {
                cause.addSuppressed(failure);
                return cause;
            }
        }
        return failure;
    }

    /** Runs code that writes to the user's arrays, unless the operation was stopped. */
    public void guardWrite(Runnable writes) {
        writeGate.lock();
        try {
            check();
            writes.run();
        } finally {
            writeGate.unlock();
        }
    }

    /** Sets what takes back writes made in place. It may run twice. Call this inside {@link #guardWrite}. */
    public void onStop(Runnable undo) {
        this.undo = undo;
    }

    /** Makes every later {@link #check()} fail, without waiting for writes that are under way. */
    public void abort() {
        stopped = true;
    }

    /**
     * Ends the operation, and says whether it is now sure to write nothing more to the user's arrays. It is not while an
     * item that runs its own bytecode on the JVM, which nothing can stop, outlasts a short wait.
     */
    public boolean stop() {
        abort();
        if (!enterGate()) {
            return false;
        }
        try {
            if (undo != null) {
                undo.run();
            }
            return true;
        } finally {
            writeGate.unlock();
        }
    }

    private boolean enterGate() {
        boolean interrupted = false;
        long end = System.nanoTime() + STOP_NANOS;
        try {
            while (true) {
                try {
                    return writeGate.tryLock(end - System.nanoTime(), TimeUnit.NANOSECONDS);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
