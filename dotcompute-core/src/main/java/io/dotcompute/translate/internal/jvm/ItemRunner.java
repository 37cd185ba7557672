package io.dotcompute.translate.internal.jvm;

import io.dotcompute.kernel.internal.CurrentItem;
import org.jspecify.annotations.Nullable;

/** Runs consecutive items of a kernel's own code. */
interface ItemRunner {
    /** Maps the exception that an item threw to the one that the caller should see. */
    interface Failures {
        Throwable explain(Throwable thrown, int x, int y, int z);
    }

    /**
     * Runs items {@code from} (inclusive) to {@code to} (exclusive) of one row.
     *
     * @param subject a lambda, or the arguments of a method
     */
    void run(
            Object subject,
            int dimensions,
            int from,
            int to,
            int y,
            int z,
            @Nullable CurrentItem item,
            Failures failures);
}
