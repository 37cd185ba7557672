package io.dotcompute.event;

/** One finished command, with nanoseconds on the device's clock. Immutable. Only DotCompute implements this interface. */
public interface CommandRecord {
    String name();

    CommandKind kind();

    /** The name of the queue that ran it. */
    String queue();

    /** The bytes moved, or 0 for a kernel. */
    long bytes();

    /** When the command was put in its queue. */
    long queuedNanos();

    /** When the command was handed to the device. */
    long submittedNanos();

    /** When the command began to run. */
    long startedNanos();

    /** When the command ended. */
    long endedNanos();
}
