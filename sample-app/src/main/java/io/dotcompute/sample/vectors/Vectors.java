package io.dotcompute.sample.vectors;

import io.dotcompute.sample.web.Refusal;

/** What holds for every vector, stored or searched for. */
final class Vectors {
    static final int MAX_DIMENSION = 16_384;

    private Vectors() {}

    /** Scales a vector to length 1, so that a dot product is a cosine. */
    static void normalize(float[] vector, String name) {
        double squares = 0;
        for (int i = 0; i < vector.length; i++) {
            if (!Float.isFinite(vector[i])) {
                throw Refusal.badRequest(
                        name + " has " + vector[i] + " at position " + i + ". Every number must be a finite float.");
            }
            squares += (double) vector[i] * vector[i];
        }
        if (squares == 0) {
            throw Refusal.badRequest(
                    name + (vector.length == 0 ? " is empty." : " is all zeros, so it has no direction."));
        }
        double scale = 1 / Math.sqrt(squares);
        for (int i = 0; i < vector.length; i++) {
            vector[i] = (float) (vector[i] * scale);
        }
    }
}
