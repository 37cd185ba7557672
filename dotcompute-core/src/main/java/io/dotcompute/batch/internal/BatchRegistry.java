package io.dotcompute.batch.internal;

import io.dotcompute.batch.BatchStatistics;
import io.dotcompute.device.internal.DeviceContext;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;

/** What the batches of one runtime share: their limits, their counts by name, and the schedulers to close. */
public final class BatchRegistry implements AutoCloseable {
    public static final int DEFAULT_MAX_WAITERS = 65_536;
    private static final int MOST_NAMES = 512;

    final DeviceContext context;
    final int maxWaiters;
    final long queueTimeoutNanos;
    final long runTimeoutNanos;
    final Set<BatchScheduler<?>> open = ConcurrentHashMap.newKeySet();

    private final BiConsumer<String, long[]> listener;
    private final Map<String, BatchCounters> counters = new ConcurrentHashMap<>();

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
        this.listener = listener;
    }

    public BatchCounters counters(String name) {
        BatchCounters known = counters.get(name);
        return known != null
                ? known
                : counters.computeIfAbsent(
                        counters.size() < MOST_NAMES ? name : "(other)", key -> new BatchCounters(key, listener));
    }

    /** The statistics of several runtimes by name, with the counts added up. */
    public static List<BatchStatistics> statistics(List<BatchRegistry> registries) {
        Map<String, BatchStatistics> totals = new TreeMap<>();
        registries.forEach(
                registry -> registry.counters.forEach((name, own) -> totals.put(name, own.plus(totals.get(name)))));
        return List.copyOf(totals.values());
    }

    @Override
    public void close() {
        open.forEach(BatchScheduler::close);
    }
}
