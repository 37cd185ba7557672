package io.dotcompute.algorithms;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.internal.ItemIndex;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import java.util.function.BiFunction;
import java.util.function.IntFunction;

/** Keeps the elements that meet a condition, in their order: one launch counts them, and a second places them. */
final class Filter {
    private static final PrivateKernel COUNT =
            PrivateKernel.of(Filter.class, "count").overwriting("totals");
    private static final PrivateKernel PLACE = PrivateKernel.of(Filter.class, "place");

    private Filter() {}

    /** Gives a Java array of just the right length. */
    static <T extends Number> Object toNewArray(
            Job job, NumberType<T> type, Object values, Algorithms.Condition<T> keep) {
        return type.download(run(job, type, values, keep, kept -> type.allocate(job.scope(), kept)).target);
    }

    static <T extends Number> int into(
            Job job, NumberType<T> type, DeviceArray values, DeviceArray target, Algorithms.Condition<T> keep) {
        long room = Arguments.length("target", target);
        Arguments.requireDisjoint("target", target, "values", values);
        return run(job, type, values, keep, kept -> {
                    if (kept > room) {
                        throw new IllegalArgumentException(
                                "'target' has " + room + " elements, but " + kept + " meet the condition");
                    }
                    return target;
                })
                .kept;
    }

    private record Outcome(DeviceArray target, int kept) {}

    private static Outcome run(
            Job job,
            NumberType<?> type,
            Object values,
            Algorithms.Condition<?> keep,
            IntFunction<DeviceArray> targetFor) {
        requireNonNull(keep, "The condition is null");
        int length = Arguments.intLength("A filter", "values", values);
        if (length == 0) {
            return new Outcome(targetFor.apply(0), 0);
        }
        Partition partition = job.partition(job.walk(TuningTask.SCAN), length);
        IntArray totals = job.scope().pinnedInts(partition.groups());
        job.launch(COUNT, partition, type, partition, values, keep, totals);
        int kept = NumberType.INT.total(totals);
        DeviceArray target = targetFor.apply(kept);
        if (kept > 0) {
            job.launch(PLACE, partition, type, partition, values, keep, totals, target);
        }
        return new Outcome(target, kept);
    }

    static <T extends Number> void count(
            NumberType<T> type,
            Partition partition,
            DeviceArray values,
            Algorithms.Condition<T> keep,
            IntArray totals) {
        BiFunction<T, Integer, Integer> count = (value, index) -> ItemIndex.at(index, () -> keep.test(value) ? 1 : 0);
        int own = partition.fold(
                0,
                i -> count.apply(type.get(values, i), (int) i),
                i -> type.quad(values, i)
                        .zip(Quad.of(part -> (int) i + part), count)
                        .reduce(Integer::sum),
                Integer::sum);
        Sums.publish(NumberType.INT, partition, own, totals);
    }

    static <T extends Number> void place(
            NumberType<T> type,
            Partition partition,
            DeviceArray values,
            Algorithms.Condition<T> keep,
            IntArray totals,
            DeviceArray target) {
        GroupScan<Integer> groupScan = GroupScan.allocate(NumberType.INT, partition.items(), partition.quads());
        KernelArray<T> held = type.registers(partition.perItem());
        KernelArray<Integer> kept = NumberType.INT.registers(partition.perItem());
        int carry = groupScan.ofEarlierGroups(totals);
        long end = partition.end();
        for (long base = partition.start(); base < end; base += partition.tile()) {
            partition.load(type, values, base, held);
            for (int slot = 0; slot < partition.perItem(); slot++) {
                kept.set(slot, partition.indexOf(base, slot) < end && keep.test(held.get(slot)) ? 1 : 0);
            }
            for (int quad = 0; quad < partition.quads(); quad++) {
                groupScan
                        .cells()
                        .set(
                                quad * partition.items() + partition.item(),
                                kept.quad(4 * quad).reduce(Integer::sum));
            }
            carry = groupScan.scan(carry);
            for (int quad = 0; quad < partition.quads(); quad++) {
                long to = groupScan.cells().get(quad * partition.items() + partition.item());
                for (int part = 0; part < 4; part++) {
                    if (kept.get(4 * quad + part) == 1 && to >= 0 && to < type.length(target)) {
                        type.set(target, to, held.get(4 * quad + part));
                        to++;
                    }
                }
            }
        }
    }
}
