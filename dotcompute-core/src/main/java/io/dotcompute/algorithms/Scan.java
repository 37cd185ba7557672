package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.launch.internal.kernel.PrivateKernel;

/**
 * Prefix sums in two launches: the first totals each group's segment, and the second scans each segment, starting from
 * the total of those before it.
 */
final class Scan {
    private static final PrivateKernel SCAN = PrivateKernel.of(Scan.class, "scan");

    private Scan() {}

    static void run(Job job, NumberType<?> type, Object values, boolean inclusive) {
        long length = Arguments.length("values", values);
        if (length == 0) {
            return;
        }
        Partition partition = job.partition(job.walk(TuningTask.SCAN), length);
        try (DeviceArray totals = type.allocate(job.scope(), partition.groups())) {
            if (partition.groups() > 1) {
                Sums.ofSegments(job, type, type, partition, values, totals);
            }
            job.launch(SCAN, partition, type, partition, values, totals, inclusive);
        }
    }

    static <T extends Number> void scan(
            NumberType<T> type, Partition partition, DeviceArray values, DeviceArray totals, boolean inclusive) {
        GroupScan<T> groupScan = GroupScan.allocate(type, partition.items(), partition.quads());
        KernelArray<T> held = type.registers(partition.perItem());
        T carry = groupScan.ofEarlierGroups(totals);
        long end = partition.end();
        for (long base = partition.start(); base < end; base += partition.tile()) {
            partition.load(type, values, base, held);
            for (int quad = 0; quad < partition.quads(); quad++) {
                groupScan
                        .cells()
                        .set(
                                quad * partition.items() + partition.item(),
                                held.quad(4 * quad).reduce(type::add));
            }
            carry = groupScan.scan(carry);
            for (int quad = 0; quad < partition.quads(); quad++) {
                T before = groupScan.cells().get(quad * partition.items() + partition.item());
                for (int part = 0; part < 4; part++) {
                    T after = type.add(before, held.get(4 * quad + part));
                    held.set(4 * quad + part, inclusive ? after : before);
                    before = after;
                }
            }
            partition.store(type, values, base, held);
        }
    }
}
