package io.dotcompute.event;

import java.util.List;

/**
 * What the device did. The commands cover everything since the last reset, and the times cover the {@link
 * Profiler#records() records} that are still kept. Immutable. Only DotCompute implements this interface.
 */
public interface ProfileSummary {
    /** The longest total first. */
    List<CommandSummary> commands();

    /** From the first start to the last end. */
    long spanNanos();

    /** The time in which at least one command ran. */
    long busyNanos();

    /** The time in which at least two commands ran. */
    long overlapNanos();

    /** The pairs of names that ran at the same time, the longest first; at most 100. */
    List<Overlap> overlaps();

    /** How many records newer ones have replaced. */
    long droppedRecords();

    /** The time for which commands of two names, or two commands of one name, ran together. */
    interface Overlap {
        String first();

        String second();

        long nanos();
    }
}
