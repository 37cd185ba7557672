package io.dotcompute.spring.actuate;

import static io.dotcompute.spring.actuate.MetricsOnlyConfig.field;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.dotcompute.launch.LaunchListener;
import io.micrometer.common.KeyValue;
import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.LongTaskTimer;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.internal.DefaultLongTaskTimer;
import io.micrometer.core.instrument.noop.NoopMeter;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.observation.Observation;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Records to cached meters what {@link DefaultMeterObservationHandler} would record for a launch's observation. */
final class LaunchTimers implements LaunchListener {
    private static final Ending IGNORED = (ranOn, failure) -> {};

    private final MetricsOnlyConfig config;
    private final KeyValue device;
    private final MeterRegistry registry;
    private final Clock clock;
    private final boolean timesActive;
    private final Field meterFilters = field(MeterRegistry.class, "filters");

    // Replaced, never cleared, so that a look-up that races with a removal stores its meter in the old cache.
    private volatile Cache cache;

    LaunchTimers(MetricsOnlyConfig config, KeyValue device) throws ReflectiveOperationException {
        this.config = config;
        this.device = device;
        registry = (MeterRegistry)
                field(DefaultMeterObservationHandler.class, "meterRegistry").get(config.handler());
        clock = registry.config().clock();
        timesActive = longTaskTimerFlag().getBoolean(config.handler());
        cache = emptyCache();
        registry.config().onMeterRemoved(meter -> cache = emptyCache());
    }

    /** Whether these meters are still all that an observation would give. */
    boolean suffice() {
        return config.holds();
    }

    @Override
    public Ending started(String kernel) {
        if (!config.enables(LaunchObserver.NAME)) {
            return IGNORED;
        }
        LongTaskTimer active = timesActive ? active(kernel) : null;
        LongTaskTimer.Sample task = active == null ? null : active.start();
        if (task != null && active instanceof DefaultLongTaskTimer) {
            // This kind of task returns its duration, which saves two readings of the clock.
            return (ranOn, failure) -> record(kernel, LaunchObserver.placement(ranOn), failure, task.stop());
        }
        long start = clock.monotonicTime();
        return (ranOn, failure) -> {
            record(kernel, LaunchObserver.placement(ranOn), failure, clock.monotonicTime() - start);
            if (task != null) {
                task.stop();
            }
        };
    }

    private LongTaskTimer active(String kernel) {
        Map<String, LongTaskTimer> timers = cache().active;
        LongTaskTimer timer = timers.get(kernel);
        if (timer == null) {
            timer = registry.more().longTaskTimer(LaunchObserver.NAME + ".active", tags(context(kernel)));
            keep(timers, kernel, timer);
        }
        return timer;
    }

    private void record(String kernel, KeyValue placement, @Nullable Throwable failure, long nanos) {
        Timer timer = failure == null
                ? successes(kernel, placement)
                : lookUp(kernel, placement, failure.getClass().getSimpleName());
        timer.record(nanos, NANOSECONDS);
    }

    @SuppressWarnings("ReferenceEquality")
    private Timer successes(String kernel, KeyValue placement) {
        Map<String, Timer> timers = placement == LaunchObserver.ON_JVM ? cache().onJvm : cache().onDevice;
        Timer timer = timers.get(kernel);
        if (timer == null) {
            timer = lookUp(kernel, placement, "none");
            keep(timers, kernel, timer);
        }
        return timer;
    }

    private Timer lookUp(String kernel, KeyValue placement, String error) {
        List<Tag> tags = tags(config.filter(context(kernel).addLowCardinalityKeyValue(placement)));
        tags.add(Tag.of("error", error));
        return registry.timer(LaunchObserver.NAME, tags);
    }

    private Observation.Context context(String kernel) {
        return new Observation.Context()
                .addLowCardinalityKeyValue(device)
                .addLowCardinalityKeyValue(KeyValue.of("kernel", kernel));
    }

    private static List<Tag> tags(Observation.Context context) {
        List<Tag> tags = new ArrayList<>();
        context.getLowCardinalityKeyValues().forEach(pair -> tags.add(Tag.of(pair.getKey(), pair.getValue())));
        return tags;
    }

    /** A denied meter is not kept, since its filter may accept it later. */
    private static <M extends Meter> void keep(Map<String, M> meters, String kernel, M meter) {
        if (!(meter instanceof NoopMeter)) {
            meters.put(kernel, meter);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private Cache cache() {
        Cache current = cache;
        if (current.filters != meterFilters()) {
            current = emptyCache();
            cache = current;
        }
        return current;
    }

    private Cache emptyCache() {
        return new Cache(meterFilters());
    }

    /** The registry replaces this array when it gets a filter, and tells no listener. */
    private Object meterFilters() {
        try {
            return meterFilters.get(registry);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Field longTaskTimerFlag() throws NoSuchFieldException {
        try {
            return field(DefaultMeterObservationHandler.class, "includeActiveObservationLongTaskTimer");
        } catch (NoSuchFieldException olderMicrometer) {
            return field(DefaultMeterObservationHandler.class, "shouldCreateLongTaskTimer");
        }
    }

    /** The meters by kernel, as registered under one set of meter filters. */
    private static final class Cache {
        final Object filters;
        final Map<String, LongTaskTimer> active = new ConcurrentHashMap<>();
        final Map<String, Timer> onDevice = new ConcurrentHashMap<>();
        final Map<String, Timer> onJvm = new ConcurrentHashMap<>();

        Cache(Object filters) {
            this.filters = filters;
        }
    }
}
