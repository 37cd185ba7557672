package io.dotcompute.translate.internal.table;

import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.PackedArray;
import java.util.function.Supplier;

/** Refuses a graph before its copy exhausts the heap. */
final class HeapBudget {
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 2;

    private long bytes;

    void reserve(long more, Supplier<String> path) {
        bytes += more;
        if (bytes > MAX_BYTES) {
            throw new RequestTooLargeException("With '" + path.get() + "', a copy of the objects needs more than "
                    + (MAX_BYTES >> 20) + " MB, which is half of the heap. Pass fewer at a time, or raise -Xmx");
        }
    }

    static int length(long elements, Place place) {
        if (elements > PackedArray.MAX_LENGTH) {
            throw new RequestTooLargeException("With '" + place.name() + "', a column has more than "
                    + PackedArray.MAX_LENGTH + " elements. Pass fewer objects at a time");
        }
        return (int) elements;
    }

    /** The next capacity of an array that must hold so many elements. */
    static int grown(int capacity, int needed) {
        return (int) Math.max(needed, Math.min(PackedArray.MAX_LENGTH, 2L * capacity));
    }

    static int bytesOf(Class<?> element) {
        ElementType primitive = ElementType.ofPrimitive(element);
        return primitive == null ? Long.BYTES : primitive.bytes();
    }
}
