package io.dotcompute.translate.internal.jdk;

import java.util.AbstractList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The view of a captured list, or of another collection's elements in their order. */
final class ListModel extends AbstractList<@Nullable Object> implements RandomAccess {
    private final @Nullable Object[] elements;

    ListModel(@Nullable Object[] elements) {
        this.elements = elements;
    }

    /** Counts through a collection that has indices. */
    static final class Cursor<T extends @Nullable Object> implements Iterator<T> {
        private final IntFunction<T> element;
        private final int size;
        private int next;

        Cursor(int size, IntFunction<T> element) {
            this.size = size;
            this.element = element;
        }

        @Override
        public boolean hasNext() {
            return next < size;
        }

        @Override
        public T next() {
            if (next >= size) {
                throw new NoSuchElementException();
            }
            return element.apply(next++);
        }

        @Override
        public void remove() {
            throw Captured.change();
        }
    }

    @Override
    public int size() {
        return elements.length;
    }

    @Override
    public @Nullable Object get(int index) {
        return elements[index];
    }

    @Override
    public Iterator<@Nullable Object> iterator() {
        return new Cursor<@Nullable Object>(elements.length, index -> elements[index]);
    }

    @Override
    public int indexOf(@Nullable Object wanted) {
        int index = 0;
        while (index < elements.length && !Objects.equals(wanted, elements[index])) {
            index++;
        }
        return index < elements.length ? index : -1;
    }

    @Override
    public int lastIndexOf(@Nullable Object wanted) {
        int index = elements.length - 1;
        while (index >= 0 && !Objects.equals(wanted, elements[index])) {
            index--;
        }
        return index;
    }

    /** A kernel cannot change the list, so its iterators and sublists need no count of changes. */
    @ReadsField("modCount")
    static int changes(AbstractList<?> unused) {
        return 0;
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object element) {
        throw Captured.change();
    }

    @Override
    public void add(int index, @Nullable Object element) {
        throw Captured.change();
    }

    @Override
    public @Nullable Object remove(int index) {
        throw Captured.change();
    }

    @Override
    public void clear() {
        throw Captured.change();
    }

    @Override
    public void sort(@Nullable Comparator<? super @Nullable Object> order) {
        throw Captured.change();
    }

    @Override
    @SuppressWarnings("unchecked")
    public Stream<@Nullable Object> stream() {
        Object model = StreamModel.indexed(size(), index -> elements[(int) index]);
        return (Stream<@Nullable Object>) model;
    }
}
