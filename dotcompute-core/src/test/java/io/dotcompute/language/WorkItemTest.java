package io.dotcompute.language;

import static io.dotcompute.kernel.WorkItem.globalId;
import static io.dotcompute.kernel.WorkItem.globalSize;
import static io.dotcompute.kernel.WorkItem.groupCount;
import static io.dotcompute.kernel.WorkItem.groupId;
import static io.dotcompute.kernel.WorkItem.localId;
import static io.dotcompute.kernel.WorkItem.localSize;
import static io.dotcompute.language.Kernels.ints;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.launch.ExecutionConfiguration.create3D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.SubGroup;
import io.dotcompute.kernel.WorkItem;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource
record WorkItemTest(Runtimes runtimes) {
    @Kernel
    static void describe(int[][] out) {
        int[] own = out[(globalId(2) * globalSize(1) + globalId(1)) * globalSize(0) + globalId(0)];
        own[0] = localId(0) + 100 * localId(1) + 10_000 * localId(2);
        own[1] = groupId(0) + 100 * groupId(1) + 10_000 * groupId(2);
        own[2] = localSize(0) + 100 * localSize(1) + 10_000 * localSize(2);
        own[3] = groupCount(0) + 100 * groupCount(1) + 10_000 * groupCount(2);
        own[4] = globalSize(0) + 100 * globalSize(1) + 10_000 * globalSize(2);
    }

    @Kernel
    static void stride(boolean negate, byte b, char c, short s, long l, double d, int[] out) {
        for (int i = globalId(0); i < out.length; i += globalSize(0)) {
            int value = i + b + c + s + (int) (l >> 32) + (int) d;
            out[i] = negate ? -value : value;
        }
    }

    @Test
    void idsAndSizesAreRightInThreeDimensionsWhenGroupsDoNotDivide() {
        int[][] out = new int[7 * 5 * 3][5];
        new Kernels(runtimes, getClass()).run("describe", create3D(7, 5, 3, 4, 3, 2), (Object) out);
        for (int i = 0; i < out.length; i++) {
            int x = i % 7;
            int y = i / 7 % 5;
            int z = i / 35;
            assertThat(out[i])
                    .containsExactly(
                            x % 4 + 100 * (y % 3) + 10_000 * (z % 2),
                            x / 4 + 100 * (y / 3) + 10_000 * (z / 2),
                            20_304,
                            20_202,
                            30_507);
        }
    }

    @Test
    void generatedCodeSeesTheSameIds() {
        int[][] own = new int[40 * 20][5];
        int[][] generated = new int[40 * 20][5];
        Backend.JVM.forEach(40, 20, (x, y) -> describe(own));
        Backend.JVM_GENERATED.forEach(40, 20, (x, y) -> describe(generated));
        assertThat(generated).isDeepEqualTo(own);
        assertThat(own[799][4]).isEqualTo(12_040);
    }

    @Test
    void unusedDimensionsHaveOneItem() {
        int[][] out = new int[8][5];
        new Kernels(runtimes, getClass()).run("describe", create1D(8, 4), (Object) out);
        assertThat(out[6]).containsExactly(2, 1, 10_104, 10_102, 10_108);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aGridStrideLoopTakesArgumentsOfEveryType(boolean negate) {
        int[] out = new int[1000];
        new Kernels(runtimes, getClass())
                .run("stride", create1D(37), negate, (byte) -3, (char) 60_000, (short) -20, 5L << 32, 2.5, out);
        assertThat(out).isEqualTo(ints(1000, i -> (negate ? -1 : 1) * (i + 59_984)));
    }

    @Test
    void kernelOnlyMethodsSaySoOnTheHost() {
        List<Runnable> calls = List.of(
                () -> globalId(0),
                WorkItem::barrier,
                WorkItem::gridBarrier,
                () -> LocalMemory.ints(1),
                () -> SubGroup.ballot(true));
        calls.forEach(call ->
                assertThatIllegalStateException().isThrownBy(call::run).withMessageContaining("only inside a kernel"));
    }
}
