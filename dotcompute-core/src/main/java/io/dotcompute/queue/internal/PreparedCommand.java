package io.dotcompute.queue.internal;

import io.dotcompute.event.CommandKind;
import org.jspecify.annotations.Nullable;

/**
 * One command, checked and with its buffers retained, that can be given to any queue. A marker or barrier has no kind.
 */
record PreparedCommand(String name, @Nullable CommandKind kind, long bytes, Enqueue enqueue) {
    /** The driver's call. */
    interface Enqueue {
        long run(long queue, long @Nullable [] waits, boolean signal);
    }
}
