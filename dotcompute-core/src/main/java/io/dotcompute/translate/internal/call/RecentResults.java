package io.dotcompute.translate.internal.call;

import io.dotcompute.translate.internal.Grid;
import java.util.BitSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The last few results of an analysis of launches, since a service tends to repeat its sizes. Safe from many threads. */
final class RecentResults<T> {
    private static final int CAPACITY = 16;

    /** It is valid for any launch with the same grid and array lengths, and the same values of the consulted inputs. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Entry<T>(Grid grid, int[] consulted, long[] inputs, long[] lengths, T result) {
        boolean fits(Grid other, Parameters.Values values) {
            for (int input : consulted) {
                if (inputs[input] != values.inputs()[input]) {
                    return false;
                }
            }
            for (int slot = 0; slot < lengths.length; slot++) {
                if (lengths[slot] != values.arrays().get(slot).length()) {
                    return false;
                }
            }
            return grid.equals(other);
        }
    }

    private final AtomicReferenceArray<@Nullable Entry<T>> recent = new AtomicReferenceArray<>(CAPACITY);
    private final AtomicInteger stored = new AtomicInteger();

    @Nullable
    T find(Parameters.Values values, Grid grid) {
        int newest = stored.get();
        for (int age = 0; age < CAPACITY; age++) {
            Entry<T> entry = recent.get((newest - age) & (CAPACITY - 1));
            if (entry != null && entry.fits(grid, values)) {
                return entry.result;
            }
        }
        return null;
    }

    /** @param consulted the inputs that the result depends on */
    T add(Parameters.Values values, Grid grid, BitSet consulted, T result) {
        long[] lengths = values.lengths();
        recent.set(
                stored.incrementAndGet() & (CAPACITY - 1),
                new Entry<>(grid, consulted.stream().toArray(), values.inputs().clone(), lengths, result));
        return result;
    }
}
