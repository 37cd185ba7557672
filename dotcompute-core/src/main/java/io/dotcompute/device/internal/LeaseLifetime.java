package io.dotcompute.device.internal;

/** What ends a lease on memory, from the most to the least predictable. */
public enum LeaseLifetime {
    /** The end of a launch or a transfer. Only a queue that the application holds can delay it. */
    COMMAND,

    /** The end of a scope. Its own further requests go ahead of other waiters, but its body may make others that wait. */
    SCOPE,

    /** The application, which may need any number of other leases first. */
    APPLICATION
}
