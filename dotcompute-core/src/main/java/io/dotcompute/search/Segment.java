package io.dotcompute.search;

import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one device array, as one version of the index sees them. Later versions share its arrays, but write only
 * past its count.
 *
 * @param numbering equal for the segments in which a row number means the same entry
 * @param serials ascending numbers that the entries keep when compaction moves them
 * @param live null if no row is deleted
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record Segment<T>(
        Object numbering,
        DeviceRows vectors,
        Object[] entries,
        long[] serials,
        int count,
        int liveCount,
        @Nullable BitSet live) {

    static <T> Segment<T> empty(DeviceRows vectors) {
        return new Segment<>(
                new Object(), vectors, new Object[vectors.capacity], new long[vectors.capacity], 0, 0, null);
    }

    int capacity() {
        return vectors.capacity;
    }

    @SuppressWarnings("unchecked")
    T entry(int row) {
        return (T) entries[row];
    }

    boolean isLive(int row) {
        return live == null || live.get(row);
    }

    int[] liveRows() {
        return (live == null ? IntStream.range(0, count) : live.stream()).toArray();
    }

    /** The same rows, in an array that is at least as long. */
    Segment<T> movedTo(DeviceRows array) {
        return new Segment<>(
                numbering,
                array,
                Arrays.copyOf(entries, array.capacity),
                Arrays.copyOf(serials, array.capacity),
                count,
                liveCount,
                live);
    }

    /** Takes in the rows that have been written past its count. */
    Segment<T> extendedBy(int rows) {
        BitSet more = null;
        if (live != null) {
            more = (BitSet) live.clone();
            more.set(count, count + rows);
        }
        return new Segment<>(numbering, vectors, entries, serials, count + rows, liveCount + rows, more);
    }

    /** @param deleted ascending serials of live rows, in this segment or others */
    Segment<T> without(long[] deleted) {
        int found = Arrays.binarySearch(deleted, serials[0]);
        int first = found < 0 ? -found - 1 : found;
        if (first == deleted.length || deleted[first] > serials[count - 1]) {
            return this;
        }
        BitSet rest = new BitSet(count);
        if (live == null) {
            rest.set(0, count);
        } else {
            rest.or(live);
        }
        for (int i = first; i < deleted.length && deleted[i] <= serials[count - 1]; i++) {
            rest.clear(Arrays.binarySearch(serials, 0, count, deleted[i]));
        }
        return new Segment<>(numbering, vectors, entries, serials, count, rest.cardinality(), rest);
    }
}
