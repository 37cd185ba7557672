package io.dotcompute.kernel;

/**
 * A device array of IEEE 754 half-precision numbers: 11 significant bits, and at most 65,504. It rounds as
 * {@code Float.floatToFloat16} does.
 */
public interface HalfArray extends SmallFloatArray {
    @Override
    HalfArray slice(long from, long to);

    /** Copies every element to the start of an array of the same runtime. The two may overlap. */
    void copyTo(HalfArray target);
}
