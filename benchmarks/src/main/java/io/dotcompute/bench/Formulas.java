package io.dotcompute.bench;

import io.dotcompute.kernel.FloatMath;
import java.util.Arrays;

/** Arithmetic that a kernel and its parallel stream share. */
final class Formulas {
    private Formulas() {}

    /** The Black-Scholes price of a European call. */
    static float callPrice(float spot, float strike, float years, float rate, float volatility) {
        float spread = volatility * FloatMath.sqrt(years);
        float d = (FloatMath.log(spot / strike) + (rate + 0.5f * volatility * volatility) * years) / spread;
        return spot * normalCdf(d) - strike * FloatMath.exp(-rate * years) * normalCdf(d - spread);
    }

    /** Abramowitz and Stegun's approximation 26.2.17. */
    private static float normalCdf(float d) {
        float k = 1 / (1 + 0.2316419f * Math.abs(d));
        float series = k * (0.31938154f + k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302745f))));
        float tail = 0.3989423f * FloatMath.exp(-0.5f * d * d) * series;
        return d > 0 ? 1 - tail : tail;
    }

    static int escapeSteps(float cRe, float cIm, int limit) {
        float re = 0;
        float im = 0;
        int count = 0;
        while (count < limit && re * re + im * im <= 4) {
            float next = re * re - im * im + cRe;
            im = 2 * re * im + cIm;
            re = next;
            count++;
        }
        return count;
    }

    /** Row by row, which suits a CPU's caches. Each element's sum has the kernels' order, and so their bits. */
    static void multiplyInParallel(int n, float[] a, float[] b, float[] c) {
        float[][] rowsOfB = new float[n][];
        Arrays.setAll(rowsOfB, k -> Arrays.copyOfRange(b, k * n, (k + 1) * n));
        Loops.forEach(n, row -> System.arraycopy(productRow(a, row, rowsOfB), 0, c, row * n, n));
    }

    private static float[] productRow(float[] a, int row, float[][] rowsOfB) {
        int n = rowsOfB.length;
        float[] sums = new float[n];
        for (int k = 0; k < n; k++) {
            float factor = a[row * n + k];
            float[] other = rowsOfB[k];
            for (int column = 0; column < n; column++) {
                sums[column] += factor * other[column];
            }
        }
        return sums;
    }
}
