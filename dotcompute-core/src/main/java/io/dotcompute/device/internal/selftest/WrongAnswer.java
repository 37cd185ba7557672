package io.dotcompute.device.internal.selftest;

import java.util.Arrays;

/** The driver got something wrong. Any other exception leaves open whether it can be trusted. */
final class WrongAnswer extends RuntimeException {
    private static final long serialVersionUID = 1L;

    WrongAnswer(String fault) {
        super(fault);
    }

    static void unlessEqual(String what, long[] actual, long[] expected) {
        int at = Arrays.mismatch(actual, expected);
        if (at >= 0) {
            throw new WrongAnswer(what + " gave " + actual[at] + " in place of " + expected[at]);
        }
    }
}
