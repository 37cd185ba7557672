package io.dotcompute.translate.internal.jdk;

/** What {@code Arrays.equals}, {@code compare} and {@code mismatch} use inside the JDK. */
final class ArraysSupportModel {
    private ArraysSupportModel() {}

    @AnyArray
    static int mismatch(Object[] first, Object[] second, int length) {
        return mismatch(first, 0, second, 0, length);
    }

    @AnyArray
    static int mismatch(Object[] first, int firstFrom, Object[] second, int secondFrom, int length) {
        for (int at = 0; at < length; at++) {
            if (AnyArrays.compare(first[firstFrom + at], second[secondFrom + at]) != 0) {
                return at;
            }
        }
        return -1;
    }
}
