package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.kernel.WorkItem.barrier;
import static io.dotcompute.kernel.WorkItem.localId;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loops that carry a value past their last barrier, which PoCL can lose. Each kernel sums runs of its items' values. */
@ParameterizedClass
@EnumSource
record BarrierLoopTest(Runtimes runtimes) {
    private static final int ITEMS = 64;
    private static final int RUN = 16;

    private static int fold(int[] sums, int own, int sum, int distance) {
        if ((own & (2 * distance - 1)) != 0) {
            return sum;
        }
        int both = sum + sums[(own + distance) & (ITEMS - 1)];
        sums[own] = both;
        return both;
    }

    @Kernel
    static void callInTheCondition(int run, int[] values) {
        int[] sums = LocalMemory.ints(ITEMS);
        int own = localId(0) & (ITEMS - 1);
        int sum = values[own];
        sums[own] = sum;
        barrier();
        for (int distance = 1; distance < Math.min(run, ITEMS); distance *= 2) {
            sum = fold(sums, own, sum, distance);
            barrier();
        }
        values[own] = sum;
    }

    @Kernel
    static void someItemsContinue(int run, int[] values) {
        int[] sums = LocalMemory.ints(ITEMS);
        int own = localId(0) & (ITEMS - 1);
        int sum = values[own];
        sums[own] = sum;
        barrier();
        int distance = 1;
        while (distance < Math.min(run, ITEMS)) {
            int folded = fold(sums, own, sum, distance);
            barrier();
            distance *= 2;
            if ((own & 1) == 1) {
                continue;
            }
            sum = folded;
        }
        values[own] = sum;
    }

    @ParameterizedTest
    @ValueSource(strings = {"callInTheCondition", "someItemsContinue"})
    void theFirstItemOfEachRunHasItsSum(String kernel) {
        int[] values = indices(ITEMS);
        new Kernels(runtimes, BarrierLoopTest.class).run(kernel, create1D(ITEMS, ITEMS), RUN, values);
        for (int first = 0; first < ITEMS; first += RUN) {
            assertThat(values[first])
                    .isEqualTo(IntStream.range(first, first + RUN).sum());
        }
    }
}
