package io.dotcompute.transfer.internal;

import org.jspecify.annotations.Nullable;

/** Finds the stream of the scope whose body a thread is running. */
public final class CurrentScope {
    private static final ThreadLocal<@Nullable ScopeStream> STREAMS = new ThreadLocal<>();

    private CurrentScope() {}

    /** Makes this the thread's scope, and gives the one before, which the caller puts back. */
    public static @Nullable ScopeStream swap(@Nullable ScopeStream stream) {
        ScopeStream outer = STREAMS.get();
        STREAMS.set(stream);
        return outer;
    }

    /** Null too inside one of the scope's operations, as in a launch listener that the scope has called. */
    static @Nullable ScopeStream get() {
        ScopeStream stream = STREAMS.get();
        return stream == null || stream.lock.isHeldByCurrentThread() ? null : stream;
    }

    /** Waits for the scope's deferred work, before the thread does work outside the scope. */
    public static @Nullable ScopeStream drain() {
        ScopeStream stream = get();
        if (stream != null) {
            stream.awaitDeferred();
        }
        return stream;
    }
}
