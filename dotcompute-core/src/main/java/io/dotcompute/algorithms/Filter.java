package io.dotcompute.algorithms;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.launch.internal.PrivateKernel;
import java.util.function.IntFunction;

/** Keeps the elements that meet a condition, in their order: one launch counts them, and a second places them. */
final class Filter {
    private static final PrivateKernel COUNT =
            PrivateKernel.of(Filter.class, "count").overwriting("totals");
    private static final PrivateKernel PLACE = PrivateKernel.of(Filter.class, "place");

    private Filter() {}

    /** Gives a Java array of just the right length. */
    static <T extends Number> Object toNewArray(Job job, Numbers<T> type, Object values, Algorithms.Condition<T> keep) {
        return type.download(run(job, type, values, keep, kept -> type.allocate(job.scope(), kept)).target);
    }

    static <T extends Number> int into(
            Job job, Numbers<T> type, DeviceArray values, DeviceArray target, Algorithms.Condition<T> keep) {
        long room = Arguments.length("target", target);
        Arguments.requireApart("target", target, "values", values);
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
            Job job, Numbers<?> type, Object values, Algorithms.Condition<?> keep, IntFunction<DeviceArray> targetFor) {
        requireNonNull(keep, "The condition is null");
        int length = Arguments.intLength("A filter", "values", values);
        if (length == 0) {
            return new Outcome(targetFor.apply(0), 0);
        }
        Chunks chunks = job.chunks(job.walk(Task.SCAN), length);
        IntArray totals = job.scope().pinnedInts(chunks.groups());
        job.launch(COUNT, chunks, type, chunks, values, keep, totals);
        int kept = Numbers.INT.total(totals);
        DeviceArray target = targetFor.apply(kept);
        if (kept > 0) {
            job.launch(PLACE, chunks, type, chunks, values, keep, totals, target);
        }
        return new Outcome(target, kept);
    }

    static <T extends Number> void count(
            Numbers<T> type, Chunks chunks, DeviceArray values, Algorithms.Condition<T> keep, IntArray totals) {
        Sums.addUp(type, Numbers.INT, chunks, values, value -> keep.test(value) ? 1 : 0, totals);
    }

    static <T extends Number> void place(
            Numbers<T> type,
            Chunks chunks,
            DeviceArray values,
            Algorithms.Condition<T> keep,
            IntArray totals,
            DeviceArray target) {
        Prefixes<Integer> prefixes = Prefixes.allocate(Numbers.INT, chunks.items(), chunks.quads());
        Cells<T> held = type.registers(chunks.perItem());
        Cells<Integer> kept = Numbers.INT.registers(chunks.perItem());
        int carry = prefixes.ofEarlierGroups(totals);
        long end = chunks.end();
        for (long base = chunks.start(); base < end; base += chunks.tile()) {
            chunks.load(type, values, base, held);
            for (int slot = 0; slot < chunks.perItem(); slot++) {
                kept.set(slot, chunks.indexOf(base, slot) < end && keep.test(held.get(slot)) ? 1 : 0);
            }
            for (int quad = 0; quad < chunks.quads(); quad++) {
                prefixes.cells()
                        .set(
                                quad * chunks.items() + chunks.item(),
                                kept.quad(4 * quad).reduce(Integer::sum));
            }
            carry = prefixes.scan(carry);
            for (int quad = 0; quad < chunks.quads(); quad++) {
                long to = prefixes.cells().get(quad * chunks.items() + chunks.item());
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
