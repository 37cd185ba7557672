package io.dotcompute.sample.vectors;

import io.dotcompute.sample.web.Refusal;

/** What holds for every vector, stored or searched for. */
final class Vectors {
    static final int MAX_DIMENSION = 16_384;

    private Vectors() {}

    /** Refuses, as the client's fault, what the index would refuse. */
    static void check(float[] vector, String name) {
        boolean allZeros = true;
        for (int i = 0; i < vector.length; i++) {
            if (!Float.isFinite(vector[i])) {
                throw Refusal.badRequest(
                        name + " has " + vector[i] + " at position " + i + ". Every number must be a finite float.");
            }
            allZeros &= vector[i] == 0;
        }
        if (allZeros) {
            throw Refusal.badRequest(
                    name + (vector.length == 0 ? " is empty." : " is all zeros, so it has no direction."));
        }
    }
}
