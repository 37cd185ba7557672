package io.dotcompute.translate.internal;

import java.util.List;

/**
 * Java code translated to OpenCL C. Immutable. Builds are cached by its identity. Hold it weakly, since it keeps its
 * class loader alive.
 */
public interface JavaKernel {
    /** See {@link Feature#LONG_LOOPS}. */
    int SHORT_LOOP_ROUNDS = 256;

    /** Class and method, as in {@code Pricing.scale}. Several lambdas may share one. */
    String name();

    /** The program, in ASCII. Floating-point contraction is off unless it is built with {@code -D DC_FAST_MATH}. */
    String source();

    /** The same program with another way into its kernel functions, which keep their names. */
    String source(Prologue prologue);

    /** The {@code kernel} functions in the source. A launch's plan picks among them. */
    List<String> entryPoints();

    boolean needs(Feature feature);

    /** Whether it cannot tell how its items are grouped. */
    default boolean ignoresGroups() {
        return !needs(Feature.WHOLE_GROUPS) && !needs(Feature.GROUP_IDS);
    }

    boolean hasLoop();

    /** Its conditions, loop tests and unproven checks, whose number decides how long a driver takes to build it. */
    int branches();

    /** The local memory that a work-group needs, not counting the shared memory whose size each launch sets. */
    long localMemoryBytes();

    /** The most items that its local arrays and sub-groups allow in a work-group, on any device. */
    int maxWorkGroupSize();

    /** Refuses a work-group of this many items, with the reason, if no device could run it. */
    void checkWorkGroupSize(long items);

    /** What a kernel function does before the user's code. */
    enum Prologue {
        PLAIN,
        /**
         * Returns at once if an earlier launch has reported a fault in the same status buffer. It takes two more arguments:
         * that buffer, and an int to add to its own fault sites, which must exceed all sites of the earlier launches.
         */
        GUARDED,
        /**
         * Runs many calls in one launch of one dimension, each in work-groups of its own. Only the buffers stay arguments, and
         * one is added before them, the table. It starts with an int for each work-group: the byte offset in the table of
         * its call's row. A row is longs: the call's first work-group, its number of items, and then all that the plain
         * function takes by value. The kernel must not use work-groups, local memory or scratch.
         */
        MERGED
    }

    /** What a device or a launch must provide. */
    enum Feature {
        DOUBLE,
        ATOMICS,
        LONG_ATOMICS,
        /** Constants do not bound its loops to {@link #SHORT_LOOP_ROUNDS} rounds in all. */
        LONG_LOOPS,
        /** It accumulates into elements that items may share. */
        SHARED_UPDATES,
        /** It has barriers or local memory, so the local size must divide the global size. */
        WHOLE_GROUPS,
        /** It reads local or group ids or sizes, so the result may depend on the local size. */
        GROUP_IDS,
        /** Its local memory is sized by {@code sharedMemoryBytes}. */
        SHARED_MEMORY,
        GRID_BARRIER,
        MATRIX_TILES
    }
}
