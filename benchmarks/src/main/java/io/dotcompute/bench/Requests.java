package io.dotcompute.bench;

import java.util.Arrays;
import java.util.function.BinaryOperator;

/** The arrays of a series of requests, each of which reads {@code x} and updates {@code y}. For one thread at a time. */
final class Requests {
    interface Handler {
        void handle(float[] x, float[] y);
    }

    private final float[][] xs;
    private final float[][] ys;
    private int next;

    private Requests(int length, int pairs, int seed) {
        xs = new float[pairs][];
        ys = new float[pairs][];
        Arrays.setAll(xs, pair -> Loops.randomFloats(length, 1, 2, seed + 2 * pair));
        Arrays.setAll(ys, pair -> Loops.randomFloats(length, 1, 2, seed + 2 * pair + 1));
    }

    /** Other arrays than the call before had, as in a service. They are made ahead, so that no side pays for that. */
    static Requests changing(int length, int seed) {
        return new Requests(length, Math.max(2, Math.min((1 << 23) / length, 16)), seed * 64);
    }

    static Requests same(int length) {
        return new Requests(length, 1, 0);
    }

    void serve(Handler handler) {
        handler.handle(xs[next], ys[next]);
        next = (next + 1) % xs.length;
    }

    /** Serves one request, which must give what the reference does. */
    void check(Handler handler, BinaryOperator<float[]> reference, double tolerance) {
        float[] y = ys[next];
        // Timed calls have grown it, and a large value would hide a missed update.
        System.arraycopy(xs[(next + 1) % xs.length], 0, y, 0, y.length);
        float[] expected = reference.apply(xs[next], y);
        serve(handler);
        WrongResult.unlessClose(expected, y, tolerance);
    }

    void enterSaxpy(Contest contest, String side, Handler handler, double tolerance) {
        contest.add(side, () -> serve(handler), () -> check(handler, Saxpy::expected, tolerance));
    }
}
