package io.dotcompute.memory.internal;

import io.dotcompute.device.internal.LeaseLifetime;

/** How much of a pool's budget is leased, by lifetime. Guarded by the pool's lock. */
final class MemoryBudget {
    final long maxBytes;
    final TierCounters live = new TierCounters();

    private long scopeBytes;
    private long applicationBytes;
    private long peakBytes;

    MemoryBudget(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    void charge(LeaseLifetime lifetime, long bytes) {
        add(lifetime, bytes, 1);
        peakBytes = Math.max(peakBytes, live.bytes());
    }

    void refund(LeaseLifetime lifetime, long bytes) {
        add(lifetime, bytes, -1);
    }

    private void add(LeaseLifetime lifetime, long bytes, int count) {
        live.add(bytes, count);
        if (lifetime == LeaseLifetime.APPLICATION) {
            applicationBytes += bytes * count;
        } else if (lifetime == LeaseLifetime.SCOPE) {
            scopeBytes += bytes * count;
        }
    }

    /** What is not leased. Idle blocks count as room, since they can be freed. */
    long room() {
        return maxBytes - live.bytes();
    }

    /** The room once all commands have ended. */
    long roomForCommands() {
        return maxBytes - scopeBytes - applicationBytes;
    }

    /** The room once all commands and scopes have ended. */
    long roomForScopes() {
        return maxBytes - applicationBytes;
    }

    long peakBytes() {
        return peakBytes;
    }
}
