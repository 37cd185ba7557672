package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;

/**
 * A kernel's view of a row-major matrix, four columns at a time. Outside the matrix it reads {@code outside} and writes nothing.
 *
 * @param first the index of its first element
 * @param wide whether every row starts at a multiple of 4, which must be a constant
 */
record Matrix<T extends Number>(
        NumberType<T> type, DeviceArray array, long first, int rows, int columns, boolean wide, T outside) {
    Quad<T> quad(int row, int column) {
        long start = first + (long) row * columns;
        if (wide) {
            return row < rows && column < columns - 3 ? type.quad(array, start + column) : Quad.of(part -> outside);
        }
        return Quad.of(
                part -> row < rows && column < columns - part ? type.get(array, start + column + part) : outside);
    }

    /** For a wide matrix. Rows past the end repeat the last, which leaves one test for all the rows of a column. */
    Quad<T> quadOfNearestRow(int row, int column) {
        long start = first + (long) Math.max(0, Math.min(row, rows - 1)) * columns;
        return column < columns - 3 ? type.quad(array, start + column) : Quad.of(part -> outside);
    }

    void setQuad(int row, int column, Quad<T> values) {
        long start = first + (long) row * columns;
        if (!wide) {
            values.forEach((value, part) -> {
                if (row < rows && column < columns - part) {
                    type.set(array, start + column + part, value);
                }
            });
        } else if (row < rows && column < columns - 3) {
            type.setQuad(array, start + column, values);
        }
    }
}
