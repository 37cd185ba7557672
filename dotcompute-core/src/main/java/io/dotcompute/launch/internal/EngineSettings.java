package io.dotcompute.launch.internal;

import io.dotcompute.launch.Placement;
import java.time.Duration;

/** How an engine runs launches. {@code maxWaiters} bounds the requests that are queued for merging, or in each batcher. */
public record EngineSettings(
        Duration kernelTimeout,
        Duration closeTimeout,
        Placement placement,
        boolean merging,
        int maxWaiters,
        boolean raceCheck) {
    public static final EngineSettings DEFAULTS =
            new EngineSettings(Duration.ofMinutes(10), Duration.ofSeconds(30), Placement.DEVICE, true, 65_536, false);
}
