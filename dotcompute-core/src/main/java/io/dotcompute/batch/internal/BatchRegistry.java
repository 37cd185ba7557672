package io.dotcompute.batch.internal;

import io.dotcompute.batch.BatchStatistics;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.NamedCounters;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** What the batches of one runtime share: their limits, their counts by name, and the schedulers to close. */
public final class BatchRegistry implements AutoCloseable {

    final DeviceContext context;
    final int maxWaiters;
    final long queueTimeoutNanos;
    final long runTimeoutNanos;
    final Set<BatchScheduler<?>> open = ConcurrentHashMap.newKeySet();

    private final NamedCounters<BatchCounters> counters;

    /** {@code listener} hears of each batch: its name, and how long each of its requests was queued. */
    public BatchRegistry(
            DeviceContext context,
            int maxWaiters,
            long queueTimeoutNanos,
            long runTimeoutNanos,
            BiConsumer<String, long[]> listener) {
        this.context = context;
        this.maxWaiters = maxWaiters;
        this.queueTimeoutNanos = queueTimeoutNanos;
        this.runTimeoutNanos = runTimeoutNanos;
        this.counters = new NamedCounters<>(name -> new BatchCounters(name, listener));
    }

    public BatchCounters counters(String name) {
        return counters.get(name);
    }

    /** The statistics of several runtimes by name, with the counts added up. */
    public static List<BatchStatistics> statistics(List<BatchRegistry> registries) {
        Map<String, BatchStatistics> totals = new TreeMap<>();
        registries.forEach(registry ->
                registry.counters.asMap().forEach((name, own) -> totals.put(name, own.plus(totals.get(name)))));
        return List.copyOf(totals.values());
    }

    @Override
    public void close() {
        open.forEach(BatchScheduler::close);
    }
}
