package io.dotcompute.translate.internal.jdk;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The view of a captured set, or of a map's keys: its elements in their order, and a hash index that the host builds. */
final class SetModel extends AbstractSet<@Nullable Object> {
    final @Nullable Object[] elements;
    /** Where each bucket starts among the entries. Its length is a power of two, plus one. */
    private final int[] buckets;
    /** For each, an element's hash code and then its index. */
    private final int[] entries;

    private final boolean rejectsNull;

    private SetModel(@Nullable Object[] elements, int[] buckets, int[] entries, boolean rejectsNull) {
        this.elements = elements;
        this.buckets = buckets;
        this.entries = entries;
        this.rejectsNull = rejectsNull;
    }

    /** Runs on the host. */
    static SetModel index(@Nullable Object[] elements, boolean rejectsNull) {
        int[] buckets = new int[2 * Integer.highestOneBit(Math.max(1, elements.length)) + 1];
        int[] hashes = new int[elements.length];
        for (int index = 0; index < hashes.length; index++) {
            hashes[index] = Objects.hashCode(elements[index]);
            buckets[bucketOf(hashes[index], buckets)]++;
        }
        for (int bucket = 1; bucket < buckets.length; bucket++) {
            buckets[bucket] += buckets[bucket - 1];
        }
        int[] entries = new int[2 * elements.length];
        for (int index = hashes.length - 1; index >= 0; index--) {
            int entry = --buckets[bucketOf(hashes[index], buckets)];
            entries[2 * entry] = hashes[index];
            entries[2 * entry + 1] = index;
        }
        return new SetModel(elements, buckets, entries, rejectsNull);
    }

    private static int bucketOf(int hash, int[] buckets) {
        int mixed = hash * 0x9E3779B9;
        return (mixed ^ (mixed >>> 16)) & (buckets.length - 2);
    }

    /** Negative if it is absent. */
    int indexOf(@Nullable Object key) {
        if (key == null && rejectsNull) {
            throw new NullPointerException();
        }
        int hash = key == null ? 0 : key.hashCode();
        int bucket = bucketOf(hash, buckets);
        for (int entry = buckets[bucket], end = buckets[bucket + 1]; entry < end; entry++) {
            if (entries[2 * entry] == hash && Objects.equals(key, elements[entries[2 * entry + 1]])) {
                return entries[2 * entry + 1];
            }
        }
        return -1;
    }

    @Override
    public boolean contains(@Nullable Object key) {
        return indexOf(key) >= 0;
    }

    @Override
    public int size() {
        return elements.length;
    }

    @Override
    public Iterator<@Nullable Object> iterator() {
        return new ListModel.Cursor<@Nullable Object>(elements.length, index -> elements[index]);
    }

    @Override
    public boolean add(@Nullable Object element) {
        throw Captured.change();
    }

    @Override
    @SuppressWarnings("unchecked")
    public Stream<@Nullable Object> stream() {
        Object model = StreamModel.indexed(size(), index -> elements[(int) index]);
        return (Stream<@Nullable Object>) model;
    }
}
