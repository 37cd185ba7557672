package io.dotcompute.device.internal.selftest;

import java.util.List;

/** What the self-test tries when a part fails. */
public enum Workaround {
    NONE(""),
    /** PoCL 7's default method miscompiles barriers with or without optimisation. PoCL reads the setting at each build. */
    POCL_CBS("PoCL's work-group method is set to cbs for the process"),
    UNOPTIMIZED("such kernels are built with -cl-opt-disable"),
    /** Intel's CPU runtime lets a marker with a wait list end before an earlier barrier. */
    WAIT_FOR_BARRIER("markers and barriers name the queue's last barrier in their wait lists");

    final String description;

    Workaround(String description) {
        this.description = description;
    }

    /** In the order in which they are tried. */
    static List<Workaround> candidates(Part part, boolean pocl) {
        return switch (part) {
            case BARRIERS -> List.of(pocl ? POCL_CBS : UNOPTIMIZED);
            case DOUBLE, ATOMICS, LONG_ATOMICS -> List.of(UNOPTIMIZED);
            case QUEUE_ORDER -> List.of(WAIT_FOR_BARRIER);
            case ARITHMETIC, FLOAT_EDGES, LONG_LOOPS, TENSOR_CORES -> List.of();
        };
    }

    /** What it adds to the build options, with a leading space. */
    public String options() {
        return this == UNOPTIMIZED ? " -cl-opt-disable" : "";
    }
}
