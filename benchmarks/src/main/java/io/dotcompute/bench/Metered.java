package io.dotcompute.bench;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.spring.actuate.LaunchMeters;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;

/** A runtime that times each launch in Micrometer, as the starter's does. */
final class Metered implements AutoCloseable {
    final ComputeRuntime compute;

    private final MeterRegistry meters = new SimpleMeterRegistry();

    private Metered(Bench bench) {
        compute = ComputeRuntime.builder()
                .streamPool(bench.compute.streamPool())
                .memoryPool(bench.compute.memoryPool())
                .launchListener(LaunchMeters.listener(meters))
                .launchListener(LaunchMeters.batchListener(meters))
                .build();
    }

    static Metered of(Bench bench) {
        return bench.shared(Metered.class, () -> new Metered(bench));
    }

    long timedLaunches() {
        return meters.find("dotcompute.kernel").timers().stream()
                .mapToLong(Timer::count)
                .sum();
    }

    @Override
    public void close() {
        compute.close();
    }
}
