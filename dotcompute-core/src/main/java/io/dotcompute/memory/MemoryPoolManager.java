package io.dotcompute.memory;

import io.dotcompute.device.Context;
import io.dotcompute.device.DeviceLimits;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.JvmDevice;
import io.dotcompute.device.internal.PoolSettings;
import io.dotcompute.device.internal.Settings;
import io.dotcompute.memory.internal.MemoryPool;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * Leases a context's memory within a budget, and keeps returned buffers for reuse. When the budget is full it frees
 * idle buffers, then makes borrowers wait, then throws. Waiters are served in order, except that a request that fits
 * may overtake a larger one that could otherwise deadlock with it. The pool outlives a lost device. Safe from many
 * threads. Only DotCompute implements this interface.
 *
 * <p>Buffers come in 16 size classes for each doubling, and a request that fits only unrounded gets its exact size.
 * Idle ones are released up to 10 s after the idle time-out, and when they exceed the idle size or number over 4,096.
 * If the driver has no memory though the budget has, idle buffers are freed and the call is tried once more. An
 * interrupt or a cancellation ends a wait and loses no lease.
 *
 * <h2>Waiting for memory</h2>
 *
 * <p>A large request may be waiting for memory whose holder needs a little more before it can finish. When a later
 * request that fits may overtake it depends on who holds that memory:
 *
 * <ul>
 *   <li>Launches and transfers: after half the acquire time-out.
 *   <li>Scopes: after 1 s.
 *   <li>Device arrays and handles: a launch or scope at once, and a new device array or handle after 1 s.
 * </ul>
 *
 * <p>That second is cut to a quarter of the acquire time-out if that is less. A steady stream of scopes or arrays that
 * each last longer than it can keep a large request waiting until its time-out.
 *
 * <p>A launch takes all its buffers or none. A scope asks as it goes, so two scopes could wait for each other's memory.
 * So only one may wait while it holds memory, and any other moves its buffers to the host until all that it needs is
 * free at once. If other requests need memory, the waiting scope does so too after the delay above, as does a scope
 * that is blocked on a device array. At most a quarter of the host's memory is used for this; beyond that, a scope
 * waits with its buffers until its time-out.
 */
public interface MemoryPoolManager extends AutoCloseable {
    static Builder builder(Context context) {
        return new Builder(context);
    }

    /**
     * Leases a buffer that reads as zeros. The caller closes the handle.
     *
     * @throws io.dotcompute.error.RequestTooLargeException at once, if it could never fit
     * @throws io.dotcompute.error.ComputeOverloadException if there was no room within the time-out
     * @throws IllegalStateException after close
     */
    PooledBufferHandle acquire(long bytes);

    /** Releases all idle device and pinned memory, and returns how many bytes that was. */
    long trim();

    /** Also works after close. */
    MemoryStatistics statistics();

    Context context();

    /**
     * Fails waiting requests, ends open handles, waits up to the close time-out for work in flight, and releases
     * everything. If the device or an unwrapped handle still uses a buffer after that, a warning is logged and the
     * buffer is released later.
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
        private long maxBytes;
        private long maxIdleBytes = 1L << 30;
        private long maxPinnedBytes;

        private Builder(Context context) {
            this.context = DeviceContext.of(context);
            DeviceLimits limits = context.device().limits();
            long hostBytes = JvmDevice.hostMemoryBytes();
            this.maxBytes = limits.unifiedMemory()
                    ? Math.min(limits.globalMemoryBytes(), hostBytes) / 2
                    : limits.globalMemoryBytes() / 4 * 3;
            this.maxPinnedBytes = Math.min(hostBytes / 8, 4L << 30);
        }

        /**
         * The budget for live plus idle bytes: by default three quarters of the device's memory, or half if it shares
         * the host's. More than the device has is cut to that.
         */
        public Builder maxBytes(long bytes) {
            this.maxBytes = Math.min(
                    Settings.atLeast("maxBytes", 1, bytes),
                    context.device().limits().globalMemoryBytes());
            return this;
        }

        /** How much device memory may stay idle (1 GiB), and as much pinned memory. */
        public Builder maxIdleBytes(long bytes) {
            this.maxIdleBytes = Settings.atLeast("maxIdleBytes", 0, bytes);
            return this;
        }

        /** The budget for staging and pinned arrays: at least 4 KiB, by default an eighth of the host's memory up to 4 GiB. */
        public Builder maxPinnedBytes(long bytes) {
            this.maxPinnedBytes = Math.min(Settings.maxPinnedBytes(bytes), JvmDevice.hostMemoryBytes());
            return this;
        }

        /** The longest wait for room (30 s). */
        public Builder acquireTimeout(Duration timeout) {
            settings.acquireTimeout(timeout);
            return this;
        }

        /** How long a buffer may stay idle (5 min). Zero means for ever. */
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
        public MemoryPoolManager build() {
            return new MemoryPool(context, settings, maxBytes, maxIdleBytes, maxPinnedBytes);
        }
    }
}
