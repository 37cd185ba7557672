package io.dotcompute.event;

/** One finished command, with nanoseconds on the device's clock. Immutable. Only DotCompute implements this interface. */
public interface CommandRecord {
    String name();

    CommandKind kind();

    /** The name of the queue that ran it. */
    String queue();

    /** The bytes moved, or 0 for a kernel. */
    long bytes();

    /** The calls that a kernel carried, which is more than 1 if they were merged. It is 0 for any other command. */
    int requests();

    /** The longest time that one of those calls was queued for merging, on the host's clock. */
    long requestWaitNanos();

    /** When the command was put in its queue. */
    long queuedNanos();

    /** When the command was handed to the device. */
    long submittedNanos();

    /** When the command began to run. */
    long startedNanos();

    /** When the command ended. */
    long endedNanos();
}
