package io.dotcompute.search;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.dotcompute.search.internal.SizedFilter;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;

/** The latest selection of each filter that is in use. */
final class SelectionCache<T> {
    private static final long MAX_BYTES = 128L << 20;

    /** Stands for a filter of unknown size, and bounds the number of small selections. */
    private static final int ENTRY_BYTES = 16 << 10;

    private static final class Slot<T> {
        final ReentrantLock advancing = new ReentrantLock();
        volatile Selection<T> latest;

        Slot(Predicate<? super T> filter) {
            latest = new Selection<>(filter);
        }
    }

    private final Cache<Predicate<? super T>, Slot<T>> slots = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(MAX_BYTES)
            .<Predicate<? super T>, Slot<T>>weigher((filter, slot) -> weightOf(slot.latest))
            .build();

    private static int weightOf(Selection<?> selection) {
        long filterBytes = selection.filter instanceof SizedFilter<?> sized ? sized.bytes() : 0;
        return (int) Math.min(Integer.MAX_VALUE, ENTRY_BYTES + filterBytes + selection.bytes());
    }

    /** The selection in this version or a later one. Callers with equal filters wait for one of them to make it. */
    Selection<T> get(Predicate<? super T> filter, Version<T> version) {
        Slot<T> slot = slots.get(filter, Slot::new);
        if (slot.latest.version < version.number()) {
            slot.advancing.lock();
            try {
                slot.latest = slot.latest.advanceTo(version);
            } finally {
                slot.advancing.unlock();
            }
            // Weighs it again.
            slots.put(filter, slot);
        }
        return slot.latest;
    }
}
