package io.dotcompute.translate.internal;

import io.dotcompute.translate.internal.table.PackedArguments;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kernel with the argument values of one launch, as they were when this object was made. Used by one thread at a
 * time.
 */
public interface KernelCall {
    JavaKernel kernel();

    /** An array's index in this list is its slot. */
    List<ArrayArgument> arrays();

    /** The tables of its objects, or null if it has none. */
    @Nullable
    PackedArguments objects();

    /** The raw bits of its scalars and lengths, which with the arrays and the grid decide a launch. Do not change them. */
    long[] inputs();

    /**
     * Analyses this launch and chooses the kernel variant to run on an OpenCL device.
     *
     * @throws io.dotcompute.error.KernelTranslationException if the items provably conflict
     */
    LaunchPlan plan(Grid grid);

    /**
     * Prepares to run on the JVM, on the arrays in place. Each argument must have exactly the type that the kernel
     * declares. It refuses what {@link #plan} refuses.
     */
    JvmWork onJvm(Grid grid);

    /**
     * Runs every item on this thread, and throws the first conflict between two of them, or the first fault.
     *
     * @param copies for each of {@link #arrays()}, a device array that wraps a flat Java array, or a {@code boolean[]}
     * @throws io.dotcompute.error.DataRaceException if two items conflict
     */
    void checkRaces(Grid grid, List<Object> copies, CheckBudget budget);
}
