package io.dotcompute.language;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.kernel.BFloat16Array;
import io.dotcompute.kernel.Float4;
import io.dotcompute.kernel.HalfArray;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.ShortArray;
import io.dotcompute.kernel.SmallFloatArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.DeviceArrayFactory;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.program.KernelHandle;
import java.lang.reflect.Method;
import java.nio.FloatBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Arrays of half and bfloat16. */
@ParameterizedClass
@EnumSource
record SmallFloatTest(Runtimes runtimes) {
    private static final int PATTERNS = 1 << 16;

    /** A format by its definition. */
    enum Format {
        HALF(10, 15),
        BFLOAT16(7, 127);

        final int fractionBits;
        final int bias;

        Format(int fractionBits, int bias) {
            this.fractionBits = fractionBits;
            this.bias = bias;
        }

        int infinity() {
            return (2 * bias + 1) << fractionBits;
        }

        /** Takes infinity for the next power of two, which is where rounding places it. */
        double magnitude(int bits) {
            int exponent = bits >> fractionBits;
            int significand = (bits & ((1 << fractionBits) - 1)) + (exponent == 0 ? 0 : 1 << fractionBits);
            return Math.scalb((double) significand, Math.max(exponent, 1) - bias - fractionBits);
        }

        float value(int bits) {
            int size = bits & 0x7fff;
            float value = size > infinity()
                    ? Float.NaN
                    : size == infinity() ? Float.POSITIVE_INFINITY : (float) magnitude(size);
            return (bits & 0x8000) == 0 ? value : -value;
        }

        SmallFloatArray zeros(DeviceArrayFactory factory, long length) {
            return this == HALF ? factory.halves(length) : factory.bfloat16s(length);
        }
    }

    /** Floats at and on both sides of every number and every rounding boundary, with what each must become. */
    private record Boundaries(List<Float> given, List<Float> rounded) {
        static Boundaries of(Format format) {
            Boundaries all = new Boundaries(new ArrayList<>(), new ArrayList<>());
            for (int bits = 0; bits < format.infinity(); bits++) {
                float middle = (float) ((format.magnitude(bits) + format.magnitude(bits + 1)) / 2);
                all.add(format.value(bits), format.value(bits));
                all.add(Math.nextUp(format.value(bits)), format.value(bits));
                all.add(Math.nextDown(middle), format.value(bits));
                all.add(middle, format.value(bits + bits % 2));
                all.add(Math.nextUp(middle), format.value(bits + 1));
                all.add(Math.nextDown(format.value(bits + 1)), format.value(bits + 1));
            }
            all.add(Float.POSITIVE_INFINITY, Float.POSITIVE_INFINITY);
            all.add(Float.NaN, Float.NaN);
            all.add(Float.intBitsToFloat(0x7f800001), Float.NaN);
            all.add(Float.intBitsToFloat(0x7fffffff), Float.NaN);
            return all;
        }

        void add(float value, float expected) {
            given.addAll(List.of(value, -value));
            rounded.addAll(List.of(expected, -expected));
        }
    }

    private static float[] floats(List<Float> values) {
        float[] array = new float[values.size()];
        IntStream.range(0, array.length).forEach(i -> array[i] = values.get(i));
        return array;
    }

    private static short[] everyPattern() {
        short[] bits = new short[PATTERNS];
        IntStream.range(0, PATTERNS).forEach(i -> bits[i] = (short) i);
        return bits;
    }

    private static void expect(float[] actual, float[] expected) {
        assertThat(Arrays.mismatch(actual, expected))
                .as("the first that differs")
                .isEqualTo(-1);
    }

    @ParameterizedTest
    @EnumSource
    void everyBitPatternIsReadAsItsNumber(Format format) {
        float[] expected =
                floats(IntStream.range(0, PATTERNS).mapToObj(format::value).toList());
        try (SmallFloatArray array = format.zeros(runtimes.shared(), PATTERNS)) {
            array.bits().upload(everyPattern());
            float[] read = new float[PATTERNS];
            runtimes.shared().forEach(PATTERNS, i -> read[i] = array.get(i));

            expect(read, expected);
            expect(array.download(), expected);
        }
    }

    @ParameterizedTest
    @EnumSource
    void floatsRoundToNearestEven(Format format) {
        Boundaries boundaries = Boundaries.of(format);
        float[] given = floats(boundaries.given());
        try (SmallFloatArray array = format.zeros(runtimes.shared(), given.length)) {
            runtimes.shared().forEach(given.length, i -> array.set(i, given[i]));
            expect(array.download(), floats(boundaries.rounded()));

            array.fill(0);
            array.upload(given);
            expect(array.download(), floats(boundaries.rounded()));
        }
    }

    @Test
    @EnabledForJreRange(minVersion = 20)
    void halvesAgreeWithTheJdk() throws ReflectiveOperationException {
        Method toHalf = Float.class.getMethod("floatToFloat16", float.class);
        Method toFloat = Float.class.getMethod("float16ToFloat", short.class);
        Boundaries boundaries = Boundaries.of(Format.HALF);
        for (int i = 0; i < boundaries.given().size(); i++) {
            Object byJdk =
                    toFloat.invoke(null, toHalf.invoke(null, boundaries.given().get(i)));
            assertThat(byJdk).isEqualTo(boundaries.rounded().get(i));
        }
        for (short bits : everyPattern()) {
            assertThat(toFloat.invoke(null, bits)).isEqualTo(Format.HALF.value(bits));
        }
    }

    @Test
    void theHostUsesThemAsFloatArrays() {
        runtimes.shared().inScope(scope -> {
            HalfArray halves = scope.uploadHalves(
                    FloatBuffer.wrap(new float[] {9, 1, 2049, 3, 4, 5}).position(1));
            halves.set(0, 0.5f);
            halves.slice(3, 5).fill(1e6f);
            halves.upload(4, new float[] {0, -7}, 1, 1);
            halves.slice(2, 4).edit(values -> values.put(0, values.get(0) + 2048));
            HalfArray pinned = scope.pinnedHalves(6);
            halves.copyTo(pinned.slice(1, 6));

            assertThat(pinned.download()).containsExactly(0, 0.5f, 2048, 2052, Float.POSITIVE_INFINITY, -7);
            assertThat(pinned.get(5)).isEqualTo(-7);
            FloatBuffer part = FloatBuffer.allocate(2);
            halves.download(1, part);
            assertThat(part.array()).containsExactly(2048, 2052);
            assertThat(scope.uploadHalves(new short[] {0x3c00}).get(0)).isEqualTo(1);
            assertThat(scope.uploadBFloat16s(ShortBuffer.wrap(new short[] {0x4040}))
                            .get(0))
                    .isEqualTo(3);
            assertThat(scope.uploadBFloat16s(new float[] {257}).bits().download())
                    .containsExactly((short) 0x4380);
            assertThatThrownBy(() -> halves.upload(4, new float[2], 0, 2))
                    .isInstanceOf(IndexOutOfBoundsException.class);
        });
    }

    @Test
    void aKernelReadsBackWhatWasRounded() {
        float[] seen = new float[2];
        try (HalfArray halves = runtimes.shared().halves(1)) {
            ShortArray bits = halves.bits();
            runtimes.shared().forEach(1, i -> {
                halves.set(i, 2049);
                seen[0] = halves.get(i);
                bits.set(i, (short) 0x3c00);
                seen[1] = halves.get(i);
            });
        }
        assertThat(seen).containsExactly(2048, 1);
    }

    @ParameterizedTest
    @EnumSource
    void fourMoveAtOnceAtAnyIndex(Format format) {
        for (int start : new int[] {4, 1}) {
            try (SmallFloatArray whole = format.zeros(runtimes.shared(), 12)) {
                whole.upload(Runtimes.ramp(12));
                SmallFloatArray part = whole.slice(start, start + 8);
                runtimes.shared().forEach(2, i -> {
                    Float4 four = Float4.load(part, 4L * i);
                    new Float4(four.w(), four.z(), four.y(), four.x() + 0.0001f).store(part, 4L * i);
                });
                assertThat(part.slice(0, 5).download())
                        .containsExactly(start + 3, start + 2, start + 1, start, start + 7);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSharedSumRoundsAtEachStepAsALoopDoes(Format format) {
        try (SmallFloatArray sums = format.zeros(runtimes.shared(), 3)) {
            runtimes.shared().forEach(5200, i -> {
                int key = i < 200 ? i % 2 : 2;
                sums.set(key, sums.get(key) + 1);
            });
            assertThat(sums.download()).containsExactly(100, 100, 2 << format.fractionBits);
        }
    }

    @Test
    void theRaceCheckerSeesThem() {
        LaunchOptions checked = LaunchOptions.defaults().withRaceCheck(true);
        int[] to = {0, 1, 1};
        try (HalfArray halves = runtimes.shared().halves(3)) {
            runtimes.shared().with(checked).forEach(3, i -> halves.set(i, i + 0.5f));
            assertThat(halves.download()).containsExactly(0.5f, 1.5f, 2.5f);
            assertThatThrownBy(() -> runtimes.shared().with(checked).forEach(3, i -> halves.set(to[i], i)))
                    .hasMessageContaining("halves");
        }
    }

    @Kernel
    static void twice(BFloat16Array values) {
        values.set(WorkItem.globalId(0), 2 * values.get(WorkItem.globalId(0)));
    }

    @Test
    void aKernelMethodTakesOnlyItsOwnFormat() {
        Kernels kernels = new Kernels(runtimes, getClass());
        try (BFloat16Array right = runtimes.shared().uploadBFloat16s(new float[] {1, 2});
                HalfArray wrong = runtimes.shared().halves(2)) {
            kernels.run("twice", create1D(2), right);
            assertThat(right.download()).containsExactly(2, 4);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> kernels.run("twice", create1D(2), wrong))
                    .withMessageContaining("HalfArray");
            assertThatThrownBy(() -> kernels.run("twice", create1D(3), right))
                    .isInstanceOf(ArrayIndexOutOfBoundsException.class);
        }
    }

    @Test
    void openClCTakesThemAsHalves() {
        ComputeRuntime compute = Runtimes.OPENCL.shared();
        KernelHandle widen = compute.compiler()
                .compileSource(
                        "kernel void widen(global const half *in, global float *out) { out[0] = vload_half(1, in); }")
                .kernel("widen");
        float[] out = new float[1];
        try (HalfArray halves = compute.uploadHalves(new float[] {1, 2.5f})) {
            compute.execute(widen, create1D(1), halves, out);
        }
        assertThat(out).containsExactly(2.5f);
    }

    interface Narrow {
        void first(SmallFloatArray in, float[] out);
    }

    @Test
    void aClientMayTakeEitherFormatButAPointerToHalfTakesNoBFloat16s() {
        try (ComputeRuntime compute = Runtimes.OPENCL.builder().build()) {
            compute.compiler()
                    .compileSource(
                            "kernel void first(global const half *in, global float *out) { out[0] = vload_half(0, in); }");
            Narrow client = compute.compiler().getExec(Narrow.class);
            float[] out = new float[1];
            client.first(compute.uploadHalves(new float[] {5}), out);
            assertThat(out).containsExactly(5);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> client.first(compute.uploadBFloat16s(new float[] {5}), out))
                    .withMessageContaining("must be half*, but is BFloat16Array");
        }
    }

    @Test
    void anEditLeavesTheOtherElementsTheirBits() {
        try (HalfArray halves = runtimes.shared().uploadHalves(new short[] {0x7c01, 0x7e55})) {
            halves.edit(values -> values.put(1, 1));
            assertThat(halves.bits().download()).containsExactly((short) 0x7c01, (short) 0x3c00);
        }
    }
}
