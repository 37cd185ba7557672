package io.dotcompute.spring.actuate;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.batch.BatchStatistics;
import io.dotcompute.device.Context;
import io.dotcompute.launch.TransferStatistics;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.spring.internal.NamedRuntime;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.BaseUnits;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The meters that read one runtime's statistics. */
final class RuntimeMeters {
    private final ComputeRuntime runtime;
    private final MeterRegistry registry;
    private final Tags tags;

    RuntimeMeters(NamedRuntime named, MeterRegistry registry) {
        this.runtime = named.runtime();
        this.registry = registry;
        this.tags = Tags.of("device", named.name());
    }

    void register() {
        queues(runtime.streamPool());
        memory(runtime.memoryPool());
        transfers("upload", TransferStatistics::uploads, TransferStatistics::uploadedBytes);
        transfers("download", TransferStatistics::downloads, TransferStatistics::downloadedBytes);
        runtime.addLaunchListener(new BatchMeters(registry, tags));
        gauge(
                "batch.pending",
                "Requests queued for a batch",
                null,
                runtime,
                r -> r.batchStatistics().stream()
                        .mapToLong(BatchStatistics::waiting)
                        .sum());
        counter(
                "batch.refusals",
                "Requests refused as overload",
                runtime,
                r -> r.batchStatistics().stream()
                        .mapToLong(BatchStatistics::refused)
                        .sum());
        counter("device.losses", "Times that the device stopped working", runtime.context(), Context::losses);
    }

    private void queues(StreamPool pool) {
        gauge("queues.active", "Queues in use", null, pool, p -> p.statistics().activeQueues());
        gauge(
                "queues.idle",
                "Queues kept for reuse",
                null,
                pool,
                p -> p.statistics().pooledQueues());
        gauge(
                "queues.max",
                "Most queues in use at once",
                null,
                pool,
                p -> p.statistics().maxQueues());
        gauge(
                "queues.pending",
                "Callers waiting for a queue",
                null,
                pool,
                p -> p.statistics().pendingAcquires());
        counter("queues.creations", "Queues created", pool, p -> p.statistics().totalQueuesCreated());
        counter(
                "queues.timeouts",
                "Waits for a queue that ran out",
                pool,
                p -> p.statistics().timeouts());
        timer(
                "queues.acquire",
                "Queues lent, and the time waited for them",
                pool,
                p -> p.statistics().poolHits() + p.statistics().poolMisses(),
                p -> p.statistics().waitNanos());
    }

    private void memory(MemoryPoolManager pool) {
        String bytes = BaseUnits.BYTES;
        gauge(
                "memory.live",
                "Device memory in use",
                bytes,
                pool,
                p -> p.statistics().liveBytes());
        gauge(
                "memory.idle",
                "Device memory kept for reuse",
                bytes,
                pool,
                p -> p.statistics().idleBytes());
        gauge(
                "memory.max",
                "The budget for device memory",
                bytes,
                pool,
                p -> p.statistics().maxBytes());
        gauge(
                "memory.pinned.live",
                "Pinned memory in use",
                bytes,
                pool,
                p -> p.statistics().pinnedLiveBytes());
        gauge(
                "memory.pinned.idle",
                "Pinned memory kept for reuse",
                bytes,
                pool,
                p -> p.statistics().pinnedIdleBytes());
        gauge(
                "memory.pending",
                "Callers waiting for memory",
                null,
                pool,
                p -> p.statistics().pendingAcquires());
        counter(
                "memory.timeouts",
                "Waits for memory that ran out",
                pool,
                p -> p.statistics().timeouts());
        timer(
                "memory.acquire",
                "Buffers lent, and the time waited for them",
                pool,
                p -> p.statistics().poolHits() + p.statistics().poolMisses(),
                p -> p.statistics().waitNanos());
    }

    private void transfers(
            String direction,
            ToDoubleFunction<TransferStatistics> commands,
            ToDoubleFunction<TransferStatistics> bytes) {
        FunctionCounter.builder(
                        "dotcompute.transfers.commands", runtime, r -> commands.applyAsDouble(r.transferStatistics()))
                .description("Commands that copied between host and device")
                .tags(tags.and("direction", direction))
                .register(registry);
        FunctionCounter.builder("dotcompute.transfers.size", runtime, r -> bytes.applyAsDouble(r.transferStatistics()))
                .description("Data copied between host and device")
                .baseUnit(BaseUnits.BYTES)
                .tags(tags.and("direction", direction))
                .register(registry);
    }

    private <T> void gauge(
            String name, String description, @Nullable String unit, T source, ToDoubleFunction<T> value) {
        Gauge.builder("dotcompute." + name, source, value)
                .description(description)
                .baseUnit(unit)
                .tags(tags)
                .register(registry);
    }

    private <T> void counter(String name, String description, T source, ToDoubleFunction<T> count) {
        FunctionCounter.builder("dotcompute." + name, source, count)
                .description(description)
                .tags(tags)
                .register(registry);
    }

    private <T> void timer(
            String name, String description, T source, ToLongFunction<T> count, ToDoubleFunction<T> nanos) {
        FunctionTimer.builder("dotcompute." + name, source, count, nanos, TimeUnit.NANOSECONDS)
                .description(description)
                .tags(tags)
                .register(registry);
    }
}
