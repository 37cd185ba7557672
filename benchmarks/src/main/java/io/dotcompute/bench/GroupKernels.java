package io.dotcompute.bench;

import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.program.Program;

/** The Java kernels that use work-groups. */
final class GroupKernels {
    static final int TILE = 16;
    static final int BINS = 256;

    private GroupKernels() {}

    static KernelHandle handle(Bench bench, String name) {
        return bench.shared(Program.class, () -> bench.compute.compiler().compileKernel(GroupKernels.class))
                .kernel(name);
    }

    @Kernel
    static void tiledMatmul(int n, float[] a, float[] b, float[] c) {
        float[] tileA = LocalMemory.floats(TILE * TILE);
        float[] tileB = LocalMemory.floats(TILE * TILE);
        int x = WorkItem.localId(0);
        int y = WorkItem.localId(1);
        int column = WorkItem.globalId(0);
        int row = WorkItem.globalId(1);
        float sum = 0;
        for (int start = 0; start < n; start += TILE) {
            tileA[y * TILE + x] = a[row * n + start + x];
            tileB[y * TILE + x] = b[(start + y) * n + column];
            WorkItem.barrier();
            for (int k = 0; k < TILE; k++) {
                sum += tileA[y * TILE + k] * tileB[k * TILE + x];
            }
            WorkItem.barrier();
        }
        c[row * n + column] = sum;
    }

    @Kernel
    static void histogram(int[] values, int[] counts) {
        int[] groupCounts = LocalMemory.ints(BINS);
        for (int i = WorkItem.globalId(0); i < values.length; i += WorkItem.globalSize(0)) {
            Atomics.add(groupCounts, values[i], 1);
        }
        WorkItem.barrier();
        int bin = WorkItem.localId(0);
        Atomics.add(counts, bin, groupCounts[bin]);
    }
}
