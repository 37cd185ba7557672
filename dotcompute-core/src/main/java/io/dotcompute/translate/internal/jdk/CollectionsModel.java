package io.dotcompute.translate.internal.jdk;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** What {@code Comparator.reversed} and {@code reverseOrder} call. */
final class CollectionsModel {
    private CollectionsModel() {}

    @SuppressWarnings("unchecked")
    static <T> Comparator<T> reverseOrder() {
        return (a, b) -> ((Comparable<T>) b).compareTo(a);
    }

    static <T> Comparator<T> reverseOrder(@Nullable Comparator<T> order) {
        return order == null ? reverseOrder() : (a, b) -> order.compare(b, a);
    }
}
