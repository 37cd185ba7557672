package io.dotcompute.translate.internal;

/**
 * One launch on the JVM device, as units that any threads may run in any order. Run every unit, then call
 * {@link #nextStage()}, and repeat while it returns true.
 */
public interface JvmWork {
    /** Items, or work-groups if the kernel needs whole ones. */
    long units();

    /** Runs units {@code from} (inclusive) to {@code to} (exclusive), or throws the exception that an item raised. */
    void run(long from, long to);

    /** The most units to run between two checks for a stop, however quick the earlier ones were. */
    default long largestChunk() {
        return Long.MAX_VALUE;
    }

    /** Sets what a long unit calls now and then, on its own thread. The check ends the unit by throwing. */
    default void pollWith(Runnable check) {}

    /** Ends a stage. Returns true if another follows, for which all units must run again. */
    boolean nextStage();
}
