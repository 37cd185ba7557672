package io.dotcompute.spring.actuate;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.launch.LaunchListener;
import io.micrometer.common.KeyValue;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Observes each launch of one runtime, as a child of the caller's observation. While an observation would only feed
 * meters, it records to them directly, which costs far less.
 *
 * <p>The names, tags and values are the same either way, and meter filters apply. A handler that is added while the
 * application runs takes effect from the next launch. Where Micrometer's private fields cannot be read, it makes full
 * observations. The meter of active launches is turned off by
 * {@code management.metrics.observations.ignored-meters=long_task_timer} in Boot 4.0, and by
 * {@code management.observations.long-task-timer.enabled=false} in Boot 3.5.
 */
final class LaunchObserver implements LaunchListener {
    static final String NAME = "dotcompute.kernel";
    static final KeyValue ON_JVM = KeyValue.of("placement", "jvm");
    private static final KeyValue ON_DEVICE = KeyValue.of("placement", "device");
    private static final Logger LOG = LoggerFactory.getLogger(LaunchObserver.class);

    private final ObservationRegistry registry;
    private final KeyValue device;
    private final @Nullable LaunchTimers timers;

    LaunchObserver(ObservationRegistry registry, String runtime) {
        this.registry = registry;
        this.device = KeyValue.of("device", runtime);
        this.timers = timers(registry, device);
    }

    private static @Nullable LaunchTimers timers(ObservationRegistry registry, KeyValue device) {
        try {
            MetricsOnlyConfig config = MetricsOnlyConfig.of(registry);
            return config == null ? null : new LaunchTimers(config, device);
        } catch (ReflectiveOperationException | RuntimeException e) {
            LOG.debug("Cannot read Micrometer's configuration, so every launch is a full observation", e);
            return null;
        }
    }

    static KeyValue placement(Device ranOn) {
        return ranOn.type() == DeviceType.JVM ? ON_JVM : ON_DEVICE;
    }

    @Override
    public Ending started(String kernel) {
        if (timers != null && timers.suffice()) {
            return timers.started(kernel);
        }
        Observation observation = Observation.createNotStarted(NAME, registry)
                .contextualName(kernel)
                .lowCardinalityKeyValue(device)
                .lowCardinalityKeyValue("kernel", kernel)
                .start();
        return (ranOn, failure) -> {
            observation.lowCardinalityKeyValue(placement(ranOn));
            if (failure != null) {
                observation.error(failure);
            }
            observation.stop();
        };
    }
}
