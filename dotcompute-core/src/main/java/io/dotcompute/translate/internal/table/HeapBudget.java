package io.dotcompute.translate.internal.table;

import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.internal.ElementType;
import java.util.function.Supplier;

/** Refuses a graph before its copy exhausts the heap. */
final class HeapBudget {
    private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 2;
    private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

    private long bytes;

    void reserve(long more, Supplier<String> path) {
        bytes += more;
        if (bytes > MAX_BYTES) {
            throw new RequestTooLargeException("With '" + path.get() + "', a copy of the objects needs more than "
                    + (MAX_BYTES >> 20) + " MB, which is half of the heap. Pass fewer at a time, or raise -Xmx");
        }
    }

    static int length(long elements, Place place) {
        if (elements > MAX_LENGTH) {
            throw new RequestTooLargeException("With '" + place.name() + "', a column has more than " + MAX_LENGTH
                    + " elements. Pass fewer objects at a time");
        }
        return (int) elements;
    }

    static int bytesOf(Class<?> element) {
        ElementType primitive = ElementType.ofPrimitive(element);
        return primitive == null ? Long.BYTES : primitive.bytes();
    }
}
