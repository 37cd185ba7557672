package io.dotcompute.queue;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.Context;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.PoolSettings;
import io.dotcompute.device.internal.Settings;
import io.dotcompute.queue.internal.QueuePool;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Leases a context's queues, first come, first served. A borrower gets the properties that it asked for, and none of
 * anybody else's unfinished work. It outlives a lost device. Safe from many threads. Only DotCompute implements this
 * interface.
 *
 * <p>When full, it replaces an idle queue of other properties, and otherwise makes borrowers wait. An interrupt or a
 * cancellation ends a wait and loses no lease. Idle queues above the minimum go up to 10 s after the idle time-out.
 * Idle time counts from when the next sweep is due, so a sweep that a stalled driver delays may release them early.
 */
public interface StreamPool extends AutoCloseable {
    static Builder builder(Context context) {
        return new Builder(context);
    }

    /**
     * Leases a queue with the pool's {@link #properties()}. The caller closes the handle.
     *
     * @throws io.dotcompute.error.ComputeOverloadException if none was free within the time-out
     * @throws IllegalStateException after close
     */
    QueueHandle acquire();

    /** As {@link #acquire()}, with other properties. */
    QueueHandle acquire(QueueProperties properties);

    /**
     * As {@link #acquire()}, with every failure in the future. Unless a queue is free at once, one of the context's
     * completer threads completes it. Cancelling this future withdraws the request.
     */
    CompletableFuture<QueueHandle> acquireAsync();

    /** As {@link #acquireAsync()}, with other properties. */
    CompletableFuture<QueueHandle> acquireAsync(QueueProperties properties);

    /** What a borrower gets unless it asks for something else. */
    QueueProperties properties();

    /** Also works after close. */
    QueueStatistics statistics();

    Context context();

    /**
     * Fails waiting requests, ends open handles, waits up to the close time-out for work in flight, and releases
     * everything. If the device or an unwrapped handle still uses a queue after that, a warning is logged and the queue
     * is released later.
     */
    @Override
    void close();

    /** As {@link #close()}, without blocking. */
    CompletableFuture<Void> closeAsync();

    /**
     * The settings of a pool. For one thread. Defaults are in brackets, and a value out of range throws {@link
     * IllegalArgumentException}.
     */
    final class Builder {
        private final DeviceContext context;
        private final PoolSettings settings = new PoolSettings();
        private QueueProperties properties = QueueProperties.inOrder();
        private @Nullable Integer minQueues;
        private int maxQueues = 16;

        private Builder(Context context) {
            this.context = DeviceContext.of(context);
        }

        /** How many queues are made at the start and never expire (2, or the maximum if that is less). */
        public Builder minQueues(int count) {
            this.minQueues = (int) Settings.atLeast("minQueues", 0, count);
            return this;
        }

        /** The most queues that exist at once (16). */
        public Builder maxQueues(int count) {
            this.maxQueues = (int) Settings.atLeast("maxQueues", 1, count);
            return this;
        }

        /** What a borrower gets unless it asks for something else (in order). */
        public Builder properties(QueueProperties properties) {
            this.properties = requireNonNull(properties, "properties");
            return this;
        }

        /** The longest wait for a queue, or for room on one (30 s). */
        public Builder acquireTimeout(Duration timeout) {
            settings.acquireTimeout(timeout);
            return this;
        }

        /** How long a queue beyond the minimum may stay idle (5 min). Zero means for ever. */
        public Builder idleTimeout(Duration timeout) {
            settings.idleTimeout(timeout);
            return this;
        }

        /** Warns, with the borrower's stack, of a handle that is held for longer. Zero, the default, means never. */
        public Builder leakThreshold(Duration threshold) {
            settings.leakThreshold(threshold);
            return this;
        }

        /** How long closing waits for work in flight (30 s). */
        public Builder closeTimeout(Duration timeout) {
            settings.closeTimeout(timeout);
            return this;
        }

        /** How many requests may wait (10,000). Further ones are refused at once. */
        public Builder maxWaiters(int count) {
            settings.maxWaiters(count);
            return this;
        }

        /** The caller closes the pool, before its context. */
        public StreamPool build() {
            int least = minQueues != null ? minQueues : Math.min(2, maxQueues);
            if (least > maxQueues) {
                throw new IllegalArgumentException(
                        "minQueues (" + least + ") must not be more than maxQueues (" + maxQueues + ")");
            }
            return new QueuePool(context, settings, properties, least, maxQueues);
        }
    }
}
