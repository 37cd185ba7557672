package io.dotcompute.sample.vectors;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.sample.web.Allowance;
import io.dotcompute.sample.web.Refusal;

/**
 * Divides the device's memory between two sets and the searches. A search takes its buffers one by one while it holds a
 * set, so if requests waited in the memory pool itself, each could be waiting for what another holds.
 */
final class SearchBudget {
    /** The score, and the most scratch that a top-k takes for it, with room for the pool's rounding. */
    private static final int BYTES_PER_SCORE = 32;

    private static final int MOST_SCORES_AT_ONCE = 1 << 26;
    private static final int UNIT_BYTES = 1024;

    private final long maxSetBytes;
    private final long searchBytes;
    private final Allowance sets;
    private final Allowance searches;

    SearchBudget(ComputeRuntime compute, VectorProperties properties) {
        long budget = compute.memoryPool().statistics().maxBytes();
        maxSetBytes = Math.min(
                properties.maxSize().toBytes(),
                Math.min(budget * 2 / 5, compute.device().limits().maxAllocationBytes()));
        // The pool rounds each of the two sets up by a sixteenth at most.
        searchBytes = budget - 2 * maxSetBytes * 17 / 16;
        sets = new Allowance(2, properties.patience(), "Searches still hold an earlier set.");
        searches = new Allowance(
                units(searchBytes), properties.patience(), "The device's memory is taken by other searches.");
    }

    /** Refuses a set of this size if it is past a limit. */
    void checkSet(long count, int dimension) {
        if (count > maxSetBytes / Float.BYTES / dimension) {
            throw Refusal.tooLarge(
                    "The set is larger than the limit of " + maxSetBytes + " bytes, at 4 bytes a number.");
        }
        long maxCount = Math.min(Integer.MAX_VALUE, (searchBytes - bytesPerQuery(0, dimension)) / BYTES_PER_SCORE);
        if (count > maxCount) {
            throw Refusal.tooLarge(
                    "The set has more than the " + maxCount + " vectors that the device has the memory to search.");
        }
    }

    /** Waits until no more than one other set is on the device. */
    Allowance.Share admitSet() {
        return sets.take(1);
    }

    int mostQueriesAtOnce(int count, int dimension) {
        long fitting = Math.min(MOST_SCORES_AT_ONCE / count, searchBytes / bytesPerQuery(count, dimension));
        return Integer.highestOneBit((int) Math.max(1, fitting));
    }

    Allowance.Share admitSearch(int queries, int count, int dimension) {
        return searches.take(units(queries * bytesPerQuery(count, dimension)));
    }

    private static long bytesPerQuery(long count, long dimension) {
        return count * BYTES_PER_SCORE + dimension * Float.BYTES;
    }

    private static int units(long bytes) {
        return (int) Math.min(Integer.MAX_VALUE, bytes / UNIT_BYTES + 1);
    }
}
