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
}
