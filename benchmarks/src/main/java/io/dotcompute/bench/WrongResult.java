package io.dotcompute.bench;

import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/** A side did not compute what it was timed for. */
final class WrongResult extends RuntimeException {
    private static final long serialVersionUID = 1;

    WrongResult(String message) {
        super(message);
    }

    static void unless(boolean right, String otherwise) {
        if (!right) {
            throw new WrongResult(otherwise);
        }
    }

    static void unlessEqual(int[] expected, int[] actual) {
        int at = Arrays.mismatch(expected, actual);
        if (at >= 0) {
            throw new WrongResult("element " + at + " is " + actual[at] + ", not " + expected[at]);
        }
    }

    /** The tolerance is relative, but absolute for values under 1. With 0, the values must be equal. */
    static void unlessClose(float[] expected, float[] actual, double tolerance) {
        OptionalInt wrong = IntStream.range(0, expected.length)
                .parallel()
                .filter(at -> !(Math.abs(expected[at] - actual[at]) <= tolerance * Math.max(1, Math.abs(expected[at]))))
                .findFirst();
        if (wrong.isPresent()) {
            int at = wrong.getAsInt();
            throw new WrongResult("element " + at + " is " + actual[at] + ", not " + expected[at]);
        }
    }
}
