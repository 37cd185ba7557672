package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.Runtimes.ramp;
import static io.dotcompute.kernel.WorkItem.barrier;
import static io.dotcompute.kernel.WorkItem.globalId;
import static io.dotcompute.kernel.WorkItem.globalSize;
import static io.dotcompute.kernel.WorkItem.gridBarrier;
import static io.dotcompute.kernel.WorkItem.localId;
import static io.dotcompute.language.Kernels.ints;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.launch.ExecutionConfiguration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource
record GridBarrierTest(Runtimes runtimes) {
    private static final int ITEMS = 48;
    private static final ExecutionConfiguration TOGETHER = create1D(ITEMS, 16).withCooperativeGroups(true);

    @Kernel
    static void diffuse(int rounds, float[] a, float[] b) {
        int i = globalId(0);
        float[] from = a;
        float[] to = b;
        float total = 0;
        for (int round = 0; round < rounds; round++) {
            to[i] = from[(i + 17) % globalSize(0)] * 0.5f + from[i];
            total += to[i];
            gridBarrier();
            float[] old = from;
            from = to;
            to = old;
        }
        to[i] = total;
    }

    @Kernel
    static void normalize(int[] values, int[] total) {
        int[] tile = LocalMemory.ints(16);
        long[] kept = {values[globalId(0)], 1L << 40};
        tile[localId(0)] = values[globalId(0)];
        Atomics.add(total, 0, values[globalId(0)]);
        gridBarrier();
        int neighbour = tile[(localId(0) + 1) % 16];
        barrier();
        tile[localId(0)] = neighbour;
        barrier();
        values[globalId(0)] = (int) ((kept[localId(0) % 2] + tile[(localId(0) + 1) % 16]) % total[0]);
    }

    @Kernel
    static void skip(int[] stays) {
        if (stays[globalId(0)] == 0) {
            return;
        }
        gridBarrier();
        stays[globalId(0)] = 7;
    }

    private void run(String kernel, ExecutionConfiguration configuration, Object... arguments) {
        new Kernels(runtimes, getClass()).run(kernel, configuration, arguments);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5})
    void eachRoundSeesTheWholeOfTheOneBefore(int rounds) {
        int n = ITEMS - 3;
        float[][] expected = {ramp(n), new float[n]};
        float[] totals = new float[n];
        for (int round = 0; round < rounds; round++) {
            float[] from = expected[round % 2];
            for (int i = 0; i < n; i++) {
                expected[1 - round % 2][i] = from[(i + 17) % n] * 0.5f + from[i];
                totals[i] += expected[1 - round % 2][i];
            }
        }
        expected[1 - rounds % 2] = totals;
        float[][] actual = {ramp(n), new float[n]};
        run("diffuse", create1D(n, 16).withCooperativeGroups(true), rounds, actual[0], actual[1]);
        assertThat(actual).isDeepEqualTo(expected);
    }

    @Test
    void localMemoryAndLocalArraysOutliveIt() {
        int[] values = indices(ITEMS);
        run("normalize", TOGETHER, values, new int[1]);
        assertThat(values).isEqualTo(ints(ITEMS, i ->
                (int) (((i % 2 == 0 ? i : 1L << 40) + (i & -16) + (i + 2) % 16) % (ITEMS * (ITEMS - 1) / 2))));
    }

    @Test
    void aFaultAfterItIsJavasException() {
        assertThatExceptionOfType(ArithmeticException.class)
                .isThrownBy(() -> run("normalize", TOGETHER, new int[ITEMS], new int[1]))
                .withMessageContaining("GridBarrierTest.java:");
    }

    @Test
    void everyItemOrNoneMustReachIt() {
        int[] stays = new int[ITEMS];
        run("skip", TOGETHER, stays);
        assertThat(stays).containsOnly(0);
        stays[20] = 1;
        assertThatIllegalStateException()
                .isThrownBy(() -> run("skip", TOGETHER, stays))
                .withMessageContaining("Only some items");
    }

    @Test
    void theLaunchMustAskForCooperativeGroups() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run("skip", create1D(ITEMS), new int[ITEMS]))
                .withMessageContaining("ooperativeGroups");
    }
}
