package io.dotcompute.algorithms;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.internal.PrivateKernel;
import io.dotcompute.translate.internal.host.RecordLayout;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reduces with the user's lambdas. Values are combined in the order of their indices, so they need not commute. */
final class MapReduce {
    private static final PrivateKernel NUMBERS =
            PrivateKernel.of(MapReduce.class, "numbers").overwriting("totals");
    private static final PrivateKernel RECORDS = PrivateKernel.of(MapReduce.class, "records");

    private record Recipe<A>(A identity, Algorithms.Mapper<A> mapper, Algorithms.Combiner<A> combiner) {}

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
        List<?> totals = type == null ? ofRecords(job, count, recipe) : ofNumbers(job, count, type, recipe);
        @SuppressWarnings("unchecked") // Each has the identity's class.
        List<A> typed = (List<A>) totals;
        return combineHalves(typed, combiner);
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

    private static List<?> ofNumbers(Job job, int count, Numbers<?> type, Recipe<?> recipe) {
        Chunks chunks = job.chunks(job.walk(Task.MAP_REDUCE), count);
        DeviceArray totals = type.allocatePinned(job.scope(), chunks.groups());
        job.launch(NUMBERS, chunks, type, chunks, recipe, totals);
        Object values = type.download(totals);
        return IntStream.range(0, chunks.groups())
                .mapToObj(group -> Array.get(values, group))
                .toList();
    }

    private static List<?> ofRecords(Job job, int count, Recipe<?> recipe) {
        Class<?> type = recipe.identity.getClass();
        Sizes.Walk walk = job.walk(Task.MAP_REDUCE);
        // A large record gets a smaller group, so that local memory holds one for each item.
        long room = job.limits().localMemoryBytes()
                / 2
                / (Integer.BYTES * (long) RecordLayout.of(type).stride());
        int items = (int) Math.max(1, Math.min(walk.items(), Long.highestOneBit(room)));
        Chunks chunks = job.chunks(new Sizes.Walk(items, walk.perItem(), walk.groupsPerUnit()), count);
        Object[] totals = (Object[]) Array.newInstance(type, chunks.groups());
        job.launch(RECORDS, chunks, chunks, recipe, totals);
        PrivateKernel.release(job.scope(), totals);
        return Arrays.asList(totals);
    }

    private static <A> A combineHalves(List<A> values, Algorithms.Combiner<A> combiner) {
        int half = values.size() / 2;
        return half == 0
                ? values.get(0)
                : combiner.combine(
                        combineHalves(values.subList(0, half), combiner),
                        combineHalves(values.subList(half, values.size()), combiner));
    }

    static <T extends Number> void numbers(Numbers<T> type, Chunks chunks, Recipe<T> recipe, DeviceArray totals) {
        reduce(chunks, recipe, type.local(chunks.items()), total -> type.set(totals, WorkItem.groupId(0), total));
    }

    @SuppressWarnings("unchecked") // Only an Object gives the compiler the array's real class.
    static <A> void records(Chunks chunks, Recipe<A> recipe, Object totals) {
        Cells<A> cells = new RecordCells<>(LocalMemory.records(recipe.identity, chunks.items()));
        reduce(chunks, recipe, cells, total -> ((A[]) totals)[WorkItem.groupId(0)] = total);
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
