package io.dotcompute.device.internal.selftest;

import io.dotcompute.translate.internal.JavaKernel;
import java.util.Locale;

/** The parts of the self-test. */
public enum Part {
    ARITHMETIC("the device is not used"),
    FLOAT_EDGES("such results may differ from Java's"),
    LONG_LOOPS("kernels with loops are refused, unless constants bound them to " + JavaKernel.SHORT_LOOP_ROUNDS
            + " rounds in all"),
    DOUBLE("kernels that use double are refused"),
    ATOMICS("kernels that update shared elements are refused"),
    LONG_ATOMICS("kernels that update a shared long or double are refused"),
    BARRIERS("kernels with barriers or local memory are refused"),
    TENSOR_CORES("matrix tiles are emulated, and the algorithms do without them"),
    QUEUE_ORDER("queues run in order");

    final String onFailure;

    Part(String onFailure) {
        this.onFailure = onFailure;
    }

    /** These share one program, and run when the device is selected. */
    boolean runsAtStart() {
        return this == ARITHMETIC || this == FLOAT_EDGES || this == LONG_LOOPS;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
