package io.dotcompute.translate.internal.ir;

import io.dotcompute.kernel.internal.ElementType;
import java.util.Locale;

/** The type of a value. As on the JVM, the small integer types and Java's booleans are ints; BOOL is a test's result. */
public enum Type {
    VOID,
    BOOL,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    POINTER,
    /** Four ints or floats, which live only until their lanes are taken. */
    VECTOR;

    public static Type of(ElementType element) {
        return switch (element) {
            case LONG -> LONG;
            case FLOAT, HALF, BFLOAT16 -> FLOAT;
            case DOUBLE -> DOUBLE;
            default -> INT;
        };
    }

    public boolean isIntegral() {
        return this == INT || this == LONG;
    }

    public boolean isFloating() {
        return this == FLOAT || this == DOUBLE;
    }

    public int bits() {
        return this == LONG || this == DOUBLE ? 64 : 32;
    }

    public long min() {
        return this == LONG ? Long.MIN_VALUE : Integer.MIN_VALUE;
    }

    public long max() {
        return this == LONG ? Long.MAX_VALUE : Integer.MAX_VALUE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
