package io.dotcompute.kernel;

/** The error function, which the JDK lacks, with a relative error under 1e-10: enough to round to a float. */
final class ErrorFunction {
    private static final double INVERSE_SQRT_PI = 1 / Math.sqrt(Math.PI);

    /** Below this the series converges quickly, and above it the continued fraction. */
    private static final double SERIES_LIMIT = 2;

    /** From here on the complement is too small for a double. */
    private static final double UNDERFLOW_LIMIT = 28;

    private static final int FRACTION_DEPTH = 16;

    /** The Maclaurin series of erf(x) / x, in powers of x squared. */
    private static final double[] SERIES = new double[28];

    static {
        double term = 2 * INVERSE_SQRT_PI;
        for (int n = 0; n < SERIES.length; n++) {
            SERIES[n] = term / (2 * n + 1);
            term /= -(n + 1);
        }
    }

    private ErrorFunction() {}

    static double erf(double x) {
        return Math.abs(x) < SERIES_LIMIT ? series(x) : Math.copySign(1 - tail(Math.abs(x)), x);
    }

    static double erfc(double x) {
        return x >= SERIES_LIMIT ? tail(x) : 1 - erf(x);
    }

    private static double series(double x) {
        double square = x * x;
        double sum = 0;
        for (int n = SERIES.length - 1; n >= 0; n--) {
            sum = sum * square + SERIES[n];
        }
        return x * sum;
    }

    /** The complement, by the even part of Laplace's continued fraction. It is kept as a ratio, to divide only once. */
    private static double tail(double x) {
        if (x >= UNDERFLOW_LIMIT) {
            return 0;
        }
        double square = x * x;
        double numerator = square + 2 * FRACTION_DEPTH + 0.5;
        double denominator = 1;
        for (int n = FRACTION_DEPTH; n > 0; n--) {
            double outer = (square + 2 * n - 1.5) * numerator - n * (n - 0.5) * denominator;
            denominator = numerator;
            numerator = outer;
        }
        return INVERSE_SQRT_PI * Math.exp(-square) * x * denominator / numerator;
    }
}
