package io.dotcompute.event.internal;

import io.dotcompute.event.CommandKind;

/** What the profiler is told of a command besides its times. */
public record Command(String name, CommandKind kind, String queue, long bytes, int requests, long requestWaitNanos) {}
