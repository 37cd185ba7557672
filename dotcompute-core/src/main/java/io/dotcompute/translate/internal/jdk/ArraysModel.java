package io.dotcompute.translate.internal.jdk;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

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

    @AnyArray
    static void sort(Object[] array) {
        sort(array, 0, array.length);
    }

    /** Primitives get a Shell sort, which is short, and needs neither memory nor a stack. */
    @AnyArray
    static void sort(Object[] array, int from, int to) {
        if (AnyArrays.holdsReferences(array)) {
            sort(array, from, to, null);
            return;
        }
        checkRange(array.length, from, to);
        int gap = 1;
        while (gap < (to - from) / 9) {
            gap = 3 * gap + 1;
        }
        for (; gap > 0; gap /= 3) {
            for (int next = gap; next < to - from; next++) {
                int at = from + next;
                Object moved = array[at];
                for (; at - gap >= from && AnyArrays.compare(array[at - gap], moved) > 0; at -= gap) {
                    array[at] = array[at - gap];
                }
                array[at] = moved;
            }
        }
    }

    static <T> void sort(T[] array, @Nullable Comparator<? super T> order) {
        sort(array, 0, array.length, order);
    }

    /** An insertion sort, since it must be stable. */
    @SuppressWarnings("unchecked")
    static <T> void sort(T[] array, int from, int to, @Nullable Comparator<? super T> order) {
        checkRange(array.length, from, to);
        for (int next = from; next < to; next++) {
            int at = next;
            T moved = array[at];
            for (; at > from; at--) {
                T before = array[at - 1];
                if ((order == null ? ((Comparable<T>) moved).compareTo(before) : order.compare(moved, before)) >= 0) {
                    break;
                }
                array[at] = before;
            }
            array[at] = moved;
        }
    }

    static int deepHashCode(Object @Nullable [] array) {
        if (array == null) {
            return 0;
        }
        int hash = 1;
        for (Object element : array) {
            hash = 31 * hash + AnyArrays.perClass(element, ArraysModel::hashOf);
        }
        return hash;
    }

    private static int hashOf(@Nullable Object element) {
        if (element instanceof Object[] array) {
            return deepHashCode(array);
        }
        if (element instanceof boolean[] array) {
            return Arrays.hashCode(array);
        }
        if (element instanceof byte[] array) {
            return Arrays.hashCode(array);
        }
        if (element instanceof char[] array) {
            return Arrays.hashCode(array);
        }
        if (element instanceof short[] array) {
            return Arrays.hashCode(array);
        }
        if (element instanceof int[] array) {
            return Arrays.hashCode(array);
        }
        if (element instanceof long[] array) {
            return Arrays.hashCode(array);
        }
        if (element instanceof float[] array) {
            return Arrays.hashCode(array);
        }
        if (element instanceof double[] array) {
            return Arrays.hashCode(array);
        }

        return Objects.hashCode(element);
    }

    private static void checkRange(int length, int from, int to) {
        if (from > to) {
            throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        }
        if (from < 0 || to > length) {
            throw new ArrayIndexOutOfBoundsException(from < 0 ? from : to);
        }
    }

    static IntStreamModel stream(int[] array) {
        return stream(array, 0, array.length);
    }

    static IntStreamModel stream(int[] array, int from, int to) {
        checkBounds(array.length, from, to);
        return new IntStreamModel(StreamModel.indexed(to - from, at -> array[from + (int) at]));
    }

    static LongStreamModel stream(long[] array) {
        return stream(array, 0, array.length);
    }

    static LongStreamModel stream(long[] array, int from, int to) {
        checkBounds(array.length, from, to);
        return new LongStreamModel(StreamModel.indexed(to - from, at -> array[from + (int) at]));
    }

    static DoubleStreamModel stream(double[] array) {
        return stream(array, 0, array.length);
    }

    static DoubleStreamModel stream(double[] array, int from, int to) {
        checkBounds(array.length, from, to);
        return new DoubleStreamModel(StreamModel.indexed(to - from, at -> array[from + (int) at]));
    }

    static <T> StreamModel<T> stream(T[] array) {
        return stream(array, 0, array.length);
    }

    static <T> StreamModel<T> stream(T[] array, int from, int to) {
        checkBounds(array.length, from, to);
        return StreamModel.indexed(to - from, at -> array[from + (int) at]);
    }

    private static void checkBounds(int length, int from, int to) {
        if (from > to) {
            throw new ArrayIndexOutOfBoundsException("origin(" + from + ") > fence(" + to + ")");
        }
        checkRange(length, from, to);
    }
}
