package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.HalfArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.SmallFloatArray;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Transposed and batched products, and those in small types. */
@Tag("slow")
class ProductShapesTest {
    /** Odd and aligned sides, past one tile each way, in each layout. */
    private static final List<MatrixShape> SHAPES = List.of(
            MatrixShape.of(131, 67, 45),
            MatrixShape.of(1, 1, 1),
            MatrixShape.of(3, 5, 0),
            MatrixShape.of(37, 141, 70).withATransposed().withBTransposed().withBatch(3),
            MatrixShape.of(20, 132, 80).withBTransposed().withBatch(2),
            MatrixShape.of(36, 8, 17).withATransposed());

    private static float[] random(int length, int seed) {
        Random random = new Random(seed);
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }

    private static float[] left(MatrixShape shape) {
        return random(shape.products * shape.m * shape.k, 1);
    }

    /** A batch of two shares one right matrix. */
    private static float[] right(MatrixShape shape) {
        return random((shape.products == 2 ? 1 : shape.products) * shape.k * shape.n, 2);
    }

    private static int results(MatrixShape shape) {
        return shape.products * shape.m * shape.n;
    }

    private static float[] unwritten(MatrixShape shape) {
        float[] c = new float[results(shape)];
        Arrays.fill(c, 77);
        return c;
    }

    /** The terms of one result, each exact in double. */
    private static double[] terms(MatrixShape shape, float[] a, float[] b, int at) {
        int product = at / shape.n / shape.m;
        int row = at / shape.n % shape.m;
        int column = at % shape.n;
        double[] terms = new double[shape.k];
        Arrays.setAll(terms, term -> {
            int inA = product * shape.m * shape.k + (shape.aTransposed ? term * shape.m + row : row * shape.k + term);
            int inB = product * shape.k * shape.n
                    + (shape.bTransposed ? column * shape.k + term : term * shape.n + column);
            return (double) a[inA] * b[inB % b.length];
        });
        return terms;
    }

    private static void expectWithinBound(MatrixShape shape, float[] a, float[] b, float[] c) {
        for (int at = 0; at < c.length; at++) {
            double[] terms = terms(shape, a, b, at);
            double bound =
                    shape.k * 0x1p-22 * Arrays.stream(terms).map(Math::abs).sum();
            assertThat(Math.abs(c[at] - Arrays.stream(terms).sum()))
                    .as("%d of %s", at, shape)
                    .isLessThanOrEqualTo(bound);
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = ".*MATRIX_TILES")
    void floats(Form form) {
        for (MatrixShape shape : SHAPES) {
            float[] c = unwritten(shape);
            form.algorithms().matmul(left(shape), right(shape), c, shape);
            expectWithinBound(shape, left(shape), right(shape), c);
        }
    }

    private static void checkSmallFloats(Form form, MatrixShape shape, boolean aHalf, boolean bHalf, int offset) {
        form.runtimes.shared().inScope(scope -> {
            float[] values = left(shape);
            SmallFloatArray whole =
                    aHalf ? scope.halves(offset + values.length) : scope.bfloat16s(offset + values.length);
            SmallFloatArray a = whole.slice(offset, whole.length());
            a.upload(values);
            SmallFloatArray b = bHalf ? scope.uploadHalves(right(shape)) : scope.uploadBFloat16s(right(shape));
            FloatArray c = scope.upload(unwritten(shape));
            form.algorithms().matmul(a, b, c, shape);
            expectWithinBound(shape, a.download(), b.download(), c.download());
        });
    }

    @ParameterizedTest
    @EnumSource
    void halves(Form form) {
        SHAPES.forEach(shape -> checkSmallFloats(form, shape, true, true, 0));
        checkSmallFloats(form, SHAPES.get(4), true, true, 1);
    }

    @ParameterizedTest
    @EnumSource
    void bfloat16s(Form form) {
        checkSmallFloats(form, SHAPES.get(0), false, false, 0);
        checkSmallFloats(form, SHAPES.get(4), false, false, 8);
    }

    @Test
    void theFormatsMayBeMixed() {
        checkSmallFloats(Form.JVM_MATRIX_TILES, SHAPES.get(4), true, false, 0);
    }

    @ParameterizedTest
    @EnumSource
    void bytesAreExact(Form form) {
        for (MatrixShape shape : List.of(SHAPES.get(0), SHAPES.get(3), SHAPES.get(4))) {
            float[] a = left(shape);
            float[] b = right(shape);
            byte[] left = toBytes(a);
            byte[] right = toBytes(b);
            int[] expected = IntStream.range(0, results(shape))
                    .map(at -> (int) Arrays.stream(terms(shape, a, b, at)).sum())
                    .toArray();
            int[] c = new int[expected.length];
            form.algorithms().matmul(left, right, c, shape);
            assertThat(c).isEqualTo(expected);
            form.runtimes.shared().inScope(scope -> {
                IntArray onDevice = scope.ints(c.length);
                form.algorithms().matmul(scope.upload(left), scope.upload(right), onDevice, shape);
                assertThat(onDevice.download()).isEqualTo(expected);
            });
        }
    }

    /** Leaves the floats equal to the bytes. */
    private static byte[] toBytes(float[] values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (int) (values[i] * 1000);
            values[i] = bytes[i];
        }
        return bytes;
    }

    @ParameterizedTest
    @EnumSource(names = ".*MATRIX_TILES", mode = EnumSource.Mode.MATCH_ALL)
    void anInfinityStaysInItsOwnRow(Form form) {
        form.runtimes.shared().inScope(scope -> {
            FloatArray c = scope.floats(2);
            HalfArray a = scope.uploadHalves(new float[] {1, 2, 3, Float.POSITIVE_INFINITY, 5, 6});
            form.algorithms().matmul(a, scope.uploadHalves(new float[] {1, 1, 1}), c, MatrixShape.of(2, 1, 3));
            assertThat(c.download()).containsExactly(6, Float.POSITIVE_INFINITY);
        });
    }

    @Test
    void aWrongLengthNamesTheBatch() {
        Algorithms algorithms = Algorithms.on(Runtimes.JVM.shared());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> algorithms.matmul(
                        new float[12],
                        new float[3],
                        new float[6],
                        MatrixShape.of(2, 1, 3).withBatch(3)))
                .withMessage("'a' has 12 elements, but needs 18 (3 times m = 2 rows of k = 3)");
        algorithms.matmul(
                new float[0],
                new float[3],
                new float[0],
                MatrixShape.of(2, 1, 3).withBatch(0));
    }

    @ParameterizedTest
    @EnumSource(names = ".*MATRIX_TILES", mode = EnumSource.Mode.MATCH_ALL)
    void manyTinyProducts(Form form) {
        MatrixShape shape = MatrixShape.of(2, 3, 5).withATransposed().withBatch(4100);
        checkSmallFloats(form, shape, true, true, 0);
    }

    @Test
    void aBatchMayHaveMoreTilesThanALaunchHasRoomFor() {
        int products = 9_000_000;
        byte[] a = new byte[products];
        new Random(1).nextBytes(a);
        int[] c = new int[products];
        Algorithms.on(Runtimes.OPENCL.shared())
                .with(Tuning.parse("small-matmul=16x16x4x4x16"))
                .matmul(a, new byte[] {-3}, c, MatrixShape.of(1, 1, 1).withBatch(products));
        assertThat(IntStream.range(0, products).filter(i -> c[i] != -3 * a[i]).findFirst())
                .isEmpty();
    }
}
