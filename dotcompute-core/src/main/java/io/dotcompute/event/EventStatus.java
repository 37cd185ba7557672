package io.dotcompute.event;

/** How far a command has come. */
public enum EventStatus {
    QUEUED,
    SUBMITTED,
    RUNNING,
    COMPLETE,
    FAILED
}
