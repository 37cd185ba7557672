package io.dotcompute.language;

import static io.dotcompute.kernel.WorkItem.globalId;
import static io.dotcompute.kernel.WorkItem.groupId;
import static io.dotcompute.kernel.WorkItem.localId;
import static io.dotcompute.kernel.WorkItem.localSize;
import static io.dotcompute.language.Kernels.ints;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.launch.ExecutionConfiguration.create2D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.SubGroup;
import io.dotcompute.launch.ExecutionConfiguration;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource
record SubGroupTest(Runtimes runtimes) {
    private static final int ITEMS = 128;

    @Kernel
    static void exchange(int[] in, double[][] out) {
        int[] notes = LocalMemory.ints(64);
        int own = localId(1) * localSize(0) + localId(0);
        int item = groupId(1) * 64 + own;
        int lane = own % SubGroup.SIZE;
        int value = in[item];
        int sum = value;
        for (int distance = 16; distance > 0; distance /= 2) {
            sum += SubGroup.shuffle(sum, lane ^ distance);
        }
        out[item][0] = sum;
        out[item][1] = (double) SubGroup.shuffle(-((long) value << 32) + 1, lane + 33);
        out[item][2] = SubGroup.shuffle(value * 0.5f, lane - 1);
        out[item][3] = SubGroup.shuffle(value * 0.1, 7);
        out[item][4] = SubGroup.ballot(value % 3 == 0);
        notes[own] = value;
        SubGroup.barrier();
        out[item][5] = notes[own ^ 1];
    }

    @Kernel
    static void neighbour(int[] values) {
        int value = SubGroup.shuffle(values[globalId(0)], localId(0) + 1);
        values[globalId(0)] = value;
    }

    private void run(ExecutionConfiguration configuration, int[] in, double[][] out) {
        new Kernels(runtimes, getClass()).run("exchange", configuration, in, out);
    }

    @Test
    void lanesShuffleEveryTypeVoteAndSynchronize() {
        int[] in = ints(ITEMS, i -> i * i % 101);
        double[][] out = new double[ITEMS][6];
        run(create2D(16, 8, 16, 4), in, out);
        for (int i = 0; i < ITEMS; i++) {
            int[] lanes = Arrays.copyOfRange(in, i & -32, (i & -32) + 32);
            assertThat(out[i])
                    .as("item %d", i)
                    .containsExactly(
                            IntStream.of(lanes).sum(),
                            (double) (-((long) lanes[(i + 1) % 32] << 32) + 1),
                            lanes[(i + 31) % 32] * 0.5f,
                            lanes[7] * 0.1,
                            IntStream.range(0, 32)
                                    .map(lane -> lanes[lane] % 3 == 0 ? 1 << lane : 0)
                                    .sum(),
                            in[i ^ 1]);
        }
    }

    @Test
    void aLaneThatFaultsDoesNotHangTheOthers() {
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() ->
                        new Kernels(runtimes, getClass()).run("neighbour", create1D(ITEMS, 64), new int[ITEMS - 1]))
                .withMessageContaining("item " + (ITEMS - 1));
    }

    @Test
    void aGroupMustHoldWholeSubGroups() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run(create2D(16, 1, 16, 1), new int[ITEMS], new double[ITEMS][6]))
                .withMessageContaining("multiple of 32");
    }
}
