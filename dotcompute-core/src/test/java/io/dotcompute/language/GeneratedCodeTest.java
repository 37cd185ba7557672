package io.dotcompute.language;

import static io.dotcompute.kernel.WorkItem.globalId;
import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.Kernel;
import org.junit.jupiter.api.Test;

/** The generated OpenCL C is fit to be read, and lean where a launch is proven. */
class GeneratedCodeTest {
    private final Kernels kernels = new Kernels(Runtimes.JVM, getClass());

    @Kernel
    static void multiply(int n, float[] left, float[] right, float[] product) {
        int column = globalId(0);
        int row = globalId(1);
        float sum = 0;
        for (int k = 0; k < n; k++) {
            sum += left[row * n + k] * right[k * n + column];
        }
        product[row * n + column] = sum;
    }

    @Kernel
    static void blur(float[] in, float[] out) {
        int i = globalId(0);
        out[i] = in[Math.max(i - 1, 0)] + in[Math.min(i + 1, in.length - 1)] + in[i % in.length];
    }

    @Kernel
    static void gather(int[] places, float[] in, float[] out) {
        out[globalId(0)] = in[places[globalId(0)]];
    }

    @Kernel
    static void filter(int length, FloatArray taps, FloatArray in, FloatArray out) {
        int time = globalId(0);
        long at = (long) globalId(1) * length + time;
        float sum = 0;
        for (long k = 0; k < Math.min(taps.length(), time + 1); k++) {
            sum += taps.get(k) * in.get(at - k);
        }
        out.set(at, sum);
    }

    @Kernel
    static void sortFour(int[] in, int[] out) {
        int[] sorted = new int[4];
        for (int k = 0; k < 4; k++) {
            int value = in[4 * globalId(0) + k];
            int at = k;
            for (; at > 0 && sorted[at - 1] > value; at--) {
                sorted[at] = sorted[at - 1];
            }
            sorted[at] = value;
        }
        out[globalId(0)] = sorted[1];
    }

    @Kernel
    static void descend(int[] next, int[] weights, int[] out) {
        int sum = 0;
        for (int node = globalId(0); node >= 0; node = next[node]) {
            sum += weights[node];
        }
        out[globalId(0)] = sum;
    }

    private String fastVariant(String kernel) {
        String source = kernels.handle(kernel).source();
        return source.substring(source.indexOf("kernel void"), source.indexOf("// For any launch."));
    }

    @Test
    void itHasRealLoopsJavasNamesAndLineReferences() {
        assertThat(fastVariant("multiply"))
                .contains(
                        "kernel void GeneratedCodeTest_multiply_fast(",
                        "while (k < n) {",
                        "left[row * n + k] * right[k * n + column]",
                        "product[row * n + column] = sum;")
                .containsPattern("// GeneratedCodeTest.java:\\d+")
                .doesNotContain("goto", "double");
    }

    @Test
    void onlyAnIndexThatComesFromDataKeepsItsCheck() {
        assertThat(fastVariant("multiply")).doesNotContain("dc_fail", "dc_iadd", "dc_imul");
        assertThat(fastVariant("blur")).doesNotContain("dc_fail");
        assertThat(fastVariant("gather")).containsOnlyOnce("dc_fail");
    }

    @Test
    void aDivisorOfTheLaunchComesWithItsReciprocal() {
        assertThat(fastVariant("blur")).contains("dc_irem_by(i, in_length, in_length_reciprocal)");
    }

    @Test
    void aWindowThatStopsAtTheStartNeedsNoCheckAndCountsInAnInt() {
        assertThat(fastVariant("filter")).doesNotContain("dc_fail").contains("int offset = 0;");
    }

    @Test
    void aLongCounterIsWidenedOnlyAfterTheLoopsTest() {
        assertThat(fastVariant("filter")).containsSubsequence("while (offset < ", "(long) offset");
    }

    @Test
    void anIndexIntoParallelArraysIsCheckedOnceIfTheirLengthsAllow() {
        String[] loops = fastVariant("descend").split("while ");
        assertThat(loops).hasSize(3);
        assertThat(loops[0]).contains("(long) weights_length <= (long) next_length");
        assertThat(loops[1]).containsOnlyOnce("dc_fail").contains(", weights_length);");
        assertThat(loops[2]).contains(", weights_length);", ", next_length);");
    }

    @Test
    void aLocalArrayThatIsWrittenBeforeItIsReadIsNotZeroed() {
        assertThat(fastVariant("sortFour")).contains("sorted[at] = ").doesNotContain("] = 0;");
    }
}
