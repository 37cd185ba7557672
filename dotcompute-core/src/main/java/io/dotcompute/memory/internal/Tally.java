package io.dotcompute.memory.internal;

import java.util.List;

/** Bytes and buffers by tier. */
final class Tally {
    static final List<String> TIERS = List.of("small", "medium", "large");
    private static final long LARGEST_SMALL = 64 << 10;
    private static final long LARGEST_MEDIUM = 16 << 20;

    final long[] tierBytes = new long[3];
    final int[] tierCounts = new int[3];

    void add(long capacity, int count) {
        int tier = capacity <= LARGEST_SMALL ? 0 : capacity <= LARGEST_MEDIUM ? 1 : 2;
        tierBytes[tier] += capacity * count;
        tierCounts[tier] += count;
    }

    long bytes() {
        return tierBytes[0] + tierBytes[1] + tierBytes[2];
    }

    int count() {
        return tierCounts[0] + tierCounts[1] + tierCounts[2];
    }
}
