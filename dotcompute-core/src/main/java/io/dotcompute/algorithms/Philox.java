package io.dotcompute.algorithms;

import io.dotcompute.kernel.FloatMath;
import io.dotcompute.kernel.Int4;

/**
 * Random numbers for kernels and for the host, from the counter-based generator Philox4x32-10. Each is a pure function of
 * a seed and a counter, so items need no state: give every draw a counter of its own, such as
 * {@code (long) item * draws + draw}. Not for secrets.
 *
 * <p>Bits and uniform numbers are the same on every device. Gaussian numbers may differ in their last bits.
 */
public final class Philox {
    private static final int ROUNDS = 10;
    private static final long FIRST_MULTIPLIER = 0xD2511F53L;
    private static final long SECOND_MULTIPLIER = 0xCD9E8D57L;
    private static final int FIRST_KEY_STEP = 0x9E3779B9;
    private static final int SECOND_KEY_STEP = 0xBB67AE85;

    private Philox() {}

    /** 128 random bits, for a counter of 128 bits. The other methods use the stream 0. */
    public static Int4 bits(long seed, long counter, long stream) {
        int x = (int) counter;
        int y = (int) (counter >>> 32);
        int z = (int) stream;
        int w = (int) (stream >>> 32);
        for (int round = 0; round < ROUNDS; round++) {
            long first = FIRST_MULTIPLIER * Integer.toUnsignedLong(x);
            long second = SECOND_MULTIPLIER * Integer.toUnsignedLong(z);
            x = (int) (second >>> 32) ^ y ^ ((int) seed + round * FIRST_KEY_STEP);
            y = (int) second;
            z = (int) (first >>> 32) ^ w ^ ((int) (seed >>> 32) + round * SECOND_KEY_STEP);
            w = (int) first;
        }
        return new Int4(x, y, z, w);
    }

    /** From 0 (inclusive) to 1 (exclusive). */
    public static float uniform(long seed, long counter) {
        return fraction(bits(seed, counter, 0).x());
    }

    /** From 0 (inclusive) to 1 (exclusive). */
    public static double uniformDouble(long seed, long counter) {
        Int4 bits = bits(seed, counter, 0);
        return fraction(bits.x(), bits.y());
    }

    /** With mean 0 and standard deviation 1. */
    public static float gaussian(long seed, long counter) {
        Int4 bits = bits(seed, counter, 0);
        return FloatMath.sqrt(-2 * FloatMath.log(1 - fraction(bits.x())))
                * FloatMath.cos(2 * FloatMath.PI * fraction(bits.z()));
    }

    /** With mean 0 and standard deviation 1. */
    public static double gaussianDouble(long seed, long counter) {
        Int4 bits = bits(seed, counter, 0);
        return Math.sqrt(-2 * Math.log(1 - fraction(bits.x(), bits.y())))
                * Math.cos(2 * Math.PI * fraction(bits.z(), bits.w()));
    }

    private static float fraction(int bits) {
        return (bits >>> 8) * 0x1p-24f;
    }

    private static double fraction(int high, int low) {
        return (((long) high << 32 | Integer.toUnsignedLong(low)) >>> 11) * 0x1p-53;
    }
}
