package io.dotcompute.translate.internal.table;

import java.util.IdentityHashMap;

/** Gives arrays or strings their places, one after another, in a pool or a table. */
abstract class Sequences {
    private final int sharedFrom;
    private final IdentityHashMap<Object, Integer> starts = new IdentityHashMap<>(2);
    int size;

    /** @param sharedFrom the least length at which one that is met again keeps its place, in place of being copied again */
    Sequences(int sharedFrom) {
        this.sharedFrom = sharedFrom;
    }

    /** Where it starts. That is the present size unless it has been met before. */
    final int place(Object sequence, int length, Place from) {
        Integer known = length < sharedFrom ? null : starts.putIfAbsent(sequence, size);
        if (known != null) {
            return known;
        }
        int start = size;
        // Empty ones then have an identity too.
        size = HeapBudget.length((long) size + Math.max(length, sharedFrom == 0 ? 1 : 0), from);
        added(sequence, start, length, from);
        return start;
    }

    abstract void added(Object sequence, int start, int length, Place from);
}
