package io.dotcompute.batch.internal;

import io.dotcompute.batch.BatchStatistics;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The counts behind one name's {@link BatchStatistics}. */
public final class BatchCounters {
    private final String name;
    private final BiConsumer<String, long[]> listener;
    private final LongAdder batches = new LongAdder();
    private final LongAdder requests = new LongAdder();
    private final LongAdder waitNanos = new LongAdder();
    private final LongAccumulator largest = new LongAccumulator(Math::max, 0);
    final LongAdder waiting = new LongAdder();
    final LongAdder refused = new LongAdder();

    private record Snapshot(
            String name, long batches, long requests, long largestBatch, long waitNanos, long waiting, long refused)
            implements BatchStatistics {}

    BatchCounters(String name, BiConsumer<String, long[]> listener) {
        this.name = name;
        this.listener = listener;
    }

    /** Counts a batch, given how long each of its requests was queued. */
    void started(long... queuedNanos) {
        batches.increment();
        requests.add(queuedNanos.length);
        largest.accumulate(queuedNanos.length);
        for (long nanos : queuedNanos) {
            waitNanos.add(nanos);
        }
        listener.accept(name, queuedNanos);
    }

    BatchStatistics plus(@Nullable BatchStatistics other) {
        BatchStatistics base = other != null ? other : new Snapshot(name, 0, 0, 0, 0, 0, 0);
        return new Snapshot(
                name,
                base.batches() + batches.sum(),
                base.requests() + requests.sum(),
                Math.max(base.largestBatch(), largest.get()),
                base.waitNanos() + waitNanos.sum(),
                base.waiting() + waiting.sum(),
                base.refused() + refused.sum());
    }
}
