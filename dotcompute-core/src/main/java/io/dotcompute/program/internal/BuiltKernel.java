package io.dotcompute.program.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.driver.internal.KernelInfo;

/** One kernel of a built program. Safe from many threads. */
public final class BuiltKernel {
    private final BuiltProgram program;
    private final String name;
    private volatile KernelObjectPool pool;

    BuiltKernel(BuiltProgram program, String name, KernelObjectPool pool) {
        this.program = program;
        this.name = name;
        this.pool = pool;
    }

    public BuiltProgram program() {
        return program;
    }

    public String name() {
        return name;
    }

    public KernelInfo info() {
        return pool.info();
    }

    /** Builds the program again first, if it was lost with the device or has left the cache. */
    public KernelInstance borrow() {
        KernelObjectPool known = pool;
        if (known.build().session().isLost() || !known.build().tryRetain()) {
            known = requireNonNull(program.holdBuild().kernels().get(name));
            pool = known;
        }
        return known.borrow();
    }
}
