package io.dotcompute.spring.internal;

import io.dotcompute.launch.LaunchListener;

/** Gives each runtime, as it starts, the listener that reports its launches. */
public interface ListenerFactory {
    LaunchListener listenerFor(String runtime);
}
