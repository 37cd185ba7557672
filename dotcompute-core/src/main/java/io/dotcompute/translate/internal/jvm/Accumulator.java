package io.dotcompute.translate.internal.jvm;

import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.CharArray;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.DoubleArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.ShortArray;
import io.dotcompute.kernel.SmallFloatArray;
import io.dotcompute.kernel.internal.ArrayStorage;
import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.analysis.PartialResult;
import io.dotcompute.translate.internal.host.RawBits;
import io.dotcompute.translate.internal.ir.Accumulation;
import io.dotcompute.translate.internal.ir.Type;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * Carries out {@link Op#ACCUMULATE} for one run of items on one thread. Where few elements are shared it keeps partial
 * results, so that the threads do not contend for them.
 */
final class Accumulator {
    /** An update that has no partial result. */
    static final int DIRECT = -1;

    /** Native memory has no atomics narrower than a word. */
    private static final Object[] LOCKS = Stream.generate(Object::new).limit(64).toArray();

    private static final int MAX_TABLE = 1 << 16;
    private static final int LEAST_ITEMS_PER_ELEMENT = 4;

    private final List<PartialResult> partials;
    private final Object[] arrays;

    /** Empty where the array is too long to be worth one. */
    private final long[][] tables;

    /** @param arrays the array of each partial result */
    Accumulator(List<PartialResult> partials, Object[] arrays, long items) {
        this.partials = partials;
        this.arrays = arrays;
        tables = new long[partials.size()][0];
        for (int i = 0; i < tables.length; i++) {
            long length = arrays[i] instanceof DeviceArray array ? array.length() : Array.getLength(arrays[i]);
            if (length <= Math.min(MAX_TABLE, items / LEAST_ITEMS_PER_ELEMENT)) {
                tables[i] = new long[(int) length];
                Arrays.fill(tables[i], partials.get(i).kind().identity());
            }
        }
    }

    /** Generated code passes the kind's parts as constants, so that the JIT compiler folds the choices among them. */
    void accumulate(
            Object array, long index, long value, int partial, AtomicUpdate update, ElementType element, Type operand) {
        if (partial != DIRECT && tables[partial].length > 0) {
            long[] table = tables[partial];
            table[(int) index] = new Accumulation(update, element, operand).combine(table[(int) index], value);
        } else {
            atomically(array, index, value, new Accumulation(update, element, operand));
        }
    }

    /** Applies the partial results. */
    void flush() {
        for (int i = 0; i < tables.length; i++) {
            long[] table = tables[i];
            Accumulation kind = partials.get(i).kind();
            long identity = kind.identity();
            for (int index = 0; index < table.length; index++) {
                if (table[index] != identity) {
                    atomically(arrays[i], index, table[index], kind);
                }
            }
        }
    }

    private static void atomically(Object array, long index, long value, Accumulation kind) {
        if (kind.element().bytes() < Integer.BYTES) {
            long place = index + (array instanceof ArrayStorage slice ? slice.offset() : 0);
            synchronized (LOCKS[(int) place & (LOCKS.length - 1)]) {
                setNarrow(array, index, kind.apply(get(array, index, kind.element()), value), kind.element());
            }
            return;
        }
        long seen = get(array, index, kind.element());
        long expected;
        do {
            expected = seen;
            seen = compareAndExchange(array, index, expected, kind.apply(expected, value), kind.element());
        } while (seen != expected);
    }

    private static long get(Object array, long index, ElementType element) {
        int at = (int) index;
        return switch (element) {
            case BOOLEAN -> ((boolean[]) array)[at] ? 1 : 0;
            case BYTE -> array instanceof byte[] bytes ? bytes[at] : ((ByteArray) array).get(index);
            case CHAR -> array instanceof char[] chars ? chars[at] : ((CharArray) array).get(index);
            case SHORT -> array instanceof short[] shorts ? shorts[at] : ((ShortArray) array).get(index);
            case INT -> array instanceof int[] ints ? ints[at] : ((IntArray) array).get(index);
            case LONG -> array instanceof long[] longs ? longs[at] : ((LongArray) array).get(index);
            case FLOAT ->
                Float.floatToRawIntBits(array instanceof float[] floats ? floats[at] : ((FloatArray) array).get(index));
            case HALF, BFLOAT16 -> Float.floatToRawIntBits(((SmallFloatArray) array).get(index));
            case DOUBLE ->
                Double.doubleToRawLongBits(
                        array instanceof double[] doubles ? doubles[at] : ((DoubleArray) array).get(index));
        };
    }

    private static void setNarrow(Object array, long index, long bits, ElementType element) {
        if (array instanceof ByteArray bytes) {
            bytes.set(index, (byte) bits);
        } else if (array instanceof CharArray chars) {
            chars.set(index, (char) bits);
        } else if (array instanceof ShortArray shorts) {
            shorts.set(index, (short) bits);
        } else if (array instanceof SmallFloatArray floats) {
            floats.set(index, Float.intBitsToFloat((int) bits));
        } else {
            Array.set(array, (int) index, RawBits.box(element, bits));
        }
    }

    private static long compareAndExchange(Object array, long index, long expected, long next, ElementType element) {
        if (array instanceof ArrayStorage storage) {
            return element.bytes() == Long.BYTES
                    ? storage.compareAndExchangeLong(index, expected, next)
                    : storage.compareAndExchangeInt(index, (int) expected, (int) next);
        }
        int at = (int) index;
        return switch (element) {
            case LONG -> Atomics.compareAndExchange((long[]) array, at, expected, next);
            case FLOAT ->
                Float.floatToRawIntBits(Atomics.compareAndExchange(
                        (float[]) array, at, Float.intBitsToFloat((int) expected), Float.intBitsToFloat((int) next)));
            case DOUBLE ->
                Double.doubleToRawLongBits(Atomics.compareAndExchange(
                        (double[]) array, at, Double.longBitsToDouble(expected), Double.longBitsToDouble(next)));
            default -> Atomics.compareAndExchange((int[]) array, at, (int) expected, (int) next);
        };
    }
}
