package io.dotcompute.translate.internal.analysis;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.ir.Type;

/** The integers from {@code low} to {@code high} that are multiples of {@code stride}. Only zero has stride 0. */
public record Range(long low, long high, long stride) {
    public static final Range EMPTY = new Range(1, 0, 0);

    public static Range of(long low, long high) {
        return of(low, high, 1);
    }

    public static Range of(long low, long high, long stride) {
        return low > high ? EMPTY : new Range(low, high, low == high && low != Long.MIN_VALUE ? Math.abs(low) : stride);
    }

    public static Range exactly(long value) {
        return of(value, value);
    }

    public static Range all(Type type) {
        return type == Type.BOOL ? of(0, 1) : of(type.min(), type.max());
    }

    public static Range all(ElementType element) {
        return switch (element) {
            case BOOLEAN -> of(0, 1);
            case BYTE -> of(Byte.MIN_VALUE, Byte.MAX_VALUE);
            case CHAR -> of(0, Character.MAX_VALUE);
            case SHORT -> of(Short.MIN_VALUE, Short.MAX_VALUE);
            default -> all(Type.of(element));
        };
    }

    public boolean isEmpty() {
        return low > high;
    }

    public boolean isExact() {
        return low == high;
    }

    public boolean contains(long value) {
        return low <= value && value <= high;
    }

    public boolean isWithin(long min, long max) {
        return isEmpty() || (min <= low && high <= max);
    }

    public Range union(Range other) {
        return isEmpty()
                ? other
                : other.isEmpty()
                        ? this
                        : of(Math.min(low, other.low), Math.max(high, other.high), gcd(stride, other.stride));
    }

    public Range clip(long min, long max) {
        long from = Math.max(low, min);
        long to = Math.min(high, max);
        if (from > to || stride <= 1) {
            return of(from, to, stride);
        }
        long rest = Math.floorMod(from, stride);
        return of(rest == 0 ? from : from + (stride - rest), to - Math.floorMod(to, stride), stride);
    }

    public Range without(long value) {
        return isExact() && low == value
                ? EMPTY
                : low == value ? clip(value + 1, high) : high == value ? clip(low, value - 1) : this;
    }

    static long gcd(long a, long b) {
        return b == 0 ? a : gcd(b, a % b);
    }
}
