package io.dotcompute.language;

import static io.dotcompute.language.Edges.PAIRS;
import static io.dotcompute.language.Edges.int1;
import static io.dotcompute.language.Edges.int2;
import static io.dotcompute.language.Edges.long1;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.FloatMath;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Arithmetic that a driver's compiler gets wrong when it is written as it stands. */
@ParameterizedClass
@EnumSource
record DriverTrapsTest(Backend backend) {
    @Test
    void aNegationKeepsItsSignThroughAShift() {
        backend.checkLongs(64, i -> new long[] {(-i >> 30) + 2});
        backend.checkLongs(64, i -> new long[] {((0 - i) >> 3) + 2});
        backend.checkLongs(PAIRS, i -> new long[] {((int1(i) - i - int1(i)) >> 30) + 2});
        backend.checkLongs(64, i -> new long[] {-i / 8 + 2});
    }

    @Test
    void theLeastValueStaysNegativeWithoutItsSign() {
        backend.checkLongs(PAIRS, i -> {
            int own = int2(i) < 0 ? -int2(i) : int2(i);
            return new long[] {
                Math.abs(int1(i)) >= 0 && Math.abs(int1(i)) < i ? 7 : 3,
                own >= 0 && own < i ? 7 : 3,
                Math.abs(long1(i)) >= 0 && Math.abs(long1(i)) < i ? 7 : 3
            };
        });
    }

    @Test
    void anIntCounterMayHaveALongConstantAsItsBound() {
        backend.checkEach(8, i -> {
            int sum = 1;
            for (int k = 0; k < 4L; k++) {
                sum = 3 * sum + i;
            }
            for (int k = 0; 3L >= k; k++) {
                sum = 5 * sum + i;
            }
            for (int k = 0; k < 9; k++) {
                sum = 7 * sum + i;
                if (k + 1 >= 5L) {
                    break;
                }
            }
            return sum;
        });
    }

    @Test
    void functionsOfAConstantNanGiveNan() {
        double nan = Double.NaN;
        backend.checkDoubles(2, i -> functionsOf(i == 0 ? Double.NaN : nan));
        backend.checkDoubles(2, i -> functionsOf(Double.NaN));
    }

    @Test
    void functionsOfAConstantInfinityOrHugeNumberGiveTheirLimits() {
        backend.checkDoubles(2, i -> limitsAt(Double.POSITIVE_INFINITY));
        backend.checkDoubles(2, i -> limitsAt(-1e300));
    }

    private static double[] limitsAt(double x) {
        float single = (float) Math.max(x, -1e30);
        return new double[] {
            Math.ceil(x),
            Math.floor(x),
            Math.rint(x),
            Math.round(x),
            Math.exp(x),
            Math.expm1(x),
            Math.sinh(x),
            Math.cosh(x),
            Math.tanh(x),
            Math.pow(2.5, x),
            x % 3,
            Math.round(single),
            FloatMath.exp(single),
            FloatMath.cosh(single),
            FloatMath.pow(2.5f, single),
            single % 3
        };
    }

    private static double[] functionsOf(double x) {
        float single = (float) x;
        return new double[] {
            Math.ceil(x),
            Math.floor(x),
            Math.rint(x),
            Math.round(x),
            Math.exp(x),
            Math.expm1(x),
            Math.sinh(x),
            Math.cosh(x),
            Math.tanh(x),
            Math.log10(x),
            Math.acos(x),
            Math.pow(x, 2.5),
            Math.pow(2.5, x),
            Math.atan2(x, 1),
            Math.hypot(x, 1),
            Math.IEEEremainder(x, 3),
            x % 3,
            3 % x,
            Math.round(single),
            FloatMath.exp(single),
            FloatMath.tanh(single),
            FloatMath.pow(single, 2.5f),
            FloatMath.pow(2.5f, single),
            single % 3
        };
    }

    @Test
    void indicesMayBeMadeOfLargeTerms() {
        int[] table = Runtimes.indices(16);
        backend.checkLongs(8, i -> {
            int sum = 0;
            for (int k = Integer.MIN_VALUE + 1 + i; k > Integer.MIN_VALUE; k--) {
                int at = k - Integer.MIN_VALUE;
                sum += table[at - 1] * table[at + 1];
            }
            return new long[] {sum};
        });
    }
}
