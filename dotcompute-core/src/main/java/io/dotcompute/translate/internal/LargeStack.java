package io.dotcompute.translate.internal;

import io.dotcompute.error.internal.Throwables;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Runs a compiler on a thread of its own. Compilers recurse as deep as the code is long, and a driver's that overflows
 * its caller's stack kills the process.
 */
public final class LargeStack {
    /** Address space: only the pages that are used take memory. */
    private static final long BYTES = 256L << 20;

    private static final Executor NEW_THREAD = task -> {
        Thread thread = new Thread(null, task, "dotcompute-compiler", BYTES, false);
        thread.setDaemon(true);
        thread.start();
    };

    private LargeStack() {}

    /** Like the work itself, the wait cannot be interrupted. */
    public static <T> T call(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, NEW_THREAD).join();
        } catch (CompletionException wrapper) {
            Throwable failure = wrapper.getCause() == null ? wrapper : wrapper.getCause();
            failure.setStackTrace(Stream.of(failure, new Throwable())
                    .flatMap(part -> Arrays.stream(part.getStackTrace()))
                    .toArray(StackTraceElement[]::new));
            throw Throwables.rethrow(failure);
        }
    }
}
