package io.dotcompute.queue;

/**
 * A lease on a pooled queue. The borrower closes it, from any thread; only the first close counts. Only DotCompute
 * implements this interface.
 */
public interface QueueHandle extends AutoCloseable {
    /**
     * The queue, which is valid until this handle is closed.
     *
     * @throws IllegalStateException after close
     */
    CommandQueue queue();

    /** Ends the lease without waiting. The queue returns to the pool once its commands have ended. */
    @Override
    void close();
}
