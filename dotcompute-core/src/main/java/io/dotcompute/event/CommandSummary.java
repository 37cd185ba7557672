package io.dotcompute.event;

/**
 * All commands of one name and kind since the profiler was reset. Percentiles are within 1%. Immutable. Only DotCompute
 * implements this interface.
 */
public interface CommandSummary {
    String name();

    CommandKind kind();

    long count();

    long totalNanos();

    /** This total over that of all commands, from 0 to 1. */
    double share();

    long medianNanos();

    long p95Nanos();

    long p99Nanos();

    /** The total time from being queued to starting. */
    long waitNanos();

    long bytes();

    /** The bytes over the total time. */
    double bytesPerSecond();
}
