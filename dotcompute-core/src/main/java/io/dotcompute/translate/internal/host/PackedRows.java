package io.dotcompute.translate.internal.host;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A rectangular array of arrays, row after row. */
public final class PackedRows extends FlatArray {
    private final List<Object> rows = new ArrayList<>();
    private final Class<?> primitive;
    private final int[] shape;

    PackedRows(Object[] source, String name) {
        super(source, name);
        int rank = 0;
        Class<?> type = source.getClass();
        for (; type.isArray(); type = type.getComponentType()) {
            rank++;
        }
        primitive = type;
        shape = new int[rank];
        Object first = source;
        for (int dimension = 0; dimension < rank && first != null; dimension++) {
            shape[dimension] = Array.getLength(first);
            first = first instanceof Object[] nested && nested.length > 0 ? nested[0] : null;
        }
        collectRows(source, 0, new int[rank]);
    }

    public int length(int dimension) {
        return shape[dimension];
    }

    /** The innermost arrays. */
    public List<Object> rows() {
        return rows;
    }

    @Override
    public int length() {
        return checkedLength((long) rows.size() * rowLength());
    }

    @Override
    public Object pack() {
        Object flat = Array.newInstance(primitive, length());
        for (int row = 0; row < rows.size(); row++) {
            System.arraycopy(rows.get(row), 0, flat, row * rowLength(), rowLength());
        }
        return flat;
    }

    @Override
    public void unpack(Object flat) {
        for (int row = 0; row < rows.size(); row++) {
            System.arraycopy(flat, row * rowLength(), rows.get(row), 0, rowLength());
        }
    }

    private int rowLength() {
        return shape[shape.length - 1];
    }

    private void collectRows(@Nullable Object part, int dimension, int[] position) {
        if (part == null) {
            throw new BadArgumentException(describe(position, dimension) + " is null");
        }
        if (Array.getLength(part) != shape[dimension]) {
            throw new BadArgumentException("'" + name + "' is jagged: " + describe(position, dimension)
                    + " has length " + Array.getLength(part) + ", and " + describe(new int[dimension], dimension)
                    + " has length " + shape[dimension]);
        }
        if (part instanceof Object[] nested) {
            for (int i = 0; i < nested.length; i++) {
                position[dimension] = i;
                collectRows(nested[i], dimension + 1, position);
            }
        } else {
            rows.add(part);
        }
    }

    private String describe(int[] position, int dimensions) {
        return Arrays.stream(position, 0, dimensions)
                .mapToObj(i -> "[" + i + "]")
                .collect(Collectors.joining("", name, ""));
    }
}
