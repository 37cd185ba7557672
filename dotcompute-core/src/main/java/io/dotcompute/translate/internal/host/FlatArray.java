package io.dotcompute.translate.internal.host;

import io.dotcompute.translate.internal.PackedArray;
import org.jspecify.annotations.Nullable;

/** A Java array of arrays or of records, seen as one primitive array. */
public abstract sealed class FlatArray implements PackedArray permits PackedRecords, PackedRows {
    final Object[] source;
    final String name;

    FlatArray(Object[] source, String name) {
        this.source = source;
        this.name = name;
    }

    public static FlatArray of(Object[] source, String name) {
        return source.getClass().getComponentType().isArray()
                ? new PackedRows(source, name)
                : new PackedRecords(source, name);
    }

    @Override
    public final Object source() {
        return source;
    }

    @Override
    public final boolean staysInScope() {
        return true;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof FlatArray flat && flat.source() == source();
    }

    @Override
    public final int hashCode() {
        return System.identityHashCode(source);
    }

    final int checkedLength(long length) {
        if (length > MAX_LENGTH) {
            throw new BadArgumentException(
                    "'" + name + "' holds more than " + MAX_LENGTH + " values: use a device array");
        }
        return (int) length;
    }
}
