package io.dotcompute.bench;

import io.dotcompute.kernel.FloatArray;
import io.dotcompute.launch.KernelLauncher;

/** {@code y = a * x + y}, the lightest of work. */
final class Saxpy {
    static final float A = 1.7f;

    private Saxpy() {}

    static void launch(KernelLauncher compute, float a, FloatArray x, FloatArray y, int n) {
        compute.forEach(n, i -> y.set(i, a * x.get(i) + y.get(i)));
    }

    static void launch(KernelLauncher compute, float a, float[] x, float[] y) {
        compute.forEach(y.length, i -> y[i] = a * x[i] + y[i]);
    }

    static void stream(float a, float[] x, float[] y) {
        Loops.inRuns(y.length, (from, to) -> {
            for (int i = from; i < to; i++) {
                y[i] = a * x[i] + y[i];
            }
        });
    }

    static float[] expected(float[] x, float[] y) {
        float[] result = new float[y.length];
        for (int i = 0; i < y.length; i++) {
            result[i] = A * x[i] + y[i];
        }
        return result;
    }
}
