package io.dotcompute.kernel;

/**
 * The single-precision versions of {@link Math}'s functions, since double is slow on most GPUs. {@code sqrt},
 * {@code floor}, {@code ceil} and {@code rint} give the same bits on every device; the others keep to OpenCL's error
 * bounds.
 */
public final class FloatMath {
    public static final float PI = (float) Math.PI;
    public static final float E = (float) Math.E;

    private FloatMath() {}

    /** As {@link Math#sqrt}. */
    public static float sqrt(float x) {
        return (float) Math.sqrt(x);
    }

    /** As {@link Math#cbrt}. */
    public static float cbrt(float x) {
        return (float) Math.cbrt(x);
    }

    /** As {@link Math#floor}. */
    public static float floor(float x) {
        return (float) Math.floor(x);
    }

    /** As {@link Math#ceil}. */
    public static float ceil(float x) {
        return (float) Math.ceil(x);
    }

    /** As {@link Math#rint}. */
    public static float rint(float x) {
        return (float) Math.rint(x);
    }

    /** As {@link Math#exp}. */
    public static float exp(float x) {
        return (float) Math.exp(x);
    }

    /** As {@link Math#expm1}. */
    public static float expm1(float x) {
        return (float) Math.expm1(x);
    }

    /** As {@link Math#log}. */
    public static float log(float x) {
        return (float) Math.log(x);
    }

    /** As {@link Math#log10}. */
    public static float log10(float x) {
        return (float) Math.log10(x);
    }

    /** As {@link Math#log1p}. */
    public static float log1p(float x) {
        return (float) Math.log1p(x);
    }

    /** As {@link Math#sin}. */
    public static float sin(float x) {
        return (float) Math.sin(x);
    }

    /** As {@link Math#cos}. */
    public static float cos(float x) {
        return (float) Math.cos(x);
    }

    /** As {@link Math#tan}. */
    public static float tan(float x) {
        return (float) Math.tan(x);
    }

    /** As {@link Math#asin}. */
    public static float asin(float x) {
        return (float) Math.asin(x);
    }

    /** As {@link Math#acos}. */
    public static float acos(float x) {
        return (float) Math.acos(x);
    }

    /** As {@link Math#atan}. */
    public static float atan(float x) {
        return (float) Math.atan(x);
    }

    /** As {@link Math#sinh}. */
    public static float sinh(float x) {
        return (float) Math.sinh(x);
    }

    /** As {@link Math#cosh}. */
    public static float cosh(float x) {
        return (float) Math.cosh(x);
    }

    /** As {@link Math#tanh}. */
    public static float tanh(float x) {
        return (float) Math.tanh(x);
    }

    /** As {@link Math#pow}. */
    public static float pow(float base, float exponent) {
        return (float) Math.pow(base, exponent);
    }

    /** As {@link Math#atan2}. */
    public static float atan2(float y, float x) {
        return (float) Math.atan2(y, x);
    }

    /** As {@link Math#hypot}. */
    public static float hypot(float x, float y) {
        return (float) Math.hypot(x, y);
    }

    /** One over the square root. */
    public static float rsqrt(float x) {
        return (float) (1 / Math.sqrt(x));
    }

    /** The error function, from -1 to 1. */
    public static float erf(float x) {
        return (float) ErrorFunction.erf(x);
    }

    /** {@code 1 - erf(x)}, without the loss of precision that the subtraction has for a large {@code x}. */
    public static float erfc(float x) {
        return (float) ErrorFunction.erfc(x);
    }
}
