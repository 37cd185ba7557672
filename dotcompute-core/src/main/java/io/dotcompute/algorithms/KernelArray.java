package io.dotcompute.algorithms;

import io.dotcompute.kernel.MatrixTile;

/** An array in a kernel's registers or its group's local memory. */
interface KernelArray<T> {
    T get(int index);

    void set(int index, T value);

    /** {@link MatrixTile#multiplyAdd}, for the types that have it. */
    default void addProduct(MatrixTile rows, MatrixTile columns, int from) {
        throw new UnsupportedOperationException();
    }

    default Quad<T> quad(int index) {
        return Quad.of(part -> get(index + part));
    }

    default void setQuad(int index, Quad<T> values) {
        values.forEach((value, part) -> set(index + part, value));
    }
}
