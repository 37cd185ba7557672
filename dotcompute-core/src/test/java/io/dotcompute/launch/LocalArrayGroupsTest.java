package io.dotcompute.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.program.KernelHandle;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class LocalArrayGroupsTest {
    /** Gives the item back, through the largest local array that there may be. */
    private static int throughArray(int item, int slot) {
        int[] cells = new int[2048];
        cells[slot & 2047] = item;
        return cells[(slot + 2048) & 2047];
    }

    @ParameterizedTest
    @EnumSource
    void theGroupsChosenForALargeLaunchFitItsLocalArrays(Runtimes runtime) {
        ComputeRuntime compute = runtime.shared();
        // Enough for a CPU to get its largest groups.
        int count = Math.min(compute.device().limits().computeUnits(), 16) << 16;
        int[] line = new int[count];
        compute.forEach(count, i -> line[i] = throughArray(i, line[i]));
        assertThat(line).isEqualTo(Runtimes.indices(count));

        int[] plane = new int[count];
        compute.forEach(256, count / 256, (x, y) -> plane[y * 256 + x] = throughArray(y * 256 + x, line[x]));
        assertThat(plane).isEqualTo(line);
    }

    static class Kernels {
        @Kernel
        static void roundTrip(int[] out) {
            int i = WorkItem.globalId(0);
            out[i] = throughArray(i, out[i]);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theLargestGroupThatAHandleReportsRunsAndALargerOneIsRefusedWithTheReason(Runtimes runtime) {
        try (ComputeRuntime compute = runtime.builder().build()) {
            KernelHandle kernel =
                    compute.compiler().compileKernel(Kernels.class).kernel("roundTrip");
            int most = kernel.maxWorkGroupSize();
            int[] out = new int[most];
            compute.execute(kernel, ExecutionConfiguration.create1D(most, most), (Object) out);
            assertThat(out).isEqualTo(Runtimes.indices(most));

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> compute.execute(
                            kernel, ExecutionConfiguration.create1D(1024, 1024), (Object) new int[1024]))
                    .withMessageContaining(
                            "8192 bytes of local arrays for each item, so a work-group may hold at most 512 items");
        }
    }
}
