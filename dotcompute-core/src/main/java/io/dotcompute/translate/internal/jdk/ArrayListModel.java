package io.dotcompute.translate.internal.jdk;

import java.util.Arrays;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A list that an item makes. It has all its room from the start, so that no array is ever copied. */
final class ArrayListModel<E> {
    private static final int CAPACITY = AnyArrays.MAX_REFERENCES;

    @SuppressWarnings("unchecked")
    private final E[] elements = (E[]) new Object[CAPACITY];

    private int size;
    private int changes;

    ArrayListModel() {}

    ArrayListModel(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        }
    }

    int size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    boolean add(E element) {
        if (size == CAPACITY) {
            // Reports the limit, in a way that no handler catches.
            AnyArrays.newLike(elements, size + 1);
        }
        elements[size++] = element;
        changes++;
        return true;
    }

    E get(int index) {
        return elements[Objects.checkIndex(index, size)];
    }

    E set(int index, E element) {
        E old = get(index);
        elements[index] = element;
        return old;
    }

    E remove(int index) {
        E old = get(index);
        size--;
        System.arraycopy(elements, index + 1, elements, index, size - index);
        changes++;
        return old;
    }

    void clear() {
        size = 0;
        changes++;
    }

    boolean contains(@Nullable Object wanted) {
        for (int at = 0; at < size; at++) {
            if (Objects.equals(wanted, elements[at])) {
                return true;
            }
        }
        return false;
    }

    void sort(@Nullable Comparator<? super E> order) {
        Arrays.sort(elements, 0, size, order);
        changes++;
    }

    Iterator<E> iterator() {
        return new Cursor();
    }

    private final class Cursor implements Iterator<E> {
        private int expectedChanges = changes;
        private int next;
        private boolean canRemove;

        @Override
        public boolean hasNext() {
            return next != size;
        }

        @Override
        public E next() {
            checkUnchanged();
            if (next >= size) {
                throw new NoSuchElementException();
            }
            canRemove = true;
            return elements[next++];
        }

        @Override
        public void remove() {
            if (!canRemove) {
                throw new IllegalStateException();
            }
            checkUnchanged();
            ArrayListModel.this.remove(--next);
            canRemove = false;
            expectedChanges = changes;
        }

        private void checkUnchanged() {
            if (changes != expectedChanges) {
                throw new ConcurrentModificationException();
            }
        }
    }
}
