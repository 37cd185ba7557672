package io.dotcompute.device.internal;

import java.util.concurrent.TimeUnit;

/**
 * What ends a lease, from the most to the least certain. Strict order among waiters would stall a pool whenever the
 * first waits for a lease whose holder stands behind it, so the less certain that lease's end, the sooner others pass.
 */
public enum LeaseLifetime {
    /** The end of a launch or a transfer. Only a queue that the application holds can delay it. */
    COMMAND,

    /** The end of a scope, whose own requests never stand in line, though its body may make others. */
    SCOPE,

    /** The application, which may need any number of other leases first. */
    APPLICATION;

    private static final long LONGEST_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** How long a request of this tenure stays behind a waiter that needs leases of another to end. */
    long patienceBehind(LeaseLifetime awaited, long timeoutNanos) {
        if (awaited == COMMAND) {
            return timeoutNanos / 2;
        }
        // What ends by itself delays the waiter only once, whereas a stream of lasting leases could starve it.
        return awaited == APPLICATION && this != APPLICATION ? 0 : briefPatience(timeoutNanos);
    }

    static long briefPatience(long timeoutNanos) {
        return Math.min(LONGEST_PATIENCE_NANOS, timeoutNanos / 4);
    }
}
