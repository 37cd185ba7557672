package io.dotcompute.translate.internal.jdk;

/** The JDK's own code for these divides, or reads closed fields. */
final class MathModel {
    private MathModel() {}

    static long multiplyExact(long x, long y) {
        if (Math.multiplyHigh(x, y) != (x * y) >> 63) {
            throw new ArithmeticException("long overflow");
        }
        return x * y;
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
