package io.dotcompute.translate.internal;

/**
 * An array of arrays or of records, a buffer or a column of objects, which a device sees as one flat array. Two are equal if they wrap the same Java
 * array.
 */
public interface PackedArray {
    /** The longest array that a JVM makes. */
    int MAX_LENGTH = Integer.MAX_VALUE - 8;

    /** The user's array. */
    Object source();

    /** The number of primitives. */
    int length();

    /** A one-dimensional primitive array with the present contents. It is a new one if a kernel may write to it. */
    Object pack();

    /** Copies what a kernel left in such a flat array back into the user's. */
    void unpack(Object flat);

    /** Whether a scope keeps its copy on the device. If not, each launch moves it. */
    boolean staysInScope();
}
