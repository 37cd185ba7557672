package io.dotcompute.translate.internal.jdk;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Collection;
import java.util.Iterator;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The view of a captured map. */
final class MapModel extends AbstractMap<@Nullable Object, @Nullable Object> {
    private final SetModel keys;
    private final @Nullable Object[] contents;

    MapModel(SetModel keys, @Nullable Object[] contents) {
        this.keys = keys;
        this.contents = contents;
    }

    private final class IndexedEntry implements Entry<@Nullable Object, @Nullable Object> {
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

        @Override
        public @Nullable Object setValue(@Nullable Object value) {
            throw Captured.change();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Entry<?, ?> entry
                    && Objects.equals(getKey(), entry.getKey())
                    && Objects.equals(getValue(), entry.getValue());
        }

        @Override
        public int hashCode() {
            return Objects.hashCode(getKey()) ^ Objects.hashCode(getValue());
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

    @Override
    public Set<@Nullable Object> keySet() {
        return keys;
    }

    @Override
    public Collection<@Nullable Object> values() {
        return new ListModel(contents);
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
