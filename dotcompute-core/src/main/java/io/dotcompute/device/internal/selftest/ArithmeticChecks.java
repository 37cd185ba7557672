package io.dotcompute.device.internal.selftest;

import io.dotcompute.device.Device;
import io.dotcompute.translate.internal.JavaKernel;
import io.dotcompute.translate.internal.JavaKernel.Feature;
import io.dotcompute.translate.internal.opencl.OpenClSource;
import java.util.Set;

/** Arithmetic, written with the helpers that generated code uses, and loops. */
final class ArithmeticChecks {
    /** Twice the rounds after which Mesa's llvmpipe leaves a loop. */
    private static final int LONG_LOOP_ROUNDS = 1 << 17;

    private static final String LOOP = """
            kernel void loop(global const long *in, global long *out) {
              int rounds = (int) in[0], done = 0;
              uint hash = 1;
              for (; done < rounds; done++) hash = hash * 31 + (done ^ (hash >> 7));
              out[0] = done;
              out[1] = as_int(hash);
            }
            """;

    private final Formulas<Integer> ints = Formulas.ofInts(
                    "ints", 1, -1, 7, -33, 123_456_789, Integer.MIN_VALUE, Integer.MAX_VALUE)
            .with("a + b", "dc_iadd(a, b)", (a, b) -> a + b)
            .with("a * b", "dc_imul(a, b)", (a, b) -> a * b)
            .with("a / b", "dc_idiv(a, b)", (a, b) -> a / b)
            .with("a % b", "dc_irem(a, b)", (a, b) -> a % b)
            .with("a << b", "dc_ishl(a, b)", (a, b) -> a << b)
            .with("a >> b", "dc_ishr(a, b)", (a, b) -> a >> b)
            .with("Math.abs(a)", "dc_iabs(a)", (a, b) -> Math.abs(a));
    private final Formulas<Long> longs = Formulas.ofLongs(
                    "longs", -1L, 65L, 0x1234_5678_9ABCL, Long.MIN_VALUE, Long.MAX_VALUE)
            .with("a * b", "dc_lmul(a, b)", (a, b) -> a * b)
            .with("a / b", "dc_ldiv(a, b)", (a, b) -> a / b)
            .with("a >>> b", "dc_lushr(a, (int) b)", (a, b) -> a >>> b);
    /** Every result is exact, so that a device which only rounds differently stays in use. */
    private final Formulas<Float> floats = Formulas.ofFloats("floats", 1.5f, -2.25f, 1000f)
            .with("a + b", (a, b) -> a + b)
            .with("a * b", (a, b) -> a * b)
            .with("a < b ? a : b", (a, b) -> a < b ? a : b);

    private final Formulas<Float> edges = Formulas.ofFloats(
                    "edges", 0f, -0f, 0.1f, -3f, 3e9f, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY, Float.NaN)
            .with("a + 0f", "a + 0.0f", (a, b) -> a + 0f)
            .with("0f - a", "0.0f - a", (a, b) -> 0f - a)
            .with("a * 0f", "a * 0.0f", (a, b) -> a * 0f)
            .with("a * b + a", (a, b) -> a * b + a)
            .with("Math.min(a, b)", "dc_fmin(a, b)", Math::min)
            .with("(int) a", "dc_f2i(a) >> 8", (a, b) -> (float) (a.intValue() >> 8))
            .with("Infinity % 3f", "dc_frem(INFINITY, 3.0f)", (a, b) -> Float.POSITIVE_INFINITY % 3f);
    private final String options;
    private final String program;

    ArithmeticChecks(Device device) {
        if (device.exactDivideAndSqrt()) {
            edges.with("a / b", (a, b) -> a / b).with("sqrt(a)", (a, b) -> (float) Math.sqrt(a));
        }
        options = device.exactDivideAndSqrt() ? "-cl-fp32-correctly-rounded-divide-sqrt" : "";
        // One program, since a build takes far longer than the kernels.
        program = OpenClSource.program(
                ints.source() + longs.source() + floats.source() + edges.source() + LOOP, Set.of());
    }

    void basics(KernelRunner runner) {
        ints.check(runner, program, options);
        longs.check(runner, program, options);
        floats.check(runner, program, options);
        loop(runner, JavaKernel.SHORT_LOOP_ROUNDS);
    }

    void floatEdges(KernelRunner runner) {
        edges.check(runner, program, options);
    }

    void longLoop(KernelRunner runner) {
        loop(runner, LONG_LOOP_ROUNDS);
    }

    private void loop(KernelRunner runner, int rounds) {
        long[] out = runner.run(runner.kernel(program, options, "loop"), 1, 1, new long[] {rounds}, 2);
        int hash = 1;
        for (int done = 0; done < rounds; done++) {
            hash = hash * 31 + (done ^ (hash >>> 7));
        }
        WrongAnswer.unlessEqual("a loop of " + rounds + " rounds", out, new long[] {rounds, hash});
    }

    static void doubles(KernelRunner runner, String options) {
        Formulas<Double> doubles = Formulas.ofDoubles(
                        "doubles", 0d, -0d, 0.1, -3d, 1e19, Double.MIN_VALUE, Double.POSITIVE_INFINITY, Double.NaN)
                .with("a * b + a", (a, b) -> a * b + a)
                .with("a / b", (a, b) -> a / b)
                .with("sqrt(a)", (a, b) -> Math.sqrt(a))
                .with("Math.max(a, b)", "dc_dmax(a, b)", Math::max)
                .with("(long) a", "dc_d2l(a)", (a, b) -> (double) a.longValue());
        doubles.check(runner, OpenClSource.program(doubles.source(), Set.of(Feature.DOUBLE)), options);
    }
}
