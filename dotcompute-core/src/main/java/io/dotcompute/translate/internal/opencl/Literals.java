package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.ir.Type;

/** Constants in C, exact and the same in every locale. */
final class Literals {
    private Literals() {}

    static Expression of(Type type, long bits) {
        String text = switch (type) {
            case BOOL -> Boolean.toString(bits != 0);
            case INT -> bits == Integer.MIN_VALUE ? "INT_MIN" : Long.toString(bits);
            case LONG -> bits == Long.MIN_VALUE ? "LONG_MIN" : bits + "L";
            case FLOAT -> {
                float value = Float.intBitsToFloat((int) bits);
                yield Float.isFinite(value) ? value + "f" : "as_float(0x" + Integer.toHexString((int) bits) + "U)";
            }
            default -> {
                double value = Double.longBitsToDouble(bits);
                yield Double.isFinite(value) ? Double.toString(value) : "as_double(0x" + Long.toHexString(bits) + "UL)";
            }
        };
        return new Expression(text, text.startsWith("-") ? Expression.Level.PREFIX : Expression.Level.ATOM);
    }
}
