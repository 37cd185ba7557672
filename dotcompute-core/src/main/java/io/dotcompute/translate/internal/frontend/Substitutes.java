package io.dotcompute.translate.internal.frontend;

/**
 * Replacements for JDK methods of the same name and type, whose own code builds messages or divides. They are only ever
 * inlined.
 */
final class Substitutes {
    private Substitutes() {}

    static int clamp(long value, int min, int max) {
        return (int) clamp(value, (long) min, (long) max);
    }

    static long clamp(long value, long min, long max) {
        if (min > max) {
            throw new IllegalArgumentException("min > max");
        }
        return Math.min(max, Math.max(value, min));
    }

    static float clamp(float value, float min, float max) {
        if (Float.isNaN(min) || Float.isNaN(max) || Float.compare(min, max) > 0) {
            throw new IllegalArgumentException("min > max, or one is NaN");
        }
        return Math.min(max, Math.max(value, min));
    }

    static double clamp(double value, double min, double max) {
        if (Double.isNaN(min) || Double.isNaN(max) || Double.compare(min, max) > 0) {
            throw new IllegalArgumentException("min > max, or one is NaN");
        }
        return Math.min(max, Math.max(value, min));
    }

    static long multiplyExact(long x, long y) {
        if (Math.multiplyHigh(x, y) != (x * y) >> 63) {
            throw new ArithmeticException("long overflow");
        }
        return x * y;
    }

    static void rangeCheck(int length, int from, int to) {
        if (from > to) {
            throw new IllegalArgumentException("fromIndex > toIndex");
        }
        if (from < 0 || to > length) {
            throw new ArrayIndexOutOfBoundsException("The range is not inside the array");
        }
    }

    // Multiply by the small factor first, so that only the last significant multiplication can round.
    static double scalb(double value, int exponent) {
        int left = Math.max(-2200, Math.min(2200, exponent));
        double result = value * Double.longBitsToDouble((left % 512 + 1023L) << 52);
        for (int steps = Math.abs(left / 512); steps > 0; steps--) {
            result *= left > 0 ? 0x1p512 : 0x1p-512;
        }
        return result;
    }

    static float scalb(float value, int exponent) {
        return (float) scalb((double) value, Math.max(-400, Math.min(400, exponent)));
    }
}
