package io.dotcompute.spring.actuate;

import io.dotcompute.device.DeviceType;
import io.dotcompute.launch.LaunchListener;
import io.micrometer.common.KeyValue;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;

/** Observes each launch of one runtime, as a child of the caller's observation. */
final class LaunchObserver implements LaunchListener {
    private static final KeyValue ON_JVM = KeyValue.of("placement", "jvm");
    private static final KeyValue ON_DEVICE = KeyValue.of("placement", "device");

    private final ObservationRegistry registry;
    private final KeyValue device;

    LaunchObserver(ObservationRegistry registry, String runtime) {
        this.registry = registry;
        this.device = KeyValue.of("device", runtime);
    }

    @Override
    public Ending started(String kernel) {
        Observation observation = Observation.createNotStarted("dotcompute.kernel", registry)
                .contextualName(kernel)
                .lowCardinalityKeyValue(device)
                .lowCardinalityKeyValue("kernel", kernel)
                .start();
        return (ranOn, failure) -> {
            observation.lowCardinalityKeyValue(ranOn.type() == DeviceType.JVM ? ON_JVM : ON_DEVICE);
            if (failure != null) {
                observation.error(failure);
            }
            observation.stop();
        };
    }
}
