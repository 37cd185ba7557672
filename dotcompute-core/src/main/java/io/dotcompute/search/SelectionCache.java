package io.dotcompute.search;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.util.function.Predicate;

/** The latest selection of each filter that is in use. */
final class SelectionCache<T> {
    private static final long MAX_BYTES = 128L << 20;

    /** Stands for the filter itself, and bounds the number of small selections. */
    private static final int ENTRY_BYTES = 16 << 10;

    private static final class Slot<T> {
        volatile Selection<T> latest;

        Slot(Predicate<? super T> filter) {
            latest = new Selection<>(filter);
        }
    }

    private final Cache<Predicate<? super T>, Slot<T>> slots = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_BYTES)
            .<Predicate<? super T>, Slot<T>>weigher((filter, slot) -> ENTRY_BYTES + (int) slot.latest.bytes())
            .build();

    /** The selection in this version or a later one. Callers with equal filters wait for one of them to make it. */
    Selection<T> get(Predicate<? super T> filter, Version<T> version) {
        Slot<T> slot = slots.get(filter, Slot::new);
        if (slot.latest.version < version.number()) {
            synchronized (slot) {
                slot.latest = slot.latest.advanceTo(version);
            }
            // Weighs it again.
            slots.put(filter, slot);
        }
        return slot.latest;
    }
}
