package io.dotcompute.language;

import static io.dotcompute.kernel.WorkItem.globalId;
import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.Runtimes;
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
}
