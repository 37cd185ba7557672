package io.dotcompute.translate.internal.jdk;

import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The check of a range inside newer JDKs, whose callers pass null or a closed constant to choose the exception. */
final class PreconditionsModel {
    private PreconditionsModel() {}

    @ReadsField("AIOOBE_FORMATTER")
    static BiFunction<?, ?, ?> arrayIndex() {
        // It is never called.
        return (kind, numbers) -> kind;
    }

    static int checkFromIndexSize(int from, int size, int length, @Nullable BiFunction<?, ?, ?> formatter) {
        if ((from | size | length) < 0 || size > length - from) {
            String text = "Range [" + from + ", " + from + " + " + size + ") out of bounds for length " + length;
            throw formatter == null ? new IndexOutOfBoundsException(text) : new ArrayIndexOutOfBoundsException(text);
        }
        return from;
    }
}
