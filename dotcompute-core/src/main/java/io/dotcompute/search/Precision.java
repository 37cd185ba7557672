package io.dotcompute.search;

/** How the device keeps the numbers of a {@link VectorIndex}. */
public enum Precision {
    FLOAT(Float.BYTES),
    /** Takes half the memory. A score is within 0.001 of the cosine, so close matches may change places. */
    HALF(Short.BYTES);

    final int bytes;

    Precision(int bytes) {
        this.bytes = bytes;
    }
}
