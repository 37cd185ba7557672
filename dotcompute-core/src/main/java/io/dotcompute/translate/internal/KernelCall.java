package io.dotcompute.translate.internal;

import java.util.List;

/** A kernel with the values that one launch gives it, read when the call was made. Used by one thread at a time. */
public interface KernelCall {
    JavaKernel kernel();

    /** An array's place in this list is its slot. */
    List<ArrayArgument> arrays();

    /**
     * Proves what it can about this launch on an OpenCL device.
     *
     * @throws io.dotcompute.error.KernelTranslationException if the items provably conflict
     */
    LaunchPlan plan(Grid grid);

    /**
     * Prepares to run on the JVM, on the arrays in place. Each argument must have the very type that the kernel
     * declares. It refuses what {@link #plan} refuses.
     */
    JvmWork onJvm(Grid grid);
}
