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

    /** What {@link #pack} gave, by which {@link #unpack} finds the elements that were written. */
    private @Nullable Object packed;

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

    /** Whether no row is null, and those of one depth have one length. */
    public static boolean isRectangular(Object[] array) {
        List<Integer> shape = new ArrayList<>();
        for (Object part = array; part != null; ) {
            shape.add(Array.getLength(part));
            part = part instanceof Object[] nested && nested.length > 0 ? nested[0] : null;
        }
        return hasShape(array, shape, 0);
    }

    private static boolean hasShape(Object[] array, List<Integer> shape, int dimension) {
        int length = dimension + 1 < shape.size() ? shape.get(dimension + 1) : -1;
        for (Object row : array) {
            if (row == null
                    || Array.getLength(row) != length
                    || (row instanceof Object[] nested && !hasShape(nested, shape, dimension + 1))) {
                return false;
            }
        }
        return true;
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
        asRows().load(0, length(), flat, 0);
        packed = Array.newInstance(primitive, length());
        System.arraycopy(flat, 0, packed, 0, length());
        return flat;
    }

    @Override
    public void unpack(Object flat) {
        asRows().store(0, length(), flat, 0, packed, 0);
    }

    ArrayRows asRows() {
        return new ArrayRows(rows, rowLength());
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
