package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import org.jspecify.annotations.Nullable;

/**
 * Combines the values of equal keys, by accumulating into a table. Keys that lie close together index it directly, and its
 * unused slots are then left out. Other keys are first numbered by a sort.
 */
final class ByKey {
    /** A table may be as long as the input, or this long. */
    private static final int LEAST_TABLE = 1 << 16;

    /** No sum of floats this large is subnormal, which a device might flush to -0. */
    private static final float LARGE = 0x1p-100f;

    private static final PrivateKernel RANGE = PrivateKernel.of(ByKey.class, "range");
    private static final PrivateKernel FILL =
            PrivateKernel.of(ByKey.class, "fill").overwriting("table");
    private static final PrivateKernel ACCUMULATE = PrivateKernel.of(ByKey.class, "accumulate");
    private static final PrivateKernel MARK_FIRSTS = PrivateKernel.of(ByKey.class, "markFirsts");
    private static final PrivateKernel NUMBER = PrivateKernel.of(ByKey.class, "number");
    private static final PrivateKernel MARK_USED =
            PrivateKernel.of(ByKey.class, "markUsed").overwriting("marks");
    private static final PrivateKernel COLLECT =
            PrivateKernel.of(ByKey.class, "collect").overwriting("keys", "values");

    enum Operation {
        COUNT,
        SUM,
        MIN,
        MAX
    }

    record Aggregate<V extends Number, R extends Number>(
            EnumConstant<Operation> operation, NumberType<V> valueType, NumberType<R> type) {
        boolean is(Operation wanted) {
            return operation.is(wanted);
        }

        /** What a slot starts as. An infinity becomes the integer nearest to it. */
        R identity() {
            return type.of(
                    is(Operation.MIN) ? Float.POSITIVE_INFINITY : is(Operation.MAX) ? Float.NEGATIVE_INFINITY : -0f);
        }

        R combine(R old, R value) {
            return is(Operation.MIN)
                    ? type.min(old, value)
                    : is(Operation.MAX) ? type.max(old, value) : type.add(old, value);
        }

        boolean isIdentity(R value) {
            return type.order(value) == type.order(identity());
        }

        /** Whether a slot could look unused after this value. Only such values are counted, which spares most a second update. */
        boolean mayLeaveNoTrace(R value) {
            if (is(Operation.SUM)) {
                boolean floating = type instanceof Floats || type instanceof Doubles;
                return !floating || Math.abs(value.floatValue()) < LARGE;
            }
            return !is(Operation.COUNT) && isIdentity(value);
        }
    }

    private ByKey() {}

    /** @param values the keys again, for a count */
    static <K, V> Groups<K, V> run(Results results, Operation operation, Object keys, Object values) {
        Job job = results.job();
        DeviceScope scope = job.scope();
        NumberType<?> keyType = Arguments.keyTypeOf("keys", keys);
        NumberType<?> valueType = Arguments.typeOf("values", values);
        int length = Arguments.intLength("Grouping by key", "keys", keys);
        Arguments.requireLength("values", values, length, "one for each key");
        NumberType<?> type = operation == Operation.COUNT
                ? NumberType.INT
                : operation == Operation.SUM && valueType instanceof Ints ? NumberType.LONG : valueType;
        Aggregate<?, ?> aggregate = new Aggregate<>(EnumConstant.of(operation), valueType, type);

        Slots slots = length == 0 ? new Slots(keyType, keys, 0, 0, null) : slotsOf(job, keyType, keys, length);
        DeviceArray table = type.allocate(scope, slots.count);
        IntArray counts = scope.ints(slots.count);
        FILL.execute(scope, each(slots.count), aggregate, table);
        ACCUMULATE.execute(scope, each(length), aggregate, slots.type, slots.array, slots.first, values, table, counts);

        IntArray places = scope.ints(slots.count + 1L);
        MARK_USED.execute(scope, each(places.length()), aggregate, table, counts, places);
        int used = numberMarks(job, places);
        DeviceArray distinct = keyType.allocate(scope, used);
        DeviceArray combined = type.allocate(scope, used);
        COLLECT.execute(scope, each(slots.count), aggregate, keyType, slots.first, table, places, distinct, combined);
        return results.deliver(
                new Results.Part(slots.keys == null ? distinct : slots.keys, keys),
                new Results.Part(combined, values),
                Groups<K, V>::new);
    }

    /**
     * Element i belongs in slot {@code array[i] - first}.
     *
     * @param keys the key of each slot, or null if that is the slot plus {@code first}
     */
    private record Slots(
            NumberType<?> type,
            Object array,
            long first,
            int count,
            @Nullable DeviceArray keys) {}

    private static <K extends Number> Slots slotsOf(Job job, NumberType<K> type, Object keys, int length) {
        DeviceScope scope = job.scope();
        DeviceArray range = type.allocatePinned(scope, 2);
        type.set(range, 0, type.of(Double.POSITIVE_INFINITY));
        type.set(range, 1, type.of(Double.NEGATIVE_INFINITY));
        RANGE.execute(scope, each(length), type, keys, range);
        long least = type.get(range, 0).longValue();
        long span = type.get(range, 1).longValue() - least;
        if (span >= 0 && span < Math.max(length - 1, LEAST_TABLE)) {
            return new Slots(type, keys, least, (int) span + 1, null);
        }
        SortedKeys sorted = SortedKeys.of(job, type, keys);
        IntArray before = scope.ints(length + 1L);
        MARK_FIRSTS.execute(scope, each(length), type, sorted.keys(), before);
        DeviceArray distinct = type.allocate(scope, numberMarks(job, before));
        IntArray slots = scope.ints(length);
        NUMBER.execute(scope, each(length), type, sorted.keys(), sorted.indices(), before, slots, distinct);
        return new Slots(NumberType.INT, slots, 0, (int) distinct.length(), distinct);
    }

    /** Replaces each 1 or 0 with the number of ones before it, and gives the last. */
    private static int numberMarks(Job job, IntArray marks) {
        Scan.run(job, NumberType.INT, marks, false);
        return marks.get(marks.length() - 1);
    }

    private static ExecutionConfiguration each(long count) {
        return ExecutionConfiguration.create1D(count);
    }

    static <K extends Number> void range(NumberType<K> type, DeviceArray keys, DeviceArray range) {
        K key = type.get(keys, WorkItem.globalId(0));
        type.set(range, 0, type.min(type.get(range, 0), key));
        type.set(range, 1, type.max(type.get(range, 1), key));
    }

    static <R extends Number> void fill(Aggregate<?, R> aggregate, DeviceArray table) {
        aggregate.type.set(table, WorkItem.globalId(0), aggregate.identity());
    }

    static <R extends Number> void accumulate(
            Aggregate<?, R> aggregate,
            NumberType<?> slotType,
            DeviceArray slots,
            long first,
            DeviceArray values,
            DeviceArray table,
            IntArray counts) {
        int i = WorkItem.globalId(0);
        NumberType<R> type = aggregate.type;
        long slot = slotType.get(slots, i).longValue() - first;
        R value = aggregate.is(Operation.COUNT) ? type.of(1) : type.of(aggregate.valueType.get(values, i));
        // Here and in collect, a test that always holds spares the caller a wait for the kernel's checks.
        if (slot < 0 || slot >= type.length(table) || slot >= counts.length()) {
            return;
        }
        type.set(table, slot, aggregate.combine(type.get(table, slot), value));
        if (aggregate.mayLeaveNoTrace(value)) {
            counts.set(slot, counts.get(slot) + 1);
        }
    }

    static void markFirsts(NumberType<?> type, DeviceArray sorted, IntArray marks) {
        int i = WorkItem.globalId(0);
        marks.set(
                i,
                i == 0
                                || type.get(sorted, i).longValue()
                                        != type.get(sorted, i - 1L).longValue()
                        ? 1
                        : 0);
    }

    static <K extends Number> void number(
            NumberType<K> type,
            DeviceArray sorted,
            IntArray indices,
            IntArray before,
            IntArray slots,
            DeviceArray distinct) {
        int i = WorkItem.globalId(0);
        int slot = before.get(i + 1L) - 1;
        slots.set(indices.get(i), slot);
        if (before.get(i) == slot) {
            type.set(distinct, slot, type.get(sorted, i));
        }
    }

    static <R extends Number> void markUsed(
            Aggregate<?, R> aggregate, DeviceArray table, IntArray counts, IntArray marks) {
        int slot = WorkItem.globalId(0);
        boolean used = slot < counts.length()
                && slot < aggregate.type.length(table)
                && (counts.get(slot) > 0 || !aggregate.isIdentity(aggregate.type.get(table, slot)));
        marks.set(slot, used ? 1 : 0);
    }

    static <K extends Number, R extends Number> void collect(
            Aggregate<?, R> aggregate,
            NumberType<K> keyType,
            long first,
            DeviceArray table,
            IntArray places,
            DeviceArray keys,
            DeviceArray values) {
        int slot = WorkItem.globalId(0);
        int place = places.get(slot);
        NumberType<R> type = aggregate.type;
        if (places.get(slot + 1L) > place
                && place >= 0
                && place < keyType.length(keys)
                && place < type.length(values)) {
            R value = type.get(table, slot);
            keyType.set(keys, place, keyType.of(first + slot));
            // A loop's sum starts at 0, and so is never -0.
            type.set(values, place, aggregate.is(Operation.SUM) ? type.add(value, type.zero()) : value);
        }
    }
}
