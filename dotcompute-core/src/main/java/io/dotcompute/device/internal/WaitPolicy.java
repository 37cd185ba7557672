package io.dotcompute.device.internal;

/**
 * Decides which of a pool's waiting requests are served when there may be room.
 *
 * @param <R> what a borrower asks for
 */
public interface WaitPolicy<R> {
    /** Serves requests in order, and stops at the first that does not fit. */
    static <R> WaitPolicy<R> fifo() {
        return waiters -> {
            while (waiters.next()) {
                if (!waiters.tryServe()) {
                    return;
                }
            }
        };
    }

    /** Called under the pool's lock, and only if some request is waiting. */
    void serve(Cursor<R> waiters);

    /** How often a blocked thread calls {@link #serve} again. A policy needs this if its decisions change with time. */
    default long recheckNanos() {
        return Long.MAX_VALUE;
    }

    /** Iterates over the waiting requests, from the head of the queue. It starts before the first. */
    interface Cursor<R> {
        /** Moves to the next request, or returns false if there is none. */
        boolean next();

        R request();

        /** Whether the request was allowed to go ahead of those that were waiting. */
        boolean isUrgent();

        long waitedNanos();

        /** The number of requests that are still waiting. */
        int size();

        /** Returns false if the request does not fit. Otherwise it is granted, or failed if the pool is closed or lost. */
        boolean tryServe();

        /** Ends the request's wait with an exception. */
        void fail(RuntimeException failure);
    }
}
