package io.dotcompute.algorithms;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.DoubleArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.transfer.internal.ArrayView;
import java.lang.reflect.Array;

/** Checks on arrays, each of which may be a Java array or a device array. */
final class Arguments {
    private Arguments() {}

    static long length(String name, Object array) {
        return present(name, array) instanceof DeviceArray onDevice ? onDevice.length() : Array.getLength(array);
    }

    private static Object present(String name, Object array) {
        return requireNonNull(array, () -> "The array '" + name + "' is null");
    }

    /** For algorithms whose counts or indices are ints. */
    static int intLength(String algorithm, String name, Object array) {
        long length = length(name, array);
        if (length > Integer.MAX_VALUE) {
            throw new IllegalArgumentException(
                    algorithm + " takes at most " + Integer.MAX_VALUE + " elements, but '" + name + "' has " + length);
        }
        return (int) length;
    }

    /** How many vectors lie one after another in an array. */
    static long vectors(String name, Object array, int dimensions) {
        long length = length(name, array);
        if (length % dimensions != 0) {
            throw new IllegalArgumentException("'" + name + "' has " + length
                    + " elements, which do not make whole vectors of " + dimensions + " dimensions");
        }
        return length / dimensions;
    }

    static void requireLength(String name, Object array, long wanted, String because) {
        long length = length(name, array);
        if (length != wanted) {
            throw new IllegalArgumentException(
                    "'" + name + "' has " + length + " elements, but needs " + wanted + " (" + because + ")");
        }
    }

    static void requireAtLeast(String name, int value, int least) {
        if (value < least) {
            throw new IllegalArgumentException("'" + name + "' must be at least " + least + ", but is " + value);
        }
    }

    static void requireDisjoint(String writtenName, Object written, String otherName, Object other) {
        boolean shared = (written instanceof ArrayView view && other instanceof ArrayView otherView)
                ? view.overlaps(otherView)
                : written.equals(other) && length(writtenName, written) > 0;
        if (shared) {
            throw new IllegalArgumentException(
                    "'" + writtenName + "' shares elements with '" + otherName + "': give it an array of its own");
        }
    }

    static NumberType<?> typeOf(String name, Object array) {
        if (array instanceof int[] || array instanceof IntArray) {
            return NumberType.INT;
        }
        if (array instanceof long[] || array instanceof LongArray) {
            return NumberType.LONG;
        }
        if (array instanceof float[] || array instanceof FloatArray) {
            return NumberType.FLOAT;
        }
        if (array instanceof double[] || array instanceof DoubleArray) {
            return NumberType.DOUBLE;
        }
        throw new IllegalArgumentException("'" + name + "' must be an array of int, long, float or double, not a "
                + typeName(present(name, array)));
    }

    static NumberType<?> keyTypeOf(String name, Object array) {
        if (array instanceof int[]
                || array instanceof IntArray
                || array instanceof long[]
                || array instanceof LongArray) {
            return typeOf(name, array);
        }
        throw new IllegalArgumentException(
                "'" + name + "' must be an array of int or long, not a " + typeName(present(name, array)));
    }

    private static String typeName(Object array) {
        return (array instanceof ArrayView view ? requireNonNull(view.type().deviceArray()) : array.getClass())
                .getSimpleName();
    }
}
