package io.dotcompute.fuzz;

import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** What random kernels may use besides their data. */
@SuppressWarnings("MutablePublicArray")
public final class Library {
    public static final int[] EIGHT = {3, -1, 4, 1, -5, 9, 2, 6};
    public static final int[] ELEVEN = {7, 0, Integer.MIN_VALUE, 2, 18, 28, -1, 8, 45, Integer.MAX_VALUE, 5};
    public static final int[] SIXTEEN =
            IntStream.range(0, 16).map(n -> n * n - 20).toArray();
    public static final float[] WEIGHTS = {0.5f, -1.25f, 0f, 1e-40f, 3e38f, 7f, -0f, 0.1f};

    private Library() {}

    public record Pair(int whole, float part, long wide) {
        public Pair plus(Pair other) {
            return new Pair(whole + other.whole, part + other.part, wide ^ other.wide);
        }

        public int sum() {
            return whole + Float.floatToIntBits(part) + Long.hashCode(wide);
        }
    }

    public static int twice(IntUnaryOperator function, int value) {
        return function.applyAsInt(function.applyAsInt(value));
    }

    public static int firstAbove(int[] values, int count, int limit) {
        for (int at = 0; at < count; at++) {
            if (values[at] > limit) {
                return at;
            }
        }
        return -1;
    }
}
