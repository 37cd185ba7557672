package io.dotcompute.algorithms;

import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.internal.kernel.PrivateKernel;

/**
 * A stable sort, one byte of the key in each pass. A pass counts the bytes in each group's segment, scans the counts,
 * and moves each segment's elements to the resulting positions.
 */
final class RadixSort {
    static final int DIGIT_BITS = 8;
    static final int DIGITS = 1 << DIGIT_BITS;

    private static final PrivateKernel COUNT =
            PrivateKernel.of(RadixSort.class, "count").overwriting("counts");
    private static final PrivateKernel MOVE_ALONE =
            PrivateKernel.of(RadixSort.class, "moveAlone").overwriting("movedKeys", "movedValues");
    private static final PrivateKernel MOVE_TOGETHER =
            PrivateKernel.of(RankedMove.class, "move").overwriting("movedKeys", "movedValues");

    /** @param valueBytes 0 if there are no values */
    record Pass<K extends Number, V extends Number>(
            NumberType<K> keyType, NumberType<V> valueType, int valueBytes, int shift) {
        boolean hasValues() {
            return Constant.of(valueBytes) > 0;
        }

        int digit(K key) {
            int sign = shift == DIGIT_BITS * (keyType.bytes() - 1) ? DIGITS / 2 : 0;
            long order = keyType.order(key);
            int shifted = keyType.bytes() == Integer.BYTES ? (int) order >> shift : (int) (order >> shift);
            return (shifted ^ sign) & (DIGITS - 1);
        }
    }

    private RadixSort() {}

    static void run(Job job, NumberType<?> keyType, Object keys) {
        // With 0 bytes for each value, the kernels ignore the values.
        sort(job, keyType, keys, keyType, keys, 0);
    }

    static void run(Job job, NumberType<?> keyType, Object keys, Object values) {
        NumberType<?> valueType = Arguments.typeOf("values", values);
        Arguments.requireLength("values", values, Arguments.length("keys", keys), "one for each key");
        Arguments.requireDisjoint("values", values, "keys", keys);
        sort(job, keyType, keys, valueType, values, valueType.bytes());
    }

    private static void sort(
            Job job, NumberType<?> keyType, Object keys, NumberType<?> valueType, Object values, int valueBytes) {
        int length = Arguments.intLength("A sort", "keys", keys);
        if (length < 2) {
            return;
        }
        Sizes.Walk walk = RankedMove.fitted(
                job.walk(TuningTask.SORT),
                keyType.bytes() + valueBytes,
                job.limits().localMemoryBytes());
        // With one tile in each segment, the groups that run together write neighbouring elements.
        Partition partition = Partition.of(walk, length, job.maxGroups(walk));
        try (IntArray starts = job.scope().ints((long) DIGITS * partition.groups());
                DeviceArray spareKeys = keyType.allocate(job.scope(), length);
                DeviceArray spareValues = valueType.allocate(job.scope(), valueBytes == 0 ? 0 : length)) {
            Object[] keySides = {keys, spareKeys};
            Object[] valueSides = {values, spareValues};
            // An even number of passes, so the last one writes the caller's arrays.
            for (int number = 0; number < keyType.bytes(); number++) {
                Pass<?, ?> pass = new Pass<>(keyType, valueType, valueBytes, number * DIGIT_BITS);
                int from = number % 2;
                job.launch(COUNT, partition, pass, partition, keySides[from], starts);
                Scan.run(job, NumberType.INT, starts, false);
                job.launch(
                        walk.items() == 1 ? MOVE_ALONE : MOVE_TOGETHER,
                        partition,
                        pass,
                        partition,
                        starts,
                        keySides[from],
                        valueSides[from],
                        keySides[1 - from],
                        valueSides[1 - from]);
            }
        }
    }

    /** Where this group's count of a digit lies: all groups' counts of one digit come before any of the next. */
    static long slotOf(int digit) {
        return (long) digit * WorkItem.groupCount(0) + WorkItem.groupId(0);
    }

    static <K extends Number> void count(Pass<K, ?> pass, Partition partition, DeviceArray keys, IntArray counts) {
        int[] own = LocalMemory.ints(DIGITS);
        partition.forEach(pass.keyType, keys, key -> Group.increment(own, pass.digit(key), partition.items()));
        WorkItem.barrier();
        for (int digit = partition.item(); digit < DIGITS; digit += partition.items()) {
            counts.set(slotOf(digit), own[digit]);
        }
    }

    /** For a group of one item. */
    static <K extends Number, V extends Number> void moveAlone(
            Pass<K, V> pass,
            Partition partition,
            IntArray starts,
            DeviceArray keys,
            DeviceArray values,
            DeviceArray movedKeys,
            DeviceArray movedValues) {
        int[] next = LocalMemory.ints(DIGITS);
        for (int digit = 0; digit < DIGITS; digit++) {
            next[digit] = starts.get(slotOf(digit));
        }
        long end = partition.end();
        for (long i = partition.start(); i < end; i++) {
            K key = pass.keyType.get(keys, i);
            long to = next[pass.digit(key)]++;
            if (to >= 0 && to < partition.length()) {
                pass.keyType.set(movedKeys, to, key);
                if (pass.hasValues()) {
                    pass.valueType.set(movedValues, to, pass.valueType.get(values, i));
                }
            }
        }
    }
}
