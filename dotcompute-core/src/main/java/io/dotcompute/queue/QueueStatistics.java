package io.dotcompute.queue;

/** The figures of a {@link StreamPool} at one moment. Immutable. Only DotCompute implements this interface. */
public interface QueueStatistics {
    /** Leased, or still running a borrower's commands. */
    int activeQueues();

    /** Idle. */
    int pooledQueues();

    int minQueues();

    int maxQueues();

    long totalQueuesCreated();

    /** How often a queue came back and was kept. */
    long queueRecycles();

    /** Requests that were served with an idle queue. */
    long poolHits();

    /** Requests for which a queue had to be created. */
    long poolMisses();

    /** From 0 to 1, and 0 before the first request. */
    double poolHitRate();

    /** Requests that are waiting. */
    int pendingAcquires();

    /** Requests that were refused as overload. */
    long timeouts();

    /** The total time that requests have waited. */
    long waitNanos();
}
