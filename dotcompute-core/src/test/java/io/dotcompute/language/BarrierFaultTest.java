package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.kernel.WorkItem.barrier;
import static io.dotcompute.kernel.WorkItem.globalId;
import static io.dotcompute.kernel.WorkItem.localId;
import static io.dotcompute.language.Kernels.ints;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An item that faults or leaves while its group waits must fail the launch, and not hang it. */
@ParameterizedClass
@EnumSource
@Timeout(value = 5, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
record BarrierFaultTest(Runtimes runtimes) {
    private static final int GROUP = 16;
    private static final int ITEMS = 3 * GROUP;

    @Kernel
    static void gather(int[] places, int[] divisors, int[] values) {
        int[] tile = LocalMemory.ints(GROUP);
        int value = values[globalId(0)];
        for (int round = 0; round < 3; round++) {
            tile[localId(0)] = value;
            barrier();
            value = tile[places[globalId(0)]] / (round == 2 ? divisors[globalId(0)] : 1);
            if (value < 0) {
                throw new UnsupportedOperationException("negative");
            }
            barrier();
        }
        values[globalId(0)] = value;
    }

    @Kernel
    static void leaveEarly(int count, int[] values) {
        int[] tile = LocalMemory.ints(GROUP);
        if (globalId(0) >= count) {
            return;
        }
        tile[localId(0)] = values[globalId(0)];
        barrier();
        values[globalId(0)] = tile[GROUP - 1 - localId(0)];
    }

    @Kernel
    static void disagree(int[] iterations, int[] sides, int[] out) {
        for (int iteration = 0; iteration < iterations[globalId(0)]; iteration++) {
            barrier();
        }
        if (sides[globalId(0)] == 0) {
            barrier();
            out[globalId(0)] = 1;
        } else {
            out[globalId(0)] = 2;
            barrier();
        }
    }

    private void run(String kernel, Object... arguments) {
        new Kernels(runtimes, getClass()).run(kernel, create1D(ITEMS, GROUP), arguments);
    }

    private static int[] allBut(int item, int odd, int usual) {
        return ints(ITEMS, i -> i == item ? odd : usual);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 21, ITEMS - 1})
    void anItemThatFaultsBetweenBarriersRaisesItsException(int item) {
        int[] ones = ints(ITEMS, i -> 1);
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> run("gather", allBut(item, -4, 1), ones, indices(ITEMS)))
                .withMessageMatching("Index -4 out of bounds for length 16 at BarrierFaultTest.java:\\d+, item " + item
                        + " of BarrierFaultTest.gather");
        assertThatExceptionOfType(ArithmeticException.class)
                .isThrownBy(() -> run("gather", ones, allBut(item, 0, 1), indices(ITEMS)))
                .withMessageContainingAll("/ by zero", "item " + item + " ");
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() -> run("gather", ones, allBut(item, -1, 1), indices(ITEMS)))
                .withMessage("negative");

        int[] values = indices(ITEMS);
        run("gather", ones, ones, values);
        assertThat(values).isEqualTo(ints(ITEMS, i -> i / GROUP * GROUP + 1));
    }

    @Test
    void aShortArrayFaultsBeforeTheFirstBarrier() {
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> run("leaveEarly", ITEMS, new int[ITEMS - 1]))
                .withMessageContaining("item " + (ITEMS - 1));
    }

    @Test
    void wholeGroupsMayReturnBeforeABarrierButPartsOfOneMayNot() {
        int[] values = indices(ITEMS);
        run("leaveEarly", 2 * GROUP, values);
        assertThat(values).isEqualTo(ints(ITEMS, i -> i < 2 * GROUP ? i ^ (GROUP - 1) : i));

        assertDiverges(() -> run("leaveEarly", 2 * GROUP + 3, values));
    }

    @Test
    void itemsOfAGroupMustPassTheSameBarriersAsOften() {
        int[] out = new int[ITEMS];
        run("disagree", ints(ITEMS, i -> i / GROUP), ints(ITEMS, i -> i / GROUP % 2), out);
        assertThat(out).isEqualTo(ints(ITEMS, i -> 1 + i / GROUP % 2));

        assertDiverges(() -> run("disagree", allBut(20, 3, 2), new int[ITEMS], out));
        assertDiverges(() -> run("disagree", allBut(20, 0, 2), new int[ITEMS], out));
        assertDiverges(() -> run("disagree", new int[ITEMS], allBut(40, 1, 0), out));
    }

    private static void assertDiverges(Runnable launch) {
        assertThatIllegalStateException()
                .isThrownBy(launch::run)
                .withMessageContainingAll(
                        "Only some items reach the barrier at BarrierFaultTest.java:", "do not return before it");
    }
}
