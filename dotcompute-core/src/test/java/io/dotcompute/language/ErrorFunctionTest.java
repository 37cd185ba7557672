package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.FloatMath;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** FloatMath's erf and erfc, against Commons Numbers' in double. */
@ParameterizedClass
@EnumSource
record ErrorFunctionTest(Backend backend) {
    private static final double OPENCL_ULPS = 16;
    private static final double JVM_ULPS = 0.502;

    /** Mesa 22.3 breaks OpenCL's bound between 3.9 and 8. */
    private static final double MESA_ERFC_ULPS = 64;

    @Test
    void edgesAndEveryMagnitudeKeepToTheBound() {
        Random random = new Random(1);
        float[] x = new float[100_000];
        for (int i = 0; i < x.length; i++) {
            x[i] = i < Edges.COUNT
                    ? Edges.float1(i)
                    : switch (i % 4) {
                        case 0 -> Float.intBitsToFloat(random.nextInt());
                        case 1 -> random.nextFloat(-4.5f, 4.5f);
                        // Where erfc becomes subnormal, and then zero.
                        case 2 -> random.nextFloat(4, 10.5f);
                        // Around the multiples of an eighth, where implementations change formula.
                        default -> random.nextInt(-48, 49) / 8f * (1 + random.nextInt(-4, 5) * 0x1p-23f);
                    };
        }
        float[][] actual = backend.floats(x.length, i -> new float[] {FloatMath.erf(x[i]), FloatMath.erfc(x[i])});
        double ulps = backend == Backend.OPENCL ? OPENCL_ULPS : JVM_ULPS;
        boolean mesa = backend.runtime().device().platform().name().equals("rusticl");
        assertNear(x, actual, 0, Erf::value, at -> ulps);
        assertNear(x, actual, 1, Erfc::value, at -> mesa && at > 3.9 && at < 8 ? MESA_ERFC_ULPS : ulps);
    }

    @Test
    void limitsAreExactForArgumentsKnownToTheDriversCompiler() {
        float[] actual = backend.floats(1, i -> new float[] {
            FloatMath.erf(Float.NaN),
            FloatMath.erf(-0f),
            FloatMath.erf(Float.POSITIVE_INFINITY),
            FloatMath.erf(Float.NEGATIVE_INFINITY),
            FloatMath.erfc(Float.NaN),
            FloatMath.erfc(-0f),
            FloatMath.erfc(Float.POSITIVE_INFINITY),
            FloatMath.erfc(Float.NEGATIVE_INFINITY)
        })[0];
        assertThat(actual).isEqualTo(new float[] {Float.NaN, -0f, 1, -1, Float.NaN, 1, 0, 2});
    }

    private void assertNear(
            float[] x, float[][] actual, int column, DoubleUnaryOperator reference, DoubleUnaryOperator ulps) {
        boolean flushes = backend.flushesSubnormals();
        assertThat(IntStream.range(0, x.length)
                        .filter(i -> !(flushes
                                && actual[i][column] == 0
                                && Math.abs(reference.applyAsDouble(x[i])) < Float.MIN_NORMAL))
                        .filter(i ->
                                !isNear(actual[i][column], reference.applyAsDouble(x[i]), ulps.applyAsDouble(x[i])))
                        .limit(10)
                        .mapToObj(i -> x[i] + " gives " + actual[i][column] + ", not " + reference.applyAsDouble(x[i])))
                .isEmpty();
    }

    private static boolean isNear(float actual, double expected, double ulps) {
        return Double.compare(actual, expected) == 0
                || (!(actual == 0 && expected == 0)
                        && Math.abs(actual - expected) <= ulps * Math.ulp((float) expected));
    }
}
