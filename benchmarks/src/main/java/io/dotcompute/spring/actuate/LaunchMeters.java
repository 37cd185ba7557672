package io.dotcompute.spring.actuate;

import io.dotcompute.launch.LaunchListener;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.observation.ObservationHandler.FirstMatchingCompositeObservationHandler;
import io.micrometer.observation.ObservationRegistry;

/** Lets the benchmarks meter launches with the starter's own listener. */
public final class LaunchMeters {
    private LaunchMeters() {}

    /** With the handler that Boot 4.2 registers by default, which has no long task timer. */
    public static LaunchListener batchListener(MeterRegistry meters) {
        return new BatchMeters(meters, Tags.of("device", "default"));
    }

    public static LaunchListener listener(MeterRegistry meters) {
        ObservationRegistry observations = ObservationRegistry.create();
        observations
                .observationConfig()
                .observationHandler(new FirstMatchingCompositeObservationHandler(
                        DefaultMeterObservationHandler.builder(meters).build()));
        return new LaunchObserver(observations, "default");
    }
}
