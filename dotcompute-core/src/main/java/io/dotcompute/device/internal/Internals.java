package io.dotcompute.device.internal;

import org.jspecify.annotations.Nullable;

/** Finds the implementation behind a public interface. */
public final class Internals {
    private Internals() {}

    public static <T> T unwrap(@Nullable Object value, Class<T> implementation, String what) {
        if (implementation.isInstance(value)) {
            return implementation.cast(value);
        }
        throw new IllegalArgumentException("Expected a " + what + " that DotCompute made, but got "
                + (value == null ? "null" : value.getClass().getName()));
    }
}
