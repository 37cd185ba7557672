package io.dotcompute.memory;

import java.util.List;

/**
 * The figures of a {@link MemoryPoolManager} at one moment. Sizes are rounded up to size classes, and refer to device
 * memory unless the name says pinned. Immutable. Only DotCompute implements this interface.
 */
public interface MemoryStatistics {
    /** Leased, or still in use by the device. */
    long liveBytes();

    long idleBytes();

    /** The budget for live plus idle bytes. */
    long maxBytes();

    long peakLiveBytes();

    int liveBuffers();

    int idleBuffers();

    /** Buffers that were served from the idle ones. */
    long poolHits();

    long poolMisses();

    /** From 0 to 1, and 0 before the first request. */
    double poolHitRate();

    /** Requests that are waiting for device or pinned memory. */
    int pendingAcquires();

    /** Requests for device or pinned memory that were refused as overload. */
    long timeouts();

    /** The total time that requests have waited for device or pinned memory. */
    long waitNanos();

    long pinnedLiveBytes();

    long pinnedIdleBytes();

    long maxPinnedBytes();

    /** Small (up to 64 KiB), medium (up to 16 MiB) and large buffers, in that order. */
    List<Tier> tiers();

    /** The buffers in one range of sizes. */
    interface Tier {
        /** {@code small}, {@code medium} or {@code large}. */
        String name();

        long liveBytes();

        long idleBytes();

        int liveBuffers();

        int idleBuffers();
    }
}
