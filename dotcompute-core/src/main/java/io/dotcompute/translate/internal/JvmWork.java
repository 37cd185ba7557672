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

    /** Ends a stage. Returns true if another follows, for which all units must run again. */
    boolean nextStage();
}
