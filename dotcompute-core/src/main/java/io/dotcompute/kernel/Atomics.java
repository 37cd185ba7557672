package io.dotcompute.kernel;

import io.dotcompute.kernel.internal.ArrayStorage;
import io.dotcompute.kernel.internal.AtomicUpdate;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Updates that many items may make to one element of an array or of local memory. Each returns the element's earlier
 * value, and orders nothing else. Floats and doubles are compared by their bits, and the rounding of their sums depends on the
 * order in which items arrive. Outside a kernel, those on device arrays throw {@link IllegalStateException}.
 */
public final class Atomics {
    private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    private static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);
    private static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);

    private Atomics() {}

    public static int add(int[] array, int index, int value) {
        return update(array, index, value, AtomicUpdate.ADD);
    }

    public static int min(int[] array, int index, int value) {
        return update(array, index, value, AtomicUpdate.MIN);
    }

    public static int max(int[] array, int index, int value) {
        return update(array, index, value, AtomicUpdate.MAX);
    }

    public static int and(int[] array, int index, int value) {
        return update(array, index, value, AtomicUpdate.AND);
    }

    public static int or(int[] array, int index, int value) {
        return update(array, index, value, AtomicUpdate.OR);
    }

    public static int xor(int[] array, int index, int value) {
        return update(array, index, value, AtomicUpdate.XOR);
    }

    public static int exchange(int[] array, int index, int value) {
        return update(array, index, value, AtomicUpdate.EXCHANGE);
    }

    /** Stores the value only if the element is as expected. */
    public static int compareAndExchange(int[] array, int index, int expected, int value) {
        return (int) INTS.compareAndExchange(array, index, expected, value);
    }

    public static int add(IntArray array, long index, int value) {
        return update(array, index, value, AtomicUpdate.ADD);
    }

    public static int min(IntArray array, long index, int value) {
        return update(array, index, value, AtomicUpdate.MIN);
    }

    public static int max(IntArray array, long index, int value) {
        return update(array, index, value, AtomicUpdate.MAX);
    }

    public static int and(IntArray array, long index, int value) {
        return update(array, index, value, AtomicUpdate.AND);
    }

    public static int or(IntArray array, long index, int value) {
        return update(array, index, value, AtomicUpdate.OR);
    }

    public static int xor(IntArray array, long index, int value) {
        return update(array, index, value, AtomicUpdate.XOR);
    }

    public static int exchange(IntArray array, long index, int value) {
        return update(array, index, value, AtomicUpdate.EXCHANGE);
    }

    /** Stores the value only if the element is as expected. */
    public static int compareAndExchange(IntArray array, long index, int expected, int value) {
        return ((ArrayStorage) array).compareAndExchangeInt(index, expected, value);
    }

    public static long add(long[] array, int index, long value) {
        return update(array, index, value, AtomicUpdate.ADD);
    }

    public static long min(long[] array, int index, long value) {
        return update(array, index, value, AtomicUpdate.MIN);
    }

    public static long max(long[] array, int index, long value) {
        return update(array, index, value, AtomicUpdate.MAX);
    }

    public static long and(long[] array, int index, long value) {
        return update(array, index, value, AtomicUpdate.AND);
    }

    public static long or(long[] array, int index, long value) {
        return update(array, index, value, AtomicUpdate.OR);
    }

    public static long xor(long[] array, int index, long value) {
        return update(array, index, value, AtomicUpdate.XOR);
    }

    public static long exchange(long[] array, int index, long value) {
        return update(array, index, value, AtomicUpdate.EXCHANGE);
    }

    /** Stores the value only if the element is as expected. */
    public static long compareAndExchange(long[] array, int index, long expected, long value) {
        return (long) LONGS.compareAndExchange(array, index, expected, value);
    }

    public static long add(LongArray array, long index, long value) {
        return update(array, index, value, AtomicUpdate.ADD);
    }

    public static long min(LongArray array, long index, long value) {
        return update(array, index, value, AtomicUpdate.MIN);
    }

    public static long max(LongArray array, long index, long value) {
        return update(array, index, value, AtomicUpdate.MAX);
    }

    public static long and(LongArray array, long index, long value) {
        return update(array, index, value, AtomicUpdate.AND);
    }

    public static long or(LongArray array, long index, long value) {
        return update(array, index, value, AtomicUpdate.OR);
    }

    public static long xor(LongArray array, long index, long value) {
        return update(array, index, value, AtomicUpdate.XOR);
    }

    public static long exchange(LongArray array, long index, long value) {
        return update(array, index, value, AtomicUpdate.EXCHANGE);
    }

    /** Stores the value only if the element is as expected. */
    public static long compareAndExchange(LongArray array, long index, long expected, long value) {
        return ((ArrayStorage) array).compareAndExchangeLong(index, expected, value);
    }

    public static float add(float[] array, int index, float value) {
        return update(array, index, value, AtomicUpdate.ADD);
    }

    public static float min(float[] array, int index, float value) {
        return update(array, index, value, AtomicUpdate.MIN);
    }

    public static float max(float[] array, int index, float value) {
        return update(array, index, value, AtomicUpdate.MAX);
    }

    public static float exchange(float[] array, int index, float value) {
        return update(array, index, value, AtomicUpdate.EXCHANGE);
    }

    /** Stores the value only if the element is as expected. */
    public static float compareAndExchange(float[] array, int index, float expected, float value) {
        return (float) FLOATS.compareAndExchange(array, index, expected, value);
    }

    public static float add(FloatArray array, long index, float value) {
        return update(array, index, value, AtomicUpdate.ADD);
    }

    public static float min(FloatArray array, long index, float value) {
        return update(array, index, value, AtomicUpdate.MIN);
    }

    public static float max(FloatArray array, long index, float value) {
        return update(array, index, value, AtomicUpdate.MAX);
    }

    public static float exchange(FloatArray array, long index, float value) {
        return update(array, index, value, AtomicUpdate.EXCHANGE);
    }

    /** Stores the value only if the element is as expected. */
    public static float compareAndExchange(FloatArray array, long index, float expected, float value) {
        return Float.intBitsToFloat(((ArrayStorage) array)
                .compareAndExchangeInt(index, Float.floatToRawIntBits(expected), Float.floatToRawIntBits(value)));
    }

    public static double add(double[] array, int index, double value) {
        return update(array, index, value, AtomicUpdate.ADD);
    }

    public static double min(double[] array, int index, double value) {
        return update(array, index, value, AtomicUpdate.MIN);
    }

    public static double max(double[] array, int index, double value) {
        return update(array, index, value, AtomicUpdate.MAX);
    }

    public static double exchange(double[] array, int index, double value) {
        return update(array, index, value, AtomicUpdate.EXCHANGE);
    }

    /** Stores the value only if the element is as expected. */
    public static double compareAndExchange(double[] array, int index, double expected, double value) {
        return (double) DOUBLES.compareAndExchange(array, index, expected, value);
    }

    public static double add(DoubleArray array, long index, double value) {
        return update(array, index, value, AtomicUpdate.ADD);
    }

    public static double min(DoubleArray array, long index, double value) {
        return update(array, index, value, AtomicUpdate.MIN);
    }

    public static double max(DoubleArray array, long index, double value) {
        return update(array, index, value, AtomicUpdate.MAX);
    }

    public static double exchange(DoubleArray array, long index, double value) {
        return update(array, index, value, AtomicUpdate.EXCHANGE);
    }

    /** Stores the value only if the element is as expected. */
    public static double compareAndExchange(DoubleArray array, long index, double expected, double value) {
        return Double.longBitsToDouble(((ArrayStorage) array)
                .compareAndExchangeLong(
                        index, Double.doubleToRawLongBits(expected), Double.doubleToRawLongBits(value)));
    }

    private static int update(int[] array, int index, int value, AtomicUpdate update) {
        int seen = array[index];
        int expected;
        do {
            expected = seen;
            seen = compareAndExchange(array, index, expected, update.apply(expected, value));
        } while (seen != expected);
        return seen;
    }

    private static int update(IntArray array, long index, int value, AtomicUpdate update) {
        int seen = array.get(index);
        int expected;
        do {
            expected = seen;
            seen = compareAndExchange(array, index, expected, update.apply(expected, value));
        } while (seen != expected);
        return seen;
    }

    private static long update(long[] array, int index, long value, AtomicUpdate update) {
        long seen = array[index];
        long expected;
        do {
            expected = seen;
            seen = compareAndExchange(array, index, expected, update.apply(expected, value));
        } while (seen != expected);
        return seen;
    }

    private static long update(LongArray array, long index, long value, AtomicUpdate update) {
        long seen = array.get(index);
        long expected;
        do {
            expected = seen;
            seen = compareAndExchange(array, index, expected, update.apply(expected, value));
        } while (seen != expected);
        return seen;
    }

    private static float update(float[] array, int index, float value, AtomicUpdate update) {
        float seen = array[index];
        float expected;
        do {
            expected = seen;
            seen = compareAndExchange(array, index, expected, update.apply(expected, value));
        } while (Float.floatToRawIntBits(seen) != Float.floatToRawIntBits(expected));
        return seen;
    }

    private static float update(FloatArray array, long index, float value, AtomicUpdate update) {
        float seen = array.get(index);
        float expected;
        do {
            expected = seen;
            seen = compareAndExchange(array, index, expected, update.apply(expected, value));
        } while (Float.floatToRawIntBits(seen) != Float.floatToRawIntBits(expected));
        return seen;
    }

    private static double update(double[] array, int index, double value, AtomicUpdate update) {
        double seen = array[index];
        double expected;
        do {
            expected = seen;
            seen = compareAndExchange(array, index, expected, update.apply(expected, value));
        } while (Double.doubleToRawLongBits(seen) != Double.doubleToRawLongBits(expected));
        return seen;
    }

    private static double update(DoubleArray array, long index, double value, AtomicUpdate update) {
        double seen = array.get(index);
        double expected;
        do {
            expected = seen;
            seen = compareAndExchange(array, index, expected, update.apply(expected, value));
        } while (Double.doubleToRawLongBits(seen) != Double.doubleToRawLongBits(expected));
        return seen;
    }
}
