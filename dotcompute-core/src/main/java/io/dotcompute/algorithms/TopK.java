package io.dotcompute.algorithms;

import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.internal.kernel.PrivateKernel;

/**
 * The greatest k of each row. Each round cuts the rows into parts and keeps the best k of each part, best first, until a
 * row is one part. Equal values stay in their order, so a tie goes to the earlier place in any round.
 */
final class TopK {
    /** Past this, a sort is used. */
    static final int MAX_K = 1024;

    /** For a group of one item, a part is this many tiles long. */
    private static final int TILES_ALONE = 1024;

    private static final int MAX_TILE = 2 * MAX_K;
    private static final PrivateKernel BY_HEAP =
            PrivateKernel.of(TopK.class, "byHeap").overwriting("keptValues", "keptIndices");
    private static final PrivateKernel BY_NETWORK =
            PrivateKernel.of(TopK.class, "byNetwork").overwriting("keptValues", "keptIndices");

    /** @param parts in each row */
    record Round(Sizes.Walk walk, int rows, int columns, int k, int partLength, int parts, int keptColumns) {
        static Round of(Sizes.Walk walk, int rows, int columns, int k) {
            int partLength = Math.min(longestPart(walk), Job.ceilingPowerOfTwo(columns));
            int parts = (int) Job.divideUp(columns, partLength);
            int lastPart = columns - (parts - 1) * partLength;
            return new Round(walk, rows, columns, k, partLength, parts, (parts - 1) * k + Math.min(k, lastPart));
        }
    }

    /** One part of one row. {@code indices} is empty in the first round, where an element's index is its column. */
    private record Part<T extends Number>(
            NumberType<T> type,
            Round round,
            int task,
            DeviceArray values,
            IntArray indices,
            DeviceArray keptValues,
            IntArray keptIndices) {
        int row() {
            return task / round.parts;
        }

        int number() {
            return task % round.parts;
        }

        long firstColumn() {
            return (long) number() * round.partLength;
        }

        int length() {
            return (int) Math.min(round.partLength, round.columns - firstColumn());
        }

        long indexOf(int place) {
            return (long) row() * round.columns + firstColumn() + place;
        }

        /** Places past the array's end read its last element. */
        T value(int place) {
            return type.get(values, Math.max(0, Math.min(indexOf(place), type.length(values) - 1)));
        }

        void keep(int rank, int place) {
            long from = indexOf(place);
            long to = (long) row() * round.keptColumns + (long) number() * round.k + rank;
            if (to >= 0 && to < keptIndices.length()) {
                type.set(keptValues, to, value(place));
                keptIndices.set(
                        to, from >= 0 && from < indices.length() ? indices.get(from) : (int) firstColumn() + place);
            }
        }
    }

    private TopK() {}

    static void run(Job job, NumberType<?> type, Object values, int rows, int k, Object topValues, Object topIndices) {
        int length = Arguments.intLength("A top-k", "values", values);
        Arguments.requireAtLeast("rows", rows, 0);
        Arguments.requireAtLeast("k", k, 0);
        if (rows == 0 ? length > 0 : length % rows != 0) {
            throw new IllegalArgumentException(
                    "'values' has " + length + " elements, which do not make " + rows + " equal rows");
        }
        if (rows > 0 && k > length / rows) {
            throw new IllegalArgumentException("'k' is " + k + ", but a row has only " + length / rows + " elements");
        }
        Arguments.requireLength("topValues", topValues, (long) rows * k, "rows times k");
        Arguments.requireLength("topIndices", topIndices, (long) rows * k, "rows times k");
        Arguments.requireDisjoint("topValues", topValues, "values", values);
        Arguments.requireDisjoint("topIndices", topIndices, "values", values);
        Arguments.requireDisjoint("topIndices", topIndices, "topValues", topValues);
        if (rows == 0 || k == 0) {
            return;
        }
        Sizes.Walk walk = job.walk(TuningTask.TOP_K);
        if (k > Math.min(MAX_K, longestPart(walk) / 2)) {
            TopKBySorting.run(job, type, values, rows, k, topValues, topIndices);
            return;
        }
        Round round = Round.of(walk, rows, length / rows, k);
        Object candidates = values;
        IntArray indices = job.scope().ints(0);
        while (round.parts > 1) {
            DeviceArray keptValues = type.allocate(job.scope(), (long) rows * round.keptColumns);
            IntArray keptIndices = job.scope().ints(keptValues.length());
            runRound(job, type, round, candidates, indices, keptValues, keptIndices);
            candidates = keptValues;
            indices = keptIndices;
            round = Round.of(walk, rows, round.keptColumns, k);
        }
        runRound(job, type, round, candidates, indices, topValues, topIndices);
    }

    private static int longestPart(Sizes.Walk walk) {
        return walk.items() == 1 ? TILES_ALONE * walk.perItem() : Math.min(MAX_TILE, walk.items() * walk.perItem());
    }

    private static void runRound(
            Job job,
            NumberType<?> type,
            Round round,
            Object values,
            IntArray indices,
            Object keptValues,
            Object keptIndices) {
        long groups = Math.min((long) round.rows * round.parts, job.maxGroups(round.walk));
        job.launch(
                round.walk.items() == 1 ? BY_HEAP : BY_NETWORK,
                round.walk,
                groups,
                type,
                round,
                values,
                indices,
                keptValues,
                keptIndices);
    }

    static <T extends Number> void byHeap(
            NumberType<T> type,
            Round round,
            DeviceArray values,
            IntArray indices,
            DeviceArray keptValues,
            IntArray keptIndices) {
        TopKCandidates heap = TopKCandidates.allocate(MAX_K);
        int tasks = round.rows * round.parts;
        for (long task = WorkItem.groupId(0); task < tasks; task += WorkItem.groupCount(0)) {
            Part<T> part = new Part<>(type, round, (int) task, values, indices, keptValues, keptIndices);
            int length = part.length();
            int size = Math.min(round.k, length);
            for (int place = 0; place < size; place++) {
                heap.put(place, type.order(part.value(place)), place);
            }
            for (int parent = size / 2 - 1; parent >= 0; parent--) {
                heap.siftDown(parent, size);
            }
            for (int place = size; place < length; place++) {
                long order = type.order(part.value(place));
                if (order > heap.order(0)) {
                    heap.put(0, order, place);
                    heap.siftDown(0, size);
                }
            }
            for (int last = size - 1; last >= 0; last--) {
                part.keep(last, heap.place(0));
                heap.put(0, heap.order(last), heap.place(last));
                heap.siftDown(0, last);
            }
        }
    }

    static <T extends Number> void byNetwork(
            NumberType<T> type,
            Round round,
            DeviceArray values,
            IntArray indices,
            DeviceArray keptValues,
            IntArray keptIndices) {
        int items = Constant.of(round.walk.items());
        TopKCandidates candidates = TopKCandidates.allocate(MAX_TILE);
        int tasks = round.rows * round.parts;
        for (long task = WorkItem.groupId(0); task < tasks; task += WorkItem.groupCount(0)) {
            Part<T> part = new Part<>(type, round, (int) task, values, indices, keptValues, keptIndices);
            int length = part.length();
            for (int place = Group.item(items); place < round.partLength; place += items) {
                long order = type.order(part.value(place));
                candidates.put(place, place < length ? order : Long.MIN_VALUE, place);
            }
            candidates.bringBestToFront(round.partLength, round.k, items);
            for (int rank = Group.item(items); rank < Math.min(round.k, length); rank += items) {
                part.keep(rank, candidates.place(rank));
            }
            WorkItem.barrier();
        }
    }
}
