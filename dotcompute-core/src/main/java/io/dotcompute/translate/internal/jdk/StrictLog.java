package io.dotcompute.translate.internal.jdk;

/**
 * {@code StrictMath.log}, on which {@code Random.nextGaussian} depends. Its specification fixes the method: these
 * coefficients, these thresholds and this order of operations.
 */
public final class StrictLog {
    private static final double LN2_HIGH = 0x1.62e42feep-1;
    private static final double LN2_LOW = 0x1.a39ef35793c76p-33;

    private StrictLog() {}

    static double log(double value) {
        if (!(value > 0 && value < Double.POSITIVE_INFINITY)) {
            return value == 0 ? Double.NEGATIVE_INFINITY : value < 0 ? Double.NaN : value;
        }
        boolean isSubnormal = value < Double.MIN_NORMAL;
        long bits = Double.doubleToRawLongBits(isSubnormal ? value * 0x1p54 : value);
        int leading = (int) (bits >> 32) & 0xFFFFF;

        // The value is 2^exponent (1 + offset), with 1 + offset between sqrt(1/2) and sqrt(2).
        int shift = (int) (bits >> 52) - (leading < 0x6A09C ? 1023 : 1022);
        double offset = Double.longBitsToDouble(bits - ((long) shift << 52)) - 1;
        int exponent = shift - (isSubnormal ? 54 : 0);
        double high = exponent * LN2_HIGH;
        double low = exponent * LN2_LOW;

        if (offset == 0) {
            return high + low;
        }
        if (leading == 0 || leading >= 0xFFFFE) {
            return high - ((offset * offset * (0.5 - offset * (1.0 / 3)) - low) - offset);
        }
        double ratio = offset / (2 + offset);
        double series = series(ratio * ratio);
        double halfSquare = 0.5 * offset * offset;
        double shortfall = leading >= 0x6147A && leading <= 0x6B851
                ? halfSquare - (ratio * (halfSquare + series) + low)
                : ratio * (offset - series) - low;
        return high - (shortfall - offset);
    }

    private static double series(double square) {
        double fourth = square * square;
        double even = (0x1.39a09d078c69fp-3 * fourth + 0x1.c71c51d8e78afp-3) * fourth + 0x1.999999997fa04p-2;
        double odd = ((0x1.2f112df3e5244p-3 * fourth + 0x1.7466496cb03dep-3) * fourth + 0x1.2492494229359p-2) * fourth
                + 0x1.5555555555593p-1;
        return square * odd + fourth * even;
    }
}
