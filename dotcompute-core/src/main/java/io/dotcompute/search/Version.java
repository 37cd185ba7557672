package io.dotcompute.search;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An index between two changes.
 *
 * @param number rises with each change
 * @param losses the device's losses before its arrays were made
 * @param layout null if there are no segments
 * @param segments in the order of their entries' adding, and each with a live row
 */
record Version<T>(long number, long losses, @Nullable Layout layout, List<Segment<T>> segments) {
    int dimensions() {
        return layout == null ? 0 : layout.dimensions();
    }

    int size() {
        return segments.stream().mapToInt(Segment::liveCount).sum();
    }

    long capacity() {
        return segments.stream().mapToLong(Segment::capacity).sum();
    }
}
