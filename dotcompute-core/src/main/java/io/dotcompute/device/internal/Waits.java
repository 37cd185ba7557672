package io.dotcompute.device.internal;

import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeTimeoutException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Helpers for timed and interruptible waits. */
public final class Waits {
    /** Decades, yet safe to add to {@link System#nanoTime()}. */
    static final long LONGEST_NANOS = Long.MAX_VALUE / 4;

    private Waits() {}

    public static long nanos(Duration duration) {
        return Math.min(TimeUnit.NANOSECONDS.convert(duration), LONGEST_NANOS);
    }

    public static String describe(long nanos) {
        return TimeUnit.NANOSECONDS.toMillis(nanos) + " ms";
    }

    public static ComputeTimeoutException overran(String name, long timeoutNanos) {
        return new ComputeTimeoutException(
                name + " did not end within the kernel time-out of " + describe(timeoutNanos));
    }

    /** Sets the thread's interrupt flag again, and returns the exception to throw. */
    public static ComputeException interrupted(String waitingFor) {
        Thread.currentThread().interrupt();
        return interruption(waitingFor);
    }

    /** The same exception, made on any thread. */
    public static ComputeException interruption(String waitingFor) {
        return new ComputeException("Interrupted while waiting for " + waitingFor, new InterruptedException());
    }
}
