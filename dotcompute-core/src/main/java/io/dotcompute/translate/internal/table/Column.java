package io.dotcompute.translate.internal.table;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.HostPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An array that packing gives a kernel. For a place with one row, it is that row's number. */
public sealed interface Column {
    @Nullable
    HostPath snapshot();

    enum Part {
        /** Of a place whose step gives a primitive. */
        VALUE,
        /** In its low bits, the class's index among those of the place. Above them, the row of a shared object. */
        LINK,
        /** Where an array or a string starts, in its pool or in the table of its elements. */
        START,
        LENGTH
    }

    record Of(Place place, Part part) implements Column {
        @Override
        public @Nullable HostPath snapshot() {
            return place.snapshot();
        }
    }

    /**
     * The bits of several columns of one table and one width, row by row.
     *
     * @param stride the elements in each row, which may end in padding
     */
    record Interleaved(List<Of> columns, ElementType element, int stride) implements Column {
        @Override
        public @Nullable HostPath snapshot() {
            return columns.get(0).snapshot();
        }
    }

    /**
     * The elements of all arrays of one type, or of all strings.
     *
     * @param type a class such as {@code float[]}, or {@code String}
     */
    record Pool(Class<?> type, @Nullable HostPath snapshot) implements Column {
        public Class<?> primitive() {
            return type == String.class ? char.class : type.getComponentType();
        }
    }
}
