package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.kernel.WorkItem.barrier;
import static io.dotcompute.kernel.WorkItem.groupId;
import static io.dotcompute.kernel.WorkItem.localId;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.WorkItem;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Items that diverge after a barrier in a branch, and leave the branch by different paths. */
@ParameterizedClass
@EnumSource
record BarrierBranchTest(Runtimes runtimes) {
    private static final int GROUP = 8;
    private static final int ITEMS = 2 * GROUP;

    /** Items of the first group get a neighbour's value, tripled if it is odd. */
    private static int exchanged(int[] shared, int[] values) {
        int own = localId(0);
        int value = values[WorkItem.globalId(0)];
        if (groupId(0) == 0) {
            shared[own] = value;
            barrier();
            value = shared[(own + 1) % GROUP];
            if (value % 2 == 0) {
                return value;
            }
        }
        values[WorkItem.globalId(0)] = 0;
        return 3 * value;
    }

    @Kernel
    static void thenABarrier(int[] values, int[] results) {
        int value = exchanged(LocalMemory.ints(GROUP), values);
        barrier();
        results[WorkItem.globalId(0)] = value;
    }

    @Kernel
    static void thenTheNextIteration(int iterations, int[] values, int[] results) {
        int[] shared = LocalMemory.ints(GROUP);
        int value = 0;
        for (int iteration = 0; iteration < iterations; iteration++) {
            barrier();
            value = exchanged(shared, values);
        }
        results[WorkItem.globalId(0)] = value;
    }

    @Kernel
    static void readsPastTheEnd(int[] table, int[] results) {
        int value = 0;
        if (groupId(0) == 0) {
            barrier();
            value = table[localId(0)];
        }
        results[WorkItem.globalId(0)] = value;
        barrier();
        results[WorkItem.globalId(0)]++;
    }

    @Test
    void itemsDivergeUntilTheNextBarrier() {
        int[] results = new int[ITEMS];

        run("thenABarrier", indices(ITEMS), results);

        assertThat(results).containsExactly(expected());
    }

    @Test
    void itemsDivergeUntilTheEndOfTheIteration() {
        int[] results = new int[ITEMS];

        run("thenTheNextIteration", 1, indices(ITEMS), results);

        assertThat(results).containsExactly(expected());
    }

    @Test
    void aLaterItemStillFaults() {
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> run("readsPastTheEnd", new int[GROUP - 1], new int[ITEMS]))
                .withMessageContaining("item " + (GROUP - 1));
    }

    private static int[] expected() {
        return IntStream.range(0, ITEMS)
                .map(i -> i < GROUP && i % 2 == 1 ? (i + 1) % GROUP : 3 * (i < GROUP ? i + 1 : i))
                .toArray();
    }

    private void run(String kernel, Object... arguments) {
        new Kernels(runtimes, BarrierBranchTest.class).run(kernel, create1D(ITEMS, GROUP), arguments);
    }
}
