package io.dotcompute.algorithms;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.kernel.internal.ItemIndex;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import io.dotcompute.translate.internal.host.RecordLayout;
import java.lang.reflect.Array;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reduces with the user's lambdas. Values are combined in the order of their indices, so they need not commute. The
 * groups' totals are combined by a further launch, since the host may lack the arrays that the combiner reads.
 */
final class MapReduce {
    private static final PrivateKernel NUMBERS =
            PrivateKernel.of(MapReduce.class, "numbers").overwriting("totals");
    private static final PrivateKernel RECORDS = PrivateKernel.of(MapReduce.class, "records");

    private record Reduction<A>(A identity, Algorithms.Mapper<A> mapper, Algorithms.Combiner<A> combiner) {
        A map(int index) {
            return ItemIndex.at(index, () -> mapper.map(index));
        }

        Reduction<A> withMapper(Algorithms.Mapper<A> other) {
            return new Reduction<>(identity, other, combiner);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Kernels can make no other kind of object.
    private record RecordArray<A>(A[] array) implements KernelArray<A> {
        @Override
        public A get(int index) {
            return array[index];
        }

        @Override
        public void set(int index, A value) {
            array[index] = value;
        }
    }

    private MapReduce() {}

    static <A> A run(Job job, int count, A identity, Algorithms.Mapper<A> mapper, Algorithms.Combiner<A> combiner) {
        Arguments.requireAtLeast("count", count, 0);
        Reduction<A> reduction = new Reduction<>(
                requireNonNull(identity, "The identity is null"),
                requireNonNull(mapper, "The mapper is null"),
                requireNonNull(combiner, "The combiner is null"));
        NumberType<?> type = typeOf(identity);
        if (count == 0) {
            return identity;
        }
        @SuppressWarnings("unchecked") // The type was chosen by the identity's class.
        A total = type == null
                ? ofRecords(job, count, reduction)
                : (A) ofNumbers(job, count, (NumberType<Number>) type, (Reduction<Number>) reduction);
        return total;
    }

    /** Null for a record. */
    private static @Nullable NumberType<?> typeOf(Object identity) {
        if (RecordLayout.supports(identity.getClass())) {
            return null;
        }
        return Stream.<NumberType<?>>of(NumberType.INT, NumberType.LONG, NumberType.FLOAT, NumberType.DOUBLE)
                .filter(type -> type.zero().getClass().isInstance(identity))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "The identity must be an int, a long, a float, a double or a record of primitives and such records, not a "
                                + identity.getClass().getSimpleName()));
    }

    private static <T extends Number> T ofNumbers(Job job, int count, NumberType<T> type, Reduction<T> reduction) {
        Partition partition = job.partition(job.walk(TuningTask.MAP_REDUCE), count);
        boolean last = partition.groups() == 1;
        DeviceArray totals =
                last ? type.allocatePinned(job.scope(), 1) : type.allocate(job.scope(), partition.groups());
        job.launch(NUMBERS, partition, type, partition, reduction, totals);
        return last
                ? type.of((Number) Array.get(type.download(totals), 0))
                : ofNumbers(job, partition.groups(), type, reduction.withMapper(group -> type.get(totals, group)));
    }

    private static <A> A ofRecords(Job job, int count, Reduction<A> reduction) {
        Class<?> type = reduction.identity.getClass();
        Sizes.Walk walk = job.walk(TuningTask.MAP_REDUCE);
        // A large record gets a smaller group, so that local memory holds one for each item.
        long room = job.limits().localMemoryBytes()
                / 2
                / (Integer.BYTES * (long) RecordLayout.of(type).stride());
        int items = (int) Math.max(1, Math.min(walk.items(), Long.highestOneBit(room)));
        Partition partition = job.partition(new Sizes.Walk(items, walk.perItem(), walk.groupsPerUnit()), count);
        Object totals = Array.newInstance(type, partition.groups());
        job.launch(RECORDS, partition, partition, reduction, totals);
        if (partition.groups() == 1) {
            PrivateKernel.release(job.scope(), totals);
            return MapReduce.<A>asArray(totals)[0];
        }
        A total =
                ofRecords(job, partition.groups(), reduction.withMapper(group -> MapReduce.<A>asArray(totals)[group]));
        PrivateKernel.release(job.scope(), totals);
        return total;
    }

    @SuppressWarnings("unchecked") // The parameter is an Object so that the kernel compiler specializes for the array's
    // actual class.
    private static <A> A[] asArray(Object records) {
        return (A[]) records;
    }

    static <T extends Number> void numbers(
            NumberType<T> type, Partition partition, Reduction<T> reduction, DeviceArray totals) {
        reduce(
                partition,
                reduction,
                type.local(partition.items()),
                total -> type.set(totals, WorkItem.groupId(0), total));
    }

    static <A> void records(Partition partition, Reduction<A> reduction, Object totals) {
        KernelArray<A> cells = new RecordArray<>(LocalMemory.records(reduction.identity, partition.items()));
        reduce(partition, reduction, cells, total -> MapReduce.<A>asArray(totals)[WorkItem.groupId(0)] = total);
    }

    private static <A> void reduce(
            Partition partition, Reduction<A> reduction, KernelArray<A> cells, Consumer<A> publish) {
        long end = partition.end();
        A total = reduction.identity;
        for (long base = partition.start(); base < end; base += partition.tile()) {
            long first = base + (long) partition.item() * partition.perItem();
            A own = reduction.identity;
            if (first + partition.perItem() <= end) {
                // A fixed number of iterations lets the driver start all the loads at once.
                for (int i = 0; i < partition.perItem(); i++) {
                    own = reduction.combiner.combine(own, reduction.map((int) first + i));
                }
            } else {
                for (long i = first; i < end; i++) {
                    own = reduction.combiner.combine(own, reduction.map((int) i));
                }
            }
            A ofTile = Group.reduce(cells, partition.items(), own, reduction.combiner::combine);
            if (partition.item() == 0) {
                total = reduction.combiner.combine(total, ofTile);
            }
        }
        if (partition.item() == 0) {
            publish.accept(total);
        }
    }
}
