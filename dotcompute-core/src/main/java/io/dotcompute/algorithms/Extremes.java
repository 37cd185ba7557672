package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import java.util.function.Function;

/** Finds the first least or greatest element. A NaN beats every number, as in {@code Math.min} and {@code Math.max}. */
final class Extremes {
    /** XORed with an element's sort key, so that the smallest result is the one wanted. */
    static final long LEAST = 0;

    static final long GREATEST = -1;

    private static final PrivateKernel FIND =
            PrivateKernel.of(Extremes.class, "find").overwriting("winners");

    private record Best(long key, long index) {
        static Best none() {
            return new Best(Long.MAX_VALUE, Long.MAX_VALUE);
        }

        Best or(Best other) {
            boolean beaten = other.key < key || (other.key == key && other.index < index);
            return new Best(beaten ? other.key : key, beaten ? other.index : index);
        }
    }

    private record BestArray(KernelArray<Long> keys, KernelArray<Long> indices) implements KernelArray<Best> {
        @Override
        public Best get(int cell) {
            return new Best(keys.get(cell), indices.get(cell));
        }

        @Override
        public void set(int cell, Best best) {
            keys.set(cell, best.key);
            indices.set(cell, best.index);
        }
    }

    private Extremes() {}

    static long index(Job job, NumberType<?> type, Object values, long direction) {
        return Arguments.length("values", values) == 0 ? -1 : best(job, type, values, direction).index;
    }

    static <T extends Number> T value(Job job, NumberType<T> type, Object values, long direction, T ifEmpty) {
        return Arguments.length("values", values) == 0
                ? ifEmpty
                : type.fromOrder(best(job, type, values, direction).key ^ direction);
    }

    private static Best best(Job job, NumberType<?> type, Object values, long direction) {
        Partition partition = job.partition(job.walk(TuningTask.REDUCE), Arguments.length("values", values));
        LongArray winners = job.scope().pinnedLongs(2L * partition.groups());
        job.launch(FIND, partition, type, partition, values, direction, winners);
        long[] pairs = winners.download();
        Best best = Best.none();
        for (int i = 0; i < pairs.length; i += 2) {
            best = best.or(new Best(pairs[i], pairs[i + 1]));
        }
        return best;
    }

    static <T extends Number> void find(
            NumberType<T> type, Partition partition, DeviceArray values, long direction, LongArray winners) {
        // The complement of a NaN's order is below every number's, and is itself the order of a NaN's bits.
        Function<T, Long> key = value -> type.order(value) ^ (type.isNaN(value) ? GREATEST : direction);
        Best own = partition.fold(
                Best.none(),
                i -> new Best(key.apply(type.get(values, i)), i),
                i -> {
                    Quad<Long> keys = type.quad(values, i).map(key);
                    long least = keys.reduce(Math::min);
                    int part = keys.x() == least ? 0 : keys.y() == least ? 1 : keys.z() == least ? 2 : 3;
                    return new Best(least, i + part);
                },
                Best::or);
        int items = partition.items();
        Best best = Group.reduce(
                new BestArray(NumberType.LONG.local(items), NumberType.LONG.local(items)), items, own, Best::or);
        if (partition.item() == 0) {
            winners.set(2L * WorkItem.groupId(0), best.key);
            winners.set(2L * WorkItem.groupId(0) + 1, best.index);
        }
    }
}
