package io.dotcompute.event;

import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeTimeoutException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * The progress of one command. It needs no closing: the driver's event is released when the command ends. Safe from
 * many threads. Only DotCompute implements this interface.
 *
 * <p>The four timestamps are nanoseconds on the device's clock. They exist once a command of a profiling queue is
 * complete, and otherwise throw {@link IllegalStateException}.
 */
public interface Event {
    String name();

    EventStatus status();

    /**
     * Waits for the command to end. A time-out or an interrupt does not stop it.
     *
     * @throws ComputeTimeoutException if it has not ended in time
     * @throws ComputeException if it failed, or the thread was interrupted, whose flag then stays set
     */
    void await(Duration timeout);

    /**
     * A new future for the command's end, completed by one of the context's completer threads unless the command has
     * already ended. Cancelling it does not stop the command.
     */
    CompletableFuture<Void> future();

    /** When the command was put in its queue. */
    long queuedNanos();

    /** When the command was handed to the device. */
    long submittedNanos();

    /** When the command began to run. */
    long startedNanos();

    /** When the command ended. */
    long endedNanos();
}
