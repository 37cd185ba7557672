package io.dotcompute.translate.internal;

/**
 * An array of arrays or of records, which a device sees as one flat array. Two are equal if they wrap the same Java
 * array.
 */
public interface PackedArray {
    /** The user's array. */
    Object source();

    /** A new one-dimensional primitive array with the present contents. */
    Object pack();

    /** Copies what a kernel left in such a flat array back into the user's. */
    void unpack(Object flat);
}
