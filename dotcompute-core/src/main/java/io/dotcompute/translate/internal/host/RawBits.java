package io.dotcompute.translate.internal.host;

import io.dotcompute.kernel.internal.ElementType;

/** Boxed primitives as raw bits, sign-extended as the JVM would. */
public final class RawBits {
    private RawBits() {}

    public static long of(Object boxed) {
        if (boxed instanceof Float value) {
            return Float.floatToRawIntBits(value);
        }
        if (boxed instanceof Double value) {
            return Double.doubleToRawLongBits(value);
        }
        if (boxed instanceof Boolean value) {
            return value ? 1 : 0;
        }
        if (boxed instanceof Character value) {
            return value;
        }
        return ((Number) boxed).longValue();
    }

    public static Object box(ElementType type, long bits) {
        return switch (type) {
            case BOOLEAN -> bits != 0;
            case BYTE -> (byte) bits;
            case CHAR -> (char) bits;
            case SHORT -> (short) bits;
            case INT -> (int) bits;
            case LONG -> bits;
            case FLOAT, HALF, BFLOAT16 -> Float.intBitsToFloat((int) bits);
            case DOUBLE -> Double.longBitsToDouble(bits);
        };
    }
}
