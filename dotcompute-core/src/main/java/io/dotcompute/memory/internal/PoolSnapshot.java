package io.dotcompute.memory.internal;

import io.dotcompute.memory.MemoryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The counts of a {@link BlockPool} at one moment. */
record PoolSnapshot(
        long liveBytes,
        long idleBytes,
        long peakBytes,
        int liveBuffers,
        int idleBuffers,
        long hits,
        long misses,
        int waiting,
        long timeouts,
        long waitNanos,
        List<MemoryStatistics.Tier> tiers) {
    private record TierSnapshot(String name, long liveBytes, long idleBytes, int liveBuffers, int idleBuffers)
            implements MemoryStatistics.Tier {}

    /** Under the pool's lock. */
    static PoolSnapshot of(
            MemoryBudget budget,
            TierCounters idle,
            long hits,
            long misses,
            int waiting,
            long timeouts,
            long waitNanos) {
        TierCounters live = budget.live;
        List<MemoryStatistics.Tier> tiers = IntStream.range(0, TierCounters.TIERS.size())
                .<MemoryStatistics.Tier>mapToObj(i -> new TierSnapshot(
                        TierCounters.TIERS.get(i),
                        live.tierBytes[i],
                        idle.tierBytes[i],
                        live.tierCounts[i],
                        idle.tierCounts[i]))
                .toList();
        return new PoolSnapshot(
                live.bytes(),
                idle.bytes(),
                budget.peakBytes(),
                live.count(),
                idle.count(),
                hits,
                misses,
                waiting,
                timeouts,
                waitNanos,
                tiers);
    }
}
