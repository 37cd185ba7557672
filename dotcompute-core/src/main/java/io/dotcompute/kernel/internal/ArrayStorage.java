package io.dotcompute.kernel.internal;

/** What every device array also implements, for the compiler and for atomics on the JVM device. */
public interface ArrayStorage {
    /** The same object for all slices of one allocation. */
    Object allocation();

    /** The index in the allocation of this array's element 0. */
    long offset();

    /** Atomically replaces the raw bits of a 4-byte element if they are as expected, and returns what they were. */
    int compareAndExchangeInt(long index, int expected, int replacement);

    /** As {@link #compareAndExchangeInt}, for an 8-byte element. */
    long compareAndExchangeLong(long index, long expected, long replacement);
}
