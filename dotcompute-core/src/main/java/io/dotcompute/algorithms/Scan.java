package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.launch.internal.PrivateKernel;

/** Running sums in two launches: each group's total, then each group's run from the total of those before it. */
final class Scan {
    private static final PrivateKernel SCAN = PrivateKernel.of(Scan.class, "scan");

    private Scan() {}

    static void run(Job job, Numbers<?> type, Object values, boolean inclusive) {
        long length = Arguments.length("values", values);
        if (length == 0) {
            return;
        }
        Chunks chunks = job.chunks(job.walk(Task.SCAN), length);
        try (DeviceArray totals = type.allocate(job.scope(), chunks.groups())) {
            if (chunks.groups() > 1) {
                Sums.ofChunks(job, type, type, chunks, values, totals);
            }
            job.launch(SCAN, chunks, type, chunks, values, totals, inclusive);
        }
    }

    static <T extends Number> void scan(
            Numbers<T> type, Chunks chunks, DeviceArray values, DeviceArray totals, boolean inclusive) {
        Prefixes<T> prefixes = Prefixes.allocate(type, chunks.items(), chunks.quads());
        Cells<T> held = type.registers(chunks.perItem());
        T carry = prefixes.ofEarlierGroups(totals);
        long end = chunks.end();
        for (long base = chunks.start(); base < end; base += chunks.tile()) {
            chunks.load(type, values, base, held);
            for (int quad = 0; quad < chunks.quads(); quad++) {
                prefixes.cells()
                        .set(
                                quad * chunks.items() + chunks.item(),
                                held.quad(4 * quad).reduce(type::add));
            }
            carry = prefixes.scan(carry);
            for (int quad = 0; quad < chunks.quads(); quad++) {
                T before = prefixes.cells().get(quad * chunks.items() + chunks.item());
                for (int part = 0; part < 4; part++) {
                    T after = type.add(before, held.get(4 * quad + part));
                    held.set(4 * quad + part, inclusive ? after : before);
                    before = after;
                }
            }
            chunks.store(type, values, base, held);
        }
    }
}
