package io.dotcompute.algorithms;

import io.dotcompute.kernel.Constant;

/** An enum argument that a kernel is specialised for, so that the other cases cost nothing. */
@SuppressWarnings("EnumOrdinal") // Constant.of takes an int.
record EnumConstant<E extends Enum<E>>(int ordinal) {
    static <E extends Enum<E>> EnumConstant<E> of(E value) {
        return new EnumConstant<>(value.ordinal());
    }

    boolean is(E value) {
        return Constant.of(ordinal) == value.ordinal();
    }
}
