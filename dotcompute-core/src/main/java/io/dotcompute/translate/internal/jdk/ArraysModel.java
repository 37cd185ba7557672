package io.dotcompute.translate.internal.jdk;

final class ArraysModel {
    private ArraysModel() {}

    @AnyArray
    static Object[] copyOf(Object[] original, int length) {
        Object[] copy = AnyArrays.newLike(original, length);
        for (int at = 0; at < Math.min(length, original.length); at++) {
            copy[at] = original[at];
        }
        return copy;
    }
}
