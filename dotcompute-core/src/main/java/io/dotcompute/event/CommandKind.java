package io.dotcompute.event;

/** What a profiled command did. */
public enum CommandKind {
    KERNEL,
    /** From host to device. */
    WRITE,
    /** From device to host. */
    READ,
    COPY,
    FILL
}
