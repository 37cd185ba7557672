package io.dotcompute.event;

/** One finished command, with nanoseconds on the device's clock. Immutable. Only DotCompute implements this interface. */
public interface CommandRecord {
    String name();

    CommandKind kind();

    /** The name of the queue that ran it. */
    String queue();

    /** The bytes moved, or 0 for a kernel. */
    long bytes();

    long queuedNanos();

    long submittedNanos();

    long startedNanos();

    long endedNanos();
}
