package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.ItemKernel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** HotSpot drops the message and the stack of an exception that compiled code throws often. */
@Tag("host")
class HotFaultTest {
    private static void heat(ItemKernel kernel, int item) {
        for (int i = 0; i < 50_000_000; i++) {
            if (catchThrowable(() -> kernel.run(item)).getStackTrace().length == 0) {
                return;
            }
        }
        throw new AssertionError("HotSpot kept every stack trace");
    }

    private static String failure(ItemKernel kernel) {
        return catchThrowable(() -> Runtimes.JVM.shared().forEach(4, kernel)).toString();
    }

    @Test
    void theMessageStaysTheSameAndNothingIsWrittenTwice() {
        int[] places = {0, 1, 2, 7};
        int[] table = new int[4];
        int[] counts = new int[4];
        ItemKernel kernel = i -> {
            counts[i]++;
            counts[i] += table[places[i]];
        };
        String cold = failure(kernel);
        heat(kernel, 3);
        counts[3] = 0;
        assertThat(failure(kernel))
                .isEqualTo(cold)
                .contains("Index 7 out of bounds for length 4 at HotFaultTest.java:");
        assertThat(counts[3]).isEqualTo(1);
    }

    @Test
    void aFaultThatDependsOnWhatTheKernelWritesKeepsItsTypeItemAndPossibleLines() {
        int[] places = {0, 1, 2, 7};
        int[] table = indices(4);
        ItemKernel kernel = i -> places[i] = table[places[i]];
        heat(kernel, 3);
        assertThat(failure(kernel)).contains("ArrayIndexOutOfBoundsException", "HotFaultTest.java:", "item 3");
    }
}
