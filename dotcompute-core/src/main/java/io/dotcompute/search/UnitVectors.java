package io.dotcompute.search;

import java.util.function.Supplier;

/** Checks vectors, and scales them to length 1 so that a dot product is a cosine. */
final class UnitVectors {
    static final int MAX_DIMENSIONS = 65_536;

    private UnitVectors() {}

    /** @param expected 0 if any number of dimensions will do */
    static void checkDimensions(int dimensions, int expected, Supplier<String> name) {
        if (dimensions == 0 || dimensions > MAX_DIMENSIONS) {
            throw new IllegalArgumentException(
                    name.get() + " has " + dimensions + " dimensions, but must have from 1 to " + MAX_DIMENSIONS);
        }
        if (expected != 0 && dimensions != expected) {
            throw new IllegalArgumentException(
                    name.get() + " has " + dimensions + " dimensions, but the index's vectors have " + expected);
        }
    }

    static void normalize(float[] vector, float[] target, int at, Supplier<String> name) {
        // In double, the square of a float neither overflows nor vanishes.
        double squares = 0;
        for (float number : vector) {
            squares += (double) number * number;
        }
        if (!Double.isFinite(squares)) {
            int position = 0;
            while (Float.isFinite(vector[position])) {
                position++;
            }
            throw new IllegalArgumentException(name.get() + " has " + vector[position] + " at position " + position);
        }
        if (squares == 0) {
            throw new IllegalArgumentException(name.get() + " is all zeros, so it has no direction");
        }
        double scale = 1 / Math.sqrt(squares);
        for (int i = 0; i < vector.length; i++) {
            target[at + i] = (float) (vector[i] * scale);
        }
    }
}
