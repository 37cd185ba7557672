package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.kernel.WorkItem.barrier;
import static io.dotcompute.kernel.WorkItem.localId;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.SubGroup;
import io.dotcompute.kernel.WorkItem;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loops with barriers, in shapes in which PoCL can lose a value. */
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

    @Kernel
    static void readsPastTheEnd(int run, int[] values, int[] table) {
        callInTheCondition(run, values);
        values[localId(0)] = table[localId(0)];
    }

    @Test
    void aLaterItemStillFaultsAfterTheLastBarrier() {
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> new Kernels(runtimes, BarrierLoopTest.class)
                        .run("readsPastTheEnd", create1D(ITEMS, ITEMS), RUN, indices(ITEMS), new int[ITEMS - 1]))
                .withMessageContaining("item " + (ITEMS - 1));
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

    private static int exchange(int[] shared, int own, int iterations, int a, int b) {
        barrier();
        shared[own] = a ^ b;
        barrier();
        int sum = a + shared[(own * 5 + iterations) & 31];
        barrier();
        return sum ^ 7;
    }

    @Kernel
    static void loopAfterUnevenWork(int iterations, int[] data, int[] out) {
        int[] shared = LocalMemory.ints(32);
        int own = localId(0) & 31;
        int a = WorkItem.globalId(0);
        int b = 1;
        for (int iteration = 0; iteration < data[2] && iteration < iterations; iteration++) {
            if (iteration + iterations == 99) {
                return;
            }
            b += SubGroup.shuffle(a, (own + 3) & 31);
        }
        if (iterations > 2) {
            b += SubGroup.shuffle(a, (own + 3) & 31);
            for (int step = 0; step < (own & 3); step++) {
                a += a >> 2;
            }
            for (int step = 0; step < (own & 3); step++) {
                a += a >> 2;
            }
        }
        for (int iteration = 0; iteration < data[2] && iteration < iterations; iteration++) {
            b += SubGroup.shuffle(a, (own + 3) & 31);
            a = exchange(shared, own, iterations, a, b);
            b += data[a & 63];
            b += SubGroup.shuffle(a, (own + 3) & 31);
        }
        out[WorkItem.globalId(0)] = exchange(shared, own, iterations, a, b) * 17 + b;
    }

    @Test
    void aLoopMayFollowWorkThatDiffersBetweenItems() {
        int[] data = IntStream.range(0, 64).map(i -> i * i).toArray();
        int[] a = indices(32);
        int[] b = new int[32];
        Runnable shuffle = () -> Arrays.setAll(b, own -> b[own] + a[(own + 3) & 31]);
        Runnable exchange = () -> {
            int[] shared = IntStream.range(0, 32).map(own -> a[own] ^ b[own]).toArray();
            Arrays.setAll(a, own -> (a[own] + shared[(own * 5 + 3) & 31]) ^ 7);
        };
        Arrays.setAll(b, own -> 1 + 4 * a[(own + 3) & 31]);
        for (int own = 0; own < 32; own++) {
            for (int step = 0; step < 2 * (own & 3); step++) {
                a[own] += a[own] >> 2;
            }
        }
        for (int iteration = 0; iteration < 3; iteration++) {
            shuffle.run();
            exchange.run();
            Arrays.setAll(b, own -> b[own] + data[a[own] & 63]);
            shuffle.run();
        }
        exchange.run();

        int[] out = new int[32];
        new Kernels(runtimes, BarrierLoopTest.class).run("loopAfterUnevenWork", create1D(32, 32), 3, data, out);
        assertThat(out)
                .isEqualTo(
                        IntStream.range(0, 32).map(own -> a[own] * 17 + b[own]).toArray());
    }
}
