package io.dotcompute.language;

import java.util.Random;

/** Awkward numbers of each type, then random ones. The items of a launch of {@link #PAIRS} get every pair. */
final class Edges {
    static final int COUNT = 56;
    static final int PAIRS = COUNT * COUNT;

    private static final int[] INTS = new int[COUNT];
    private static final long[] LONGS = new long[COUNT];
    private static final float[] FLOATS = new float[COUNT];
    private static final double[] DOUBLES = new double[COUNT];

    static {
        int[] ints = {
            0,
            1,
            -1,
            2,
            -2,
            3,
            7,
            -7,
            31,
            32,
            33,
            -32,
            63,
            64,
            65,
            127,
            128,
            -128,
            -129,
            255,
            256,
            32_767,
            32_768,
            65_535,
            65_536,
            46_341,
            16_777_217,
            1 << 30,
            Integer.MAX_VALUE,
            Integer.MAX_VALUE - 1,
            Integer.MIN_VALUE,
            Integer.MIN_VALUE + 1
        };
        long[] longs = {
            1L << 31,
            1L << 32,
            (1L << 32) + 1,
            -(1L << 32),
            (1L << 53) + 1,
            (1L << 60) + (1L << 36) + 1,
            3_037_000_500L,
            Long.MAX_VALUE,
            Long.MAX_VALUE - 1,
            Long.MIN_VALUE,
            Long.MIN_VALUE + 1
        };
        double[] reals = {
            0,
            -0.0,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            1,
            -1,
            2,
            -2,
            3,
            10,
            0.1,
            0.5,
            -0.5,
            1.5,
            2.5,
            -2.5,
            -0.3,
            255.9,
            1000,
            0x1p23 + 1,
            0x1p31,
            -0x1p31,
            0x1p32,
            0x1p63,
            -0x1p63,
            1e30,
            -1e-30,
            Math.PI,
            Float.MAX_VALUE,
            -Float.MAX_VALUE,
            Float.MIN_VALUE,
            -Float.MIN_VALUE,
            Float.MIN_NORMAL,
            3e-39,
            0.49999997f
        };
        double[] wide = {
            Double.MAX_VALUE,
            -Double.MAX_VALUE,
            Double.MIN_VALUE,
            -3 * Double.MIN_VALUE,
            Double.MIN_NORMAL,
            0.49999999999999994,
            0x1p52 + 1,
            0x1p31 - 0.5,
            1e300,
            1e-300
        };
        Random random = new Random(17);
        for (int i = 0; i < COUNT; i++) {
            INTS[i] = i < ints.length ? ints[i] : random.nextInt() >> random.nextInt(20);
            LONGS[i] = i < ints.length
                    ? ints[i]
                    : i - ints.length < longs.length ? longs[i - ints.length] : random.nextLong() >> random.nextInt(30);
            double any = Math.scalb(random.nextGaussian(), random.nextInt(24) - 12);
            FLOATS[i] = (float) (i < reals.length ? reals[i] : any);
            DOUBLES[i] = i < reals.length ? reals[i] : i - reals.length < wide.length ? wide[i - reals.length] : any;
        }
    }

    private Edges() {}

    static int int1(int item) {
        return INTS[item % COUNT];
    }

    static int int2(int item) {
        return INTS[item / COUNT];
    }

    static long long1(int item) {
        return LONGS[item % COUNT];
    }

    static long long2(int item) {
        return LONGS[item / COUNT];
    }

    static float float1(int item) {
        return FLOATS[item % COUNT];
    }

    static float float2(int item) {
        return FLOATS[item / COUNT];
    }

    static double double1(int item) {
        return DOUBLES[item % COUNT];
    }

    static double double2(int item) {
        return DOUBLES[item / COUNT];
    }

    static int bit(boolean test) {
        return test ? 1 : 0;
    }
}
