package io.dotcompute.algorithms;

import io.dotcompute.Runtimes;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.LaunchOptions;

/** The kernels that a product or a search can take, on each device that can run them. */
enum Form {
    OPENCL_DEFAULT(Runtimes.OPENCL, ""),
    OPENCL_TILES(Runtimes.OPENCL, Form.GPU_SIZES),
    OPENCL_MATRIX_TILES(Runtimes.OPENCL, Form.GPU_SIZES + " tensor-matmul=1x2x2x1"),
    JVM_DEFAULT(Runtimes.JVM, ""),
    JVM_TILES(Runtimes.JVM, Form.GPU_SIZES),
    JVM_MATRIX_TILES(Runtimes.JVM, Form.GPU_SIZES + " tensor-matmul=2x2x4x4");

    private static final String GPU_SIZES = "matmul=8x8x8x8x8 small-matmul=8x8x4x4x8 matvec=32x8x4";

    final Runtimes runtimes;
    private final String tuning;

    Form(Runtimes runtimes, String tuning) {
        this.runtimes = runtimes;
        this.tuning = tuning;
    }

    Algorithms algorithms() {
        return algorithms(LaunchOptions.defaults());
    }

    Algorithms algorithms(LaunchOptions options) {
        return algorithmsOn(runtimes.shared().with(options));
    }

    Algorithms algorithmsOn(KernelLauncher launcher) {
        return Algorithms.on(launcher).with(Tuning.parse(tuning));
    }
}
