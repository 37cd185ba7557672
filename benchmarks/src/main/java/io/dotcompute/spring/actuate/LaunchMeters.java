package io.dotcompute.spring.actuate;

import io.dotcompute.launch.LaunchListener;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.observation.ObservationRegistry;

/** Lets the benchmarks meter launches with the starter's own listener. */
public final class LaunchMeters {
    private LaunchMeters() {}

    public static LaunchListener listener(MeterRegistry meters) {
        ObservationRegistry observations = ObservationRegistry.create();
        observations.observationConfig().observationHandler(new DefaultMeterObservationHandler(meters));
        return new LaunchObserver(observations, "default");
    }
}
