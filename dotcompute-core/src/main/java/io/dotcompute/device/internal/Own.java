package io.dotcompute.device.internal;

import org.jspecify.annotations.Nullable;

/** Finds the implementation behind a public interface. */
public final class Own {
    private Own() {}

    public static <T> T cast(@Nullable Object value, Class<T> implementation, String what) {
        if (implementation.isInstance(value)) {
            return implementation.cast(value);
        }
        throw new IllegalArgumentException("Expected a " + what + " that DotCompute made, but got "
                + (value == null ? "null" : value.getClass().getName()));
    }
}
