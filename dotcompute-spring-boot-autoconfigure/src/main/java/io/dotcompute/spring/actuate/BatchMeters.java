package io.dotcompute.spring.actuate;

import io.dotcompute.launch.LaunchListener;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Records the size of each batch, and how long its requests were queued. The runtime bounds the number of names. */
final class BatchMeters implements LaunchListener {
    private static final Ending IGNORED = (ranOn, failure) -> {};

    private record Meters(DistributionSummary size, Timer queued) {}

    private final MeterRegistry registry;
    private final Tags tags;
    private final Map<String, Meters> byName = new ConcurrentHashMap<>();

    BatchMeters(MeterRegistry registry, Tags tags) {
        this.registry = registry;
        this.tags = tags;
    }

    @Override
    public Ending started(String kernel) {
        return IGNORED;
    }

    @Override
    public void batchStarted(String name, long[] queuedNanos) {
        Meters meters = byName.computeIfAbsent(name, this::register);
        meters.size.record(queuedNanos.length);
        for (long nanos : queuedNanos) {
            meters.queued.record(nanos, TimeUnit.NANOSECONDS);
        }
    }

    private Meters register(String name) {
        return new Meters(
                DistributionSummary.builder("dotcompute.batch.size")
                        .description("Requests in each merged launch or batch")
                        .tags(tags.and("name", name))
                        .register(registry),
                Timer.builder("dotcompute.batch.wait")
                        .description("Time that each request was queued for its batch")
                        .tags(tags.and("name", name))
                        .register(registry));
    }
}
