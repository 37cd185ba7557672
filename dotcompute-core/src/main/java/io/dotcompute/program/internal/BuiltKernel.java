package io.dotcompute.program.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.driver.internal.KernelInfo;

/** One kernel of a built program. Safe from many threads. */
public final class BuiltKernel {
    private final BuiltProgram program;
    private final String name;
    private volatile KernelStock stock;

    BuiltKernel(BuiltProgram program, String name, KernelStock stock) {
        this.program = program;
        this.name = name;
        this.stock = stock;
    }

    public BuiltProgram program() {
        return program;
    }

    public String name() {
        return name;
    }

    public KernelInfo info() {
        return stock.info();
    }

    /** Builds the program again first, if it was lost with the device or has left the cache. */
    public KernelInstance borrow() {
        KernelStock known = stock;
        if (known.build().session().isLost() || !known.build().tryHold()) {
            known = requireNonNull(program.holdBuild().kernels().get(name));
            stock = known;
        }
        return known.borrow();
    }
}
