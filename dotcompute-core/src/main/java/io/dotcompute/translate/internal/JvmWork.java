package io.dotcompute.translate.internal;

/**
 * One launch on the JVM device, as units that any threads may run in any order. Run every unit, then ask for
 * {@link #nextStage()}, until there is none.
 */
public interface JvmWork {
    /** Items, or work-groups if the kernel needs whole ones. */
    long units();

    /** Runs units {@code from} (inclusive) to {@code to} (exclusive), or throws the exception that an item raised. */
    void run(long from, long to);

    /** Ends a stage, and says whether the units must all run again. */
    boolean nextStage();
}
