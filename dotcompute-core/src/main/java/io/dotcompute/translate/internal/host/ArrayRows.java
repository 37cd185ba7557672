package io.dotcompute.translate.internal.host;

import io.dotcompute.translate.internal.PackedArray;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The innermost arrays of an argument, indexed as one array. A one-dimensional array is its own only row. */
public record ArrayRows(List<Object> rows, int rowLength) {
    /** Takes a primitive array or a {@link PackedArray}. */
    public static ArrayRows of(Object data) {
        if (data instanceof PackedRows nested) {
            return nested.asRows();
        }
        Object row = data instanceof PackedArray records ? records.source() : data;
        return new ArrayRows(List.of(row), Array.getLength(row));
    }

    /** The innermost arrays of any array, which may be jagged or hold nulls. */
    public static List<Object> rowsOf(Object array) {
        if (!(array instanceof Object[] parts)
                || !array.getClass().getComponentType().isArray()) {
            return List.of(array);
        }
        List<Object> rows = new ArrayList<>();
        for (Object part : parts) {
            if (part != null) {
                rows.addAll(rowsOf(part));
            }
        }
        return rows;
    }

    public boolean sharesAny(List<Object> others) {
        return (rows.size() == 1 || others.size() == 1)
                ? !Collections.disjoint(rows, others)
                : !Collections.disjoint(new HashSet<>(rows), others);
    }

    /** Copies {@code count} elements, starting at {@code index}, into a flat array. */
    public void load(int index, int count, Object flat, int flatAt) {
        for (int done = 0, step; done < count; done += step) {
            int column = (index + done) % rowLength;
            step = Math.min(count - done, rowLength - column);
            System.arraycopy(rows.get((index + done) / rowLength), column, flat, flatAt + done, step);
        }
    }

    /** The reverse of {@link #load}. If {@code before} is given, it skips the elements that are the same there. */
    public void store(int index, int count, Object flat, int flatAt, @Nullable Object before, int beforeAt) {
        for (int done = 0, step; done < count; done += step) {
            Object row = rows.get((index + done) / rowLength);
            int column = (index + done) % rowLength;
            step = Math.min(count - done, rowLength - column);
            if (before == null) {
                System.arraycopy(flat, flatAt + done, row, column, step);
            } else {
                ChangedElements.store(flat, flatAt + done, before, beforeAt + done, row, column, step);
            }
        }
    }
}
