package io.dotcompute.memory.internal;

import java.util.List;

/** Bytes and buffers by tier. */
final class TierCounters {
    static final List<String> TIERS = List.of("small", "medium", "large");
    private static final long LARGEST_SMALL = 64 << 10;
    private static final long LARGEST_MEDIUM = 16 << 20;

    final long[] tierBytes = new long[3];
    final int[] tierCounts = new int[3];

    private long bytes;
    private int count;

    void add(long capacity, int change) {
        int tier = capacity <= LARGEST_SMALL ? 0 : capacity <= LARGEST_MEDIUM ? 1 : 2;
        tierBytes[tier] += capacity * change;
        tierCounts[tier] += change;
        bytes += capacity * change;
        count += change;
    }

    long bytes() {
        return bytes;
    }

    int count() {
        return count;
    }
}
