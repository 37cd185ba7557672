package io.dotcompute.spring.shop;

import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.spring.ComputeKernels;

@ComputeKernels
final class Blas {
    private Blas() {}

    @Kernel
    static void saxpy(float a, float[] x, float[] y) {
        int i = WorkItem.globalId(0);
        y[i] = a * x[i] + y[i];
    }
}
