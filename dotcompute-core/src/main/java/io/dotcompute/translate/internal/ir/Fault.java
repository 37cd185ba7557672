package io.dotcompute.translate.internal.ir;

import java.lang.reflect.Constructor;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A place where an item can raise an exception.
 *
 * @param constructor of the exception, if the kernel throws it itself
 * @param hasItem whether the last input of its node is the item that the exception names, in place of the work item
 */
public record Fault(
        Kind kind,
        Position at,
        @Nullable Constructor<?> constructor,
        @Nullable String text,
        boolean hasItem) {
    public enum Kind {
        /** The checked index is used directly by the access. */
        INDEX,
        /** The checked index is only part of the address, as a row index is. */
        PARTIAL_INDEX,
        DIVISOR,
        NULL_ELEMENT,
        THROWN,
        DIVERGENCE
    }

    public Fault(Kind kind, Position at) {
        this(kind, at, null, null, false);
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
