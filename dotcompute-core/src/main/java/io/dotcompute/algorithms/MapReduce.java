package io.dotcompute.algorithms;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.internal.PrivateKernel;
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

    private record Recipe<A>(A identity, Algorithms.Mapper<A> mapper, Algorithms.Combiner<A> combiner) {
        Recipe<A> withMapper(Algorithms.Mapper<A> other) {
            return new Recipe<>(identity, other, combiner);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Kernels can make no other kind of object.
    private record RecordCells<A>(A[] array) implements Cells<A> {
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
        Recipe<A> recipe = new Recipe<>(
                requireNonNull(identity, "The identity is null"),
                requireNonNull(mapper, "The mapper is null"),
                requireNonNull(combiner, "The combiner is null"));
        Numbers<?> type = typeOf(identity);
        if (count == 0) {
            return identity;
        }
        @SuppressWarnings("unchecked") // The type was chosen by the identity's class.
        A total = type == null
                ? ofRecords(job, count, recipe)
                : (A) ofNumbers(job, count, (Numbers<Number>) type, (Recipe<Number>) recipe);
        return total;
    }

    /** Null for a record. */
    private static @Nullable Numbers<?> typeOf(Object identity) {
        if (RecordLayout.supports(identity.getClass())) {
            return null;
        }
        return Stream.<Numbers<?>>of(Numbers.INT, Numbers.LONG, Numbers.FLOAT, Numbers.DOUBLE)
                .filter(type -> type.zero().getClass().isInstance(identity))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "The identity must be an int, a long, a float, a double or a record of primitives and such records, not a "
                                + identity.getClass().getSimpleName()));
    }

    private static <T extends Number> T ofNumbers(Job job, int count, Numbers<T> type, Recipe<T> recipe) {
        Chunks chunks = job.chunks(job.walk(Task.MAP_REDUCE), count);
        boolean last = chunks.groups() == 1;
        DeviceArray totals = last ? type.allocatePinned(job.scope(), 1) : type.allocate(job.scope(), chunks.groups());
        job.launch(NUMBERS, chunks, type, chunks, recipe, totals);
        return last
                ? type.of((Number) Array.get(type.download(totals), 0))
                : ofNumbers(job, chunks.groups(), type, recipe.withMapper(group -> type.get(totals, group)));
    }

    private static <A> A ofRecords(Job job, int count, Recipe<A> recipe) {
        Class<?> type = recipe.identity.getClass();
        Sizes.Walk walk = job.walk(Task.MAP_REDUCE);
        // A large record gets a smaller group, so that local memory holds one for each item.
        long room = job.limits().localMemoryBytes()
                / 2
                / (Integer.BYTES * (long) RecordLayout.of(type).stride());
        int items = (int) Math.max(1, Math.min(walk.items(), Long.highestOneBit(room)));
        Chunks chunks = job.chunks(new Sizes.Walk(items, walk.perItem(), walk.groupsPerUnit()), count);
        Object totals = Array.newInstance(type, chunks.groups());
        job.launch(RECORDS, chunks, chunks, recipe, totals);
        if (chunks.groups() == 1) {
            PrivateKernel.release(job.scope(), totals);
            return MapReduce.<A>asArray(totals)[0];
        }
        A total = ofRecords(job, chunks.groups(), recipe.withMapper(group -> MapReduce.<A>asArray(totals)[group]));
        PrivateKernel.release(job.scope(), totals);
        return total;
    }

    @SuppressWarnings("unchecked") // Only an Object gives the compiler the array's real class.
    private static <A> A[] asArray(Object records) {
        return (A[]) records;
    }

    static <T extends Number> void numbers(Numbers<T> type, Chunks chunks, Recipe<T> recipe, DeviceArray totals) {
        reduce(chunks, recipe, type.local(chunks.items()), total -> type.set(totals, WorkItem.groupId(0), total));
    }

    static <A> void records(Chunks chunks, Recipe<A> recipe, Object totals) {
        Cells<A> cells = new RecordCells<>(LocalMemory.records(recipe.identity, chunks.items()));
        reduce(chunks, recipe, cells, total -> MapReduce.<A>asArray(totals)[WorkItem.groupId(0)] = total);
    }

    private static <A> void reduce(Chunks chunks, Recipe<A> recipe, Cells<A> cells, Consumer<A> publish) {
        long end = chunks.end();
        A total = recipe.identity;
        for (long base = chunks.start(); base < end; base += chunks.tile()) {
            long first = base + (long) chunks.item() * chunks.perItem();
            A own = recipe.identity;
            if (first + chunks.perItem() <= end) {
                // A fixed number of turns lets the driver start all the loads at once.
                for (int i = 0; i < chunks.perItem(); i++) {
                    own = recipe.combiner.combine(own, recipe.mapper.map((int) first + i));
                }
            } else {
                for (long i = first; i < end; i++) {
                    own = recipe.combiner.combine(own, recipe.mapper.map((int) i));
                }
            }
            A ofTile = Group.reduce(cells, chunks.items(), own, recipe.combiner::combine);
            if (chunks.item() == 0) {
                total = recipe.combiner.combine(total, ofTile);
            }
        }
        if (chunks.item() == 0) {
            publish.accept(total);
        }
    }
}
