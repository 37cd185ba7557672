package io.dotcompute.algorithms;

/** An array in a kernel's registers or its group's local memory. */
interface KernelArray<T> {
    T get(int index);

    void set(int index, T value);

    default Quad<T> quad(int index) {
        return Quad.of(part -> get(index + part));
    }

    default void setQuad(int index, Quad<T> values) {
        values.forEach((value, part) -> set(index + part, value));
    }
}
