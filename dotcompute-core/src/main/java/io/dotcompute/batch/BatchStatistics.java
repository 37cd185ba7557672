package io.dotcompute.batch;

/**
 * The batches of one kernel or {@link Batcher} so far, as they were at one moment. A request that could have been batched,
 * but had no need to queue, counts as a batch of one. Only DotCompute implements this interface.
 */
public interface BatchStatistics {
    /** Past 512 names, the rest count as {@code (other)}. */
    String name();

    long batches();

    /** The requests that those batches carried. */
    long requests();

    /** The most requests in one batch. */
    long largestBatch();

    /** The time that those requests spent queued, added up. */
    long waitNanos();

    /** The requests that are queued now. */
    long waiting();

    /** The requests that were refused as overload. */
    long refused();
}
