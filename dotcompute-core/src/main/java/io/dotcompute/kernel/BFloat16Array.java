package io.dotcompute.kernel;

/** A device array of bfloat16 numbers: 8 significant bits, with the exponents of a {@code float}. */
public interface BFloat16Array extends SmallFloatArray {
    @Override
    BFloat16Array slice(long from, long to);

    /** Copies every element to the start of an array of the same runtime. The two may overlap. */
    void copyTo(BFloat16Array target);
}
