package io.dotcompute.translate.internal.jdk;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

final class ObjectsModel {
    private ObjectsModel() {}

    /** Without the JDK's test of identity, which boxes and records in arrays have lost. */
    static boolean equals(@Nullable Object a, @Nullable Object b) {
        return a == null ? b == null : a.equals(b);
    }

    static int checkIndex(int index, int length) {
        if (index < 0 || index >= length) {
            Objects.checkIndex(index, length);
            throw new IndexOutOfBoundsException();
        }
        return index;
    }

    static long checkIndex(long index, long length) {
        if (index < 0 || index >= length) {
            Objects.checkIndex(index, length);
            throw new IndexOutOfBoundsException();
        }
        return index;
    }

    static int checkFromToIndex(int from, int to, int length) {
        if (from < 0 || from > to || to > length) {
            Objects.checkFromToIndex(from, to, length);
            throw new IndexOutOfBoundsException();
        }
        return from;
    }

    static int checkFromIndexSize(int from, int size, int length) {
        if ((from | size | length) < 0 || size > length - from) {
            Objects.checkFromIndexSize(from, size, length);
            throw new IndexOutOfBoundsException();
        }
        return from;
    }

    static long checkFromToIndex(long from, long to, long length) {
        if (from < 0 || from > to || to > length) {
            Objects.checkFromToIndex(from, to, length);
            throw new IndexOutOfBoundsException();
        }
        return from;
    }

    static long checkFromIndexSize(long from, long size, long length) {
        if ((from | size | length) < 0 || size > length - from) {
            Objects.checkFromIndexSize(from, size, length);
            throw new IndexOutOfBoundsException();
        }
        return from;
    }
}
