package io.dotcompute.sample.vectors;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.sample.web.Allowance;
import io.dotcompute.sample.web.Refusal;

/** Keeps room for two sets, so that one can always be replaced while it is searched. */
final class SetBudget {
    /** What the indexes of two sets keep on the heap for a vector, with room for the rest of the service. */
    private static final int HEAP_BYTES_PER_VECTOR = 384;

    private final long maxBytes;
    private final long maxCount = Math.min(1 << 30, Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_VECTOR);
    private final Allowance sets;

    SetBudget(ComputeRuntime compute, VectorProperties properties) {
        maxBytes = Math.min(
                properties.maxSize().toBytes(),
                compute.memoryPool().statistics().maxBytes() * 2 / 5);
        sets = new Allowance(2, properties.patience(), "Searches still hold an earlier set.");
    }

    /** Refuses a set of this size if it is past a limit. */
    void checkSet(long count, int dimension) {
        if (count > maxBytes / Float.BYTES / dimension) {
            throw Refusal.tooLarge("The set is larger than the limit of " + maxBytes + " bytes, at 4 bytes a number.");
        }
        if (count > maxCount) {
            throw Refusal.tooLarge(
                    "The set has more than the " + maxCount + " vectors that the service has the memory to search.");
        }
    }

    /** Waits until no more than one other set is on the device. */
    Allowance.Share admitSet() {
        return sets.take(1);
    }
}
