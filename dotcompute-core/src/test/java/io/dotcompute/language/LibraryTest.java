package io.dotcompute.language;

import static io.dotcompute.language.Edges.PAIRS;
import static io.dotcompute.language.Edges.bit;
import static io.dotcompute.language.Edges.double1;
import static io.dotcompute.language.Edges.double2;
import static io.dotcompute.language.Edges.float1;
import static io.dotcompute.language.Edges.float2;
import static io.dotcompute.language.Edges.int1;
import static io.dotcompute.language.Edges.int2;
import static io.dotcompute.language.Edges.long1;
import static io.dotcompute.language.Edges.long2;
import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.FloatMath;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The methods of Math, FloatMath and the boxes. */
@ParameterizedClass
@EnumSource
record LibraryTest(Backend backend) {
    /** OpenCL's bounds, in the order of the two tests below. One more is allowed for Java's own error. */
    private static final int[] ULPS = {2, 3, 3, 3, 3, 2, 4, 4, 5, 4, 4, 5, 4, 4, 5, 16, 6, 4, 2};

    @Test
    void intMethodsAreExact() {
        backend.checkLongs(PAIRS, i -> {
            int a = int1(i);
            int b = int2(i);
            int divisor = b == 0 ? 5 : b;
            return new long[] {
                Math.abs(a),
                Math.min(a, b),
                Math.max(a, b),
                Math.floorDiv(a, divisor),
                Math.floorMod(a, divisor),
                Math.floorMod(a, 8),
                Math.floorMod(a, -3),
                Math.multiplyFull(a, b),
                StrictMath.max(a, b),
                StrictMath.floorMod(a, divisor),
                Math.addExact(a >> 1, b >> 1),
                Math.subtractExact(a >> 1, b >> 1),
                Math.multiplyExact(a >> 16, b >> 17),
                Math.incrementExact(a >> 1),
                Math.decrementExact(a >> 1),
                Math.negateExact(a >> 1),
                Math.absExact(a >> 1),
                Integer.bitCount(a),
                Integer.numberOfLeadingZeros(a),
                Integer.numberOfTrailingZeros(a),
                Integer.highestOneBit(a),
                Integer.lowestOneBit(a),
                Integer.reverse(a),
                Integer.reverseBytes(a),
                Integer.rotateLeft(a, b),
                Integer.rotateRight(a, b),
                Integer.signum(a),
                Integer.compare(a, b),
                Integer.compareUnsigned(a, b),
                Integer.divideUnsigned(a, divisor),
                Integer.remainderUnsigned(a, divisor),
                Integer.toUnsignedLong(a),
                Integer.sum(a, b),
                Integer.min(a, b),
                Integer.max(a, b),
                Integer.hashCode(a),
                Byte.toUnsignedInt((byte) a),
                Byte.toUnsignedLong((byte) a),
                Byte.compare((byte) a, (byte) b),
                Byte.compareUnsigned((byte) a, (byte) b),
                Short.toUnsignedInt((short) a),
                Short.reverseBytes((short) a),
                Short.compare((short) a, (short) b),
                Character.reverseBytes((char) a),
                Character.compare((char) a, (char) b),
                bit(Character.isSurrogate((char) a)),
                Boolean.compare(a > 0, b > 0),
                bit(Boolean.logicalXor(a > 0, b > 0)),
                Boolean.hashCode(a > 0)
            };
        });
    }

    @Test
    void longMethodsAreExact() {
        backend.checkLongs(PAIRS, i -> {
            long a = long1(i);
            long b = long2(i);
            long divisor = b == 0 ? 5 : b;
            int small = int2(i) == 0 ? 5 : int2(i);
            return new long[] {
                Math.abs(a),
                Math.min(a, b),
                Math.max(a, b),
                Math.floorDiv(a, divisor),
                Math.floorMod(a, divisor),
                Math.floorDiv(a, small),
                Math.floorMod(a, small),
                Math.multiplyHigh(a, b),
                Math.addExact(a >> 1, b >> 1),
                Math.subtractExact(a >> 1, b >> 1),
                Math.multiplyExact(a >> 32, b >> 33),
                Math.multiplyExact(a >> 33, small),
                Math.negateExact(a >> 1),
                Math.absExact(a >> 1),
                Math.toIntExact(a >> 32),
                Long.bitCount(a),
                Long.numberOfLeadingZeros(a),
                Long.numberOfTrailingZeros(a),
                Long.highestOneBit(a),
                Long.lowestOneBit(a),
                Long.reverse(a),
                Long.reverseBytes(a),
                Long.rotateLeft(a, small),
                Long.rotateRight(a, small),
                Long.signum(a),
                Long.compare(a, b),
                Long.compareUnsigned(a, b),
                Long.divideUnsigned(a, divisor),
                Long.remainderUnsigned(a, divisor),
                Long.sum(a, b),
                Long.min(a, b),
                Long.max(a, b),
                Long.hashCode(a)
            };
        });
    }

    @Test
    void floatMethodsAreExact() {
        backend.checkFloats(PAIRS, i -> {
            float a = float1(i);
            float b = float2(i);
            return new float[] {
                Math.abs(a),
                Math.min(a, b),
                Math.max(a, b),
                Math.min(a, 0),
                Math.max(a, 0),
                Math.fma(a, b, a),
                Math.fma(a, b, -(a * b)),
                Math.signum(a),
                Math.copySign(a, b),
                Math.ulp(a),
                Math.nextUp(a),
                Math.nextDown(a),
                Math.nextAfter(a, b),
                Math.scalb(a, int2(i)),
                Math.getExponent(a),
                FloatMath.sqrt(a),
                FloatMath.floor(a),
                FloatMath.ceil(a),
                FloatMath.rint(a),
                (float) Math.sqrt(a),
                (float) Math.floor(a),
                Float.sum(a, b),
                Float.min(a, b),
                Float.max(a, b),
                Float.intBitsToFloat(int1(i)),
                StrictMath.copySign(a, b),
                a * FloatMath.PI + FloatMath.E
            };
        });
    }

    @Test
    void doubleMethodsAreExact() {
        backend.checkDoubles(PAIRS, i -> {
            double a = double1(i);
            double b = double2(i);
            return new double[] {
                Math.abs(a),
                Math.min(a, b),
                Math.max(a, b),
                Math.fma(a, b, a),
                Math.fma(a, b, -(a * b)),
                Math.signum(a),
                Math.copySign(a, b),
                Math.ulp(a),
                Math.nextUp(a),
                Math.nextDown(a),
                Math.nextAfter(a, b),
                Math.scalb(a, int2(i)),
                Math.scalb(a, i - PAIRS / 2),
                Math.getExponent(a),
                Math.sqrt(a),
                Math.floor(a),
                Math.ceil(a),
                Math.rint(a),
                Math.IEEEremainder(a, b),
                Math.toRadians(a),
                Math.toDegrees(a),
                StrictMath.sqrt(a),
                StrictMath.floor(a),
                Double.sum(a, b),
                Double.min(a, b),
                Double.max(a, b),
                Double.longBitsToDouble(long1(i))
            };
        });
    }

    @Test
    void roundingAndTestsOfFloatingPointAreExact() {
        backend.checkLongs(PAIRS, i -> {
            float a = float1(i);
            double d = double1(i);
            return new long[] {
                Math.round(a),
                Math.round(d),
                Math.round(a * float2(i)),
                bit(Float.isNaN(a)),
                bit(Float.isInfinite(a)),
                bit(Float.isFinite(a)),
                bit(Double.isNaN(d)),
                bit(Double.isInfinite(d)),
                bit(Double.isFinite(d)),
                Float.compare(a, float2(i)),
                Double.compare(d, double2(i)),
                Float.floatToRawIntBits(a),
                Float.floatToIntBits(a / float2(i)),
                Double.doubleToRawLongBits(d),
                Double.doubleToLongBits(d / double2(i)),
                Float.hashCode(a),
                Double.hashCode(d)
            };
        });
    }

    @Test
    void floatFunctionsKeepToOpenClsBounds() {
        Backend.Floats functions = i -> {
            float a = float1(i);
            float b = float2(i);
            return new float[] {
                FloatMath.cbrt(a),
                FloatMath.exp(a),
                FloatMath.expm1(a),
                FloatMath.log(a),
                FloatMath.log10(a),
                FloatMath.log1p(a),
                FloatMath.sin(a),
                FloatMath.cos(a),
                FloatMath.tan(a),
                FloatMath.asin(a),
                FloatMath.acos(a),
                FloatMath.atan(a),
                FloatMath.sinh(a),
                FloatMath.cosh(a),
                FloatMath.tanh(a),
                FloatMath.pow(a, b),
                FloatMath.atan2(a, b),
                FloatMath.hypot(a, b),
                FloatMath.rsqrt(a)
            };
        };
        float[][] actual = backend.floats(PAIRS, functions);
        Map<Integer, String> misses = new TreeMap<>();
        for (int i = 0; i < PAIRS; i++) {
            float[] expected = functions.of(i);
            for (int k = 0; k < expected.length; k++) {
                if (!isNear(actual[i][k], expected[k], (ULPS[k] + 1.0) * Math.ulp(expected[k]))) {
                    misses.put(
                            k, "(" + float1(i) + ", " + float2(i) + ") gives " + actual[i][k] + ", not " + expected[k]);
                }
            }
        }
        assertThat(misses).isEmpty();
    }

    @Test
    void doubleFunctionsKeepToOpenClsBounds() {
        Backend.Doubles functions = i -> {
            double a = double1(i);
            double b = double2(i);
            return new double[] {
                Math.cbrt(a),
                Math.exp(a),
                Math.expm1(a),
                Math.log(a),
                Math.log10(a),
                Math.log1p(a),
                Math.sin(a),
                Math.cos(a),
                Math.tan(a),
                Math.asin(a),
                Math.acos(a),
                Math.atan(a),
                Math.sinh(a),
                Math.cosh(a),
                Math.tanh(a),
                Math.pow(a, b),
                Math.atan2(a, b),
                Math.hypot(a, b)
            };
        };
        double[][] actual = backend.doubles(PAIRS, functions);
        Map<Integer, String> misses = new TreeMap<>();
        for (int i = 0; i < PAIRS; i++) {
            double[] expected = functions.of(i);
            for (int k = 0; k < expected.length; k++) {
                if (!isNear(actual[i][k], expected[k], (ULPS[k] + 1) * Math.ulp(expected[k]))) {
                    misses.put(
                            k,
                            "(" + double1(i) + ", " + double2(i) + ") gives " + actual[i][k] + ", not " + expected[k]);
                }
            }
        }
        assertThat(misses).isEmpty();
    }

    /** Java promises these, and code such as {@code (int) Math.pow(10, digits)} relies on it. */
    @Test
    @SuppressWarnings("NarrowCalculation")
    void wholePowersAndTheLogarithmsOfPowersOfTenAreExact() {
        backend.checkDoubles(23 * 11, i -> {
            int base = i / 23 - 5;
            int exponent = i % 23;
            return new double[] {
                Math.pow(base, exponent),
                Math.pow(10, exponent),
                Math.pow(2, i * 4),
                Math.pow(2, -i),
                Math.pow(double1(i), 2),
                Math.log10(Math.pow(10, exponent)),
                FloatMath.pow(base, exponent / 3),
                FloatMath.pow(float1(i), 2),
                FloatMath.log10(FloatMath.pow(10, exponent % 11))
            };
        });
    }

    private static boolean isNear(double actual, double expected, double bound) {
        return Double.compare(actual, expected) == 0
                || (Double.isFinite(expected)
                        && !(actual == 0 && expected == 0)
                        && Math.abs(actual - expected) <= bound);
    }
}
