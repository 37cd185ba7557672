package io.dotcompute.translate.internal.jdk;

import java.util.AbstractCollection;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The view of a captured map. That of a sorted one has its keys in their natural order. */
final class MapModel extends AbstractMap<@Nullable Object, @Nullable Object> {
    private final SetModel keys;
    private final @Nullable Object[] contents;

    MapModel(SetModel keys, @Nullable Object[] contents) {
        this.keys = keys;
        this.contents = contents;
    }

    private final class IndexedEntry extends ReadOnlyEntry {
        private final int index;

        IndexedEntry(int index) {
            this.index = index;
        }

        @Override
        public @Nullable Object getKey() {
            return keys.elements[index];
        }

        @Override
        public @Nullable Object getValue() {
            return contents[index];
        }
    }

    /** Not a list, since it equals only itself. */
    private final class Values extends AbstractCollection<@Nullable Object> {
        @Override
        public int size() {
            return contents.length;
        }

        @Override
        public Iterator<@Nullable Object> iterator() {
            return new ListModel(contents).iterator();
        }

        @Override
        public Stream<@Nullable Object> stream() {
            return new ListModel(contents).stream();
        }
    }

    private final class Entries extends AbstractSet<Entry<@Nullable Object, @Nullable Object>> {
        @Override
        public int size() {
            return contents.length;
        }

        @Override
        public Iterator<Entry<@Nullable Object, @Nullable Object>> iterator() {
            return new ListModel.Cursor<>(contents.length, IndexedEntry::new);
        }

        @Override
        @SuppressWarnings("unchecked")
        public Stream<Entry<@Nullable Object, @Nullable Object>> stream() {
            Object model = StreamModel.indexed(size(), index -> new IndexedEntry((int) index));
            return (Stream<Entry<@Nullable Object, @Nullable Object>>) model;
        }
    }

    @Override
    public int size() {
        return contents.length;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return keys.indexOf(key) >= 0;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        return getOrDefault(key, null);
    }

    @Override
    public @Nullable Object getOrDefault(@Nullable Object key, @Nullable Object otherwise) {
        int index = keys.indexOf(key);
        return index < 0 ? otherwise : contents[index];
    }

    public @Nullable Entry<?, ?> lowerEntry(Object key) {
        return entryAt(countBelow(key, false) - 1);
    }

    public @Nullable Object lowerKey(Object key) {
        return keyAt(countBelow(key, false) - 1);
    }

    public @Nullable Entry<?, ?> floorEntry(Object key) {
        return entryAt(countBelow(key, true) - 1);
    }

    public @Nullable Object floorKey(Object key) {
        return keyAt(countBelow(key, true) - 1);
    }

    public @Nullable Entry<?, ?> ceilingEntry(Object key) {
        return entryAt(countBelow(key, false));
    }

    public @Nullable Object ceilingKey(Object key) {
        return keyAt(countBelow(key, false));
    }

    public @Nullable Entry<?, ?> higherEntry(Object key) {
        return entryAt(countBelow(key, true));
    }

    public @Nullable Object higherKey(Object key) {
        return keyAt(countBelow(key, true));
    }

    public @Nullable Entry<?, ?> firstEntry() {
        return entryAt(0);
    }

    public @Nullable Entry<?, ?> lastEntry() {
        return entryAt(contents.length - 1);
    }

    @SuppressWarnings("unchecked")
    private int countBelow(Object key, boolean orEqual) {
        int low = 0;
        int high = contents.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            int order = ((Comparable<@Nullable Object>) key).compareTo(keys.elements[middle]);
            if (order > 0 || (orEqual && order == 0)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private @Nullable Entry<?, ?> entryAt(int index) {
        return index < 0 || index >= contents.length ? null : new IndexedEntry(index);
    }

    private @Nullable Object keyAt(int index) {
        return index < 0 || index >= contents.length ? null : keys.elements[index];
    }

    @Override
    public Set<@Nullable Object> keySet() {
        return keys;
    }

    @Override
    public Collection<@Nullable Object> values() {
        return new Values();
    }

    @Override
    public Set<Entry<@Nullable Object, @Nullable Object>> entrySet() {
        return new Entries();
    }

    @Override
    public @Nullable Object put(@Nullable Object key, @Nullable Object value) {
        throw Captured.change();
    }

    @Override
    public void clear() {
        throw Captured.change();
    }
}
