package io.dotcompute.translate.internal.call;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernels;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Which launches pay for polls. */
class StoppableLaunchesTest {
    private static final int ITEMS = 1000;
    private static final double SHORT_WORK = 1e7;

    private final int[] in = new int[ITEMS];
    private final int[] out = new int[ITEMS];

    private static boolean polls(ItemKernel kernel) {
        return polls(kernel, ITEMS);
    }

    private static boolean polls(ItemKernel kernel, int items) {
        return JavaKernels.call(kernel)
                .plan(new Grid(1, items, 1, 1, 8, 1, 1, 0))
                .stoppableAbove(SHORT_WORK)
                .isStoppable();
    }

    private static ItemKernel counted(int[] out, int rounds, int step) {
        return i -> {
            int hash = i;
            for (int k = 0; k < rounds; k += step) {
                hash = hash * 31 + k;
            }
            out[i] = hash;
        };
    }

    @Test
    void countedLoopPollsOnlyIfThisLaunchMayBeLong() {
        assertThat(polls(counted(out, 100, 1))).isFalse();
        assertThat(polls(counted(out, 100_000, 1000))).isFalse();
        assertThat(polls(counted(out, 100_000, 1))).isTrue();
        assertThat(polls(counted(out, 100, 0))).isTrue();
        assertThat(polls(counted(out, 100, -1))).isTrue();
        assertThat(polls(counted(out, Integer.MAX_VALUE, 1 << 30))).isTrue();
    }

    @Test
    void onlyStripsOfEqualLengthInAllItemsAreUnrolled() {
        int[] rounds = in;
        int[] hashes = out;
        Function<ItemKernel, String> source = kernel -> JavaKernels.call(kernel)
                .plan(new Grid(1, ITEMS, 1, 1, 8, 1, 1, 0))
                .stoppableAbove(SHORT_WORK)
                .kernel()
                .source();
        int many = 10_000 * in.length;
        assertThat(source.apply(i -> {
                    int hash = i;
                    for (int k = 0; k < many; k++) {
                        hash = hash * 31 + k;
                    }
                    hashes[i] = hash;
                }))
                .contains("strip_end", "#pragma unroll 8");
        assertThat(source.apply(i -> {
                    int hash = i;
                    for (int k = 0, count = rounds[i]; k < count; k++) {
                        hash = hash * 31 + k;
                    }
                    hashes[i] = hash;
                }))
                .contains("strip_end")
                .doesNotContain("#pragma unroll");
    }

    @Test
    void anInnerLoopLeavesAPollThatIsJustDueToTheOuterOne() {
        int[] next = in;
        int[] ends = out;
        ItemKernel walks = i -> {
            int node = i;
            for (int walk = 0; walk < next[i]; walk++) {
                do {
                    node = next[node];
                } while (node > walk);
            }
            ends[i] = node;
        };
        String source = JavaKernels.call(walks)
                .plan(new Grid(1, ITEMS, 1, 1, 8, 1, 1, 0))
                .stoppableAbove(SHORT_WORK)
                .kernel()
                .source();
        assertThat(source.substring(source.indexOf("// For any launch.")))
                .containsOnlyOnce(" < -1024) {")
                .containsPattern(" < -1024\\) \\{\\s.*dc_stop_words")
                .containsPattern(" < 0\\) \\{\\s.*dc_stop_words");
    }

    @Test
    void tinyItemsPollOnlyInAVeryLongLaunch() {
        assertThat(polls(counted(out, 100, 1), 100_000)).isFalse();
        assertThat(polls(counted(out, 100, 1), 100_000_000)).isTrue();
    }

    @Test
    void windowsAndHalvingAndDoublingAreShort() {
        int[] values = in;
        int[] sums = out;
        int radius = 3;
        assertThat(polls(i -> {
                    int sum = 0;
                    for (int k = Math.max(0, i * 1000 - radius); k <= Math.min(i * 1000 + radius, 1 << 30); k++) {
                        sum ^= k;
                    }
                    for (int half = values[i]; half > 0; half >>= 1) {
                        sum ^= half;
                    }
                    for (int twice = 1; twice < values.length; twice *= 2) {
                        sum ^= twice;
                    }
                    sums[i] = sum;
                }))
                .isFalse();
    }

    @Test
    void loopsThatDependOnDataPoll() {
        int[] values = in;
        int[] sums = out;
        assertThat(polls(i -> {
                    for (int k = 0; k < values[i]; k++) {
                        sums[i] ^= k;
                    }
                }))
                .isTrue();
        assertThat(polls(i -> {
                    for (int half = values[i]; half != 0; half >>= 1) {
                        sums[i] ^= half;
                    }
                }))
                .isTrue();
        assertThat(polls(i -> {
                    for (int twice = values[i] & 7; twice < 100; twice *= 2) {
                        sums[i] ^= twice;
                    }
                }))
                .isTrue();
    }
}
