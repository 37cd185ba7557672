package io.dotcompute.kernel.internal;

/** Converts between {@code float} and the bits of a half or a bfloat16. helpers.cl does the same for OpenCL. */
public final class SmallFloats {
    private static final int INFINITY = 0x7f800000;
    private static final int HALF_INFINITY = 0x7c00;
    private static final int HALF_NAN = 0x7e00;
    private static final int HALF_MIN_NORMAL = 0x400;
    /** How many more bits a float's significand has than a half's. */
    private static final int DROPPED_BITS = 13;
    /** The difference of the exponents' biases, at its place in a float. */
    private static final int REBIAS = (127 - 15) << 23;

    private SmallFloats() {}

    public static short toBits(ElementType format, float value) {
        int bits = Float.floatToRawIntBits(value);
        return (short) (format == ElementType.HALF ? halfOf(bits) : bfloat16Of(bits));
    }

    public static float fromBits(ElementType format, short bits) {
        return format == ElementType.HALF ? fromHalf(bits) : Float.intBitsToFloat(bits << 16);
    }

    private static int halfOf(int bits) {
        int sign = (bits >>> 16) & 0x8000;
        int magnitude = bits & Integer.MAX_VALUE;
        if (magnitude > INFINITY) {
            return sign | HALF_NAN;
        }
        if (magnitude < REBIAS + (HALF_MIN_NORMAL << DROPPED_BITS)) {
            // Floats next to 0.5 are as far apart as subnormal halves, so this addition does the rounding.
            return sign | (Float.floatToRawIntBits(Float.intBitsToFloat(magnitude) + 0.5f) & 0xffff);
        }
        return sign | Math.min(roundOff(magnitude - REBIAS, DROPPED_BITS), HALF_INFINITY);
    }

    private static int bfloat16Of(int bits) {
        return (bits & Integer.MAX_VALUE) > INFINITY ? (bits >>> 16) | 0x40 : roundOff(bits, 16);
    }

    /** Drops low bits. A tie goes to the even result. */
    private static int roundOff(int bits, int dropped) {
        return (bits + (1 << (dropped - 1)) - 1 + ((bits >>> dropped) & 1)) >>> dropped;
    }

    private static float fromHalf(short bits) {
        int magnitude = bits & 0x7fff;
        int result = magnitude < HALF_MIN_NORMAL
                ? Float.floatToRawIntBits(magnitude * 0x1p-24f)
                : magnitude >= HALF_INFINITY
                        ? (magnitude << DROPPED_BITS) | INFINITY
                        : (magnitude << DROPPED_BITS) + REBIAS;
        return Float.intBitsToFloat(((bits & 0x8000) << 16) | result);
    }
}
