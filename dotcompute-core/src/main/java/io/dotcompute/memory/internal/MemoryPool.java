package io.dotcompute.memory.internal;

import io.dotcompute.device.Context;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.Internals;
import io.dotcompute.device.internal.PoolSettings;
import io.dotcompute.event.internal.EventWatcher;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.MemoryStatistics;
import io.dotcompute.memory.PooledBufferHandle;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A context's two pools, for device memory and for pinned memory. */
public final class MemoryPool implements MemoryPoolManager {
    private final DeviceContext context;
    private final BlockPool device;
    private final BlockPool pinned;

    private record Statistics(
            long liveBytes,
            long idleBytes,
            long maxBytes,
            long peakLiveBytes,
            int liveBuffers,
            int idleBuffers,
            long poolHits,
            long poolMisses,
            int pendingAcquires,
            long timeouts,
            long waitNanos,
            long pinnedLiveBytes,
            long pinnedIdleBytes,
            long maxPinnedBytes,
            List<Tier> tiers)
            implements MemoryStatistics {
        @Override
        public double poolHitRate() {
            return poolHits / (double) Math.max(1, poolHits + poolMisses);
        }
    }

    public MemoryPool(
            DeviceContext context, PoolSettings settings, long maxBytes, long maxIdleBytes, long maxPinnedBytes) {
        this.context = context;
        this.device = new BlockPool(this, context, settings, false, maxBytes, maxIdleBytes);
        this.pinned = new BlockPool(this, context, settings, true, maxPinnedBytes, maxIdleBytes);
    }

    public static MemoryPool of(MemoryPoolManager manager) {
        return Internals.unwrap(manager, MemoryPool.class, "MemoryPoolManager");
    }

    public BlockPool device() {
        return device;
    }

    public BlockPool pinned() {
        return pinned;
    }

    @Override
    public PooledBufferHandle acquire(long bytes) {
        return device.acquireForApplication(bytes);
    }

    @Override
    public long trim() {
        if (device.isClosed()) {
            throw new IllegalStateException("The memory pool is closed");
        }
        EventWatcher.catchUp(context);
        return trimQuietly();
    }

    /** Works after close too. */
    public long trimQuietly() {
        return device.trim() + pinned.trim();
    }

    @Override
    public MemoryStatistics statistics() {
        EventWatcher.catchUp(context);
        PoolSnapshot own = device.snapshot();
        PoolSnapshot staging = pinned.snapshot();
        return new Statistics(
                own.liveBytes(),
                own.idleBytes(),
                device.maxBytes(),
                own.peakBytes(),
                own.liveBuffers(),
                own.idleBuffers(),
                own.hits(),
                own.misses(),
                own.waiting() + staging.waiting(),
                own.timeouts() + staging.timeouts(),
                own.waitNanos() + staging.waitNanos(),
                staging.liveBytes(),
                staging.idleBytes(),
                pinned.maxBytes(),
                own.tiers());
    }

    @Override
    public Context context() {
        return context;
    }

    @Override
    public void close() {
        device.beginClose();
        pinned.beginClose();
        device.close();
        pinned.close();
    }

    @Override
    public CompletableFuture<Void> closeAsync() {
        return CompletableFuture.allOf(device.closeAsync(), pinned.closeAsync());
    }
}
