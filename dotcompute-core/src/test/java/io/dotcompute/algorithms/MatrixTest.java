package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class MatrixTest {
    static Stream<Arguments> floatingKinds() {
        return Target.withKinds().filter(pair -> ((Kind) pair.get()[1]).isFloating());
    }

    @ParameterizedTest
    @MethodSource("floatingKinds")
    void matvecEqualsALoops(Target target, Kind kind) {
        int[][] rowsAndColumns = {
            {0, 4}, {3, 0}, {1, 1}, {7, 3}, {1000, 4}, {301, 768}, {65, 131}, {2, 20_000}, {40_001, 5}
        };
        for (int[] shape : rowsAndColumns) {
            int columns = shape[1];
            List<Number> matrix = kind.summable(shape[0] * columns, 1);
            List<Number> vector = kind.summable(columns, 2);
            List<Number> expected = IntStream.range(0, shape[0])
                    .mapToObj(row -> kind.of(IntStream.range(0, columns)
                            .map(column -> matrix.get(row * columns + column).intValue()
                                    * vector.get(column).intValue())
                            .sum()))
                    .toList();
            Both.ways(target, on -> {
                Object result = on.result(kind, shape[0]);
                on.call("matvec", on.array(kind, matrix), on.array(kind, vector), result);
                on.expect(result, expected, Arrays.toString(shape));
            });
        }
    }

    @ParameterizedTest
    @MethodSource("floatingKinds")
    void matmulHasTheBitsOfALoopOfFusedMultiplyAdds(Target target, Kind kind) {
        int[][] sides = {
            {0, 3, 3},
            {3, 5, 0},
            {4, 4, 0},
            {1, 1, 1},
            {5, 3, 70},
            {1, 300, 12},
            {64, 64, 16},
            {70, 129, 9},
            {260, 516, 20},
            {259, 515, 17}
        };
        for (int[] shape : sides) {
            checkMatmul(target, kind, shape[0], shape[1], shape[2]);
        }
    }

    /** Enough tiles for a GPU to use the large one. */
    @Test
    void aLargeMatmulHasThoseBitsToo() {
        checkMatmul(Target.OPENCL, Kind.FLOAT, 1540, 1668, 20);
        checkMatmul(Target.OPENCL, Kind.FLOAT, 1539, 1667, 9);
    }

    @ParameterizedTest
    @EnumSource
    void anInfinityStaysInItsOwnRow(Target target) {
        float[] a = {1, 2, 3, Float.POSITIVE_INFINITY, 5, 6};
        float[] product = new float[2];
        target.algorithms().matmul(a, new float[] {1, 1, 1}, product, 2, 1, 3);
        assertThat(product).containsExactly(6, Float.POSITIVE_INFINITY);
        target.algorithms().matvec(a, new float[] {2, 2, 2}, product);
        assertThat(product).containsExactly(12, Float.POSITIVE_INFINITY);
    }

    @ParameterizedTest
    @EnumSource
    void aProductThatUnderflowsKeepsItsSign(Target target) {
        float[] product = new float[1];
        target.algorithms().matmul(new float[] {-1e-30f}, new float[] {1e-30f}, product, 1, 1, 1);
        assertThat(Float.floatToRawIntBits(product[0])).isEqualTo(Float.floatToRawIntBits(-0f));
    }

    private static void checkMatmul(Target target, Kind kind, int m, int n, int k) {
        Random random = new Random(m);
        List<Number> a = random.doubles((long) m * k, -1, 1).mapToObj(kind::of).toList();
        List<Number> b = random.doubles((long) k * n, -1, 1).mapToObj(kind::of).toList();
        List<Number> expected = new ArrayList<>();
        for (int i = 0; i < m * n; i++) {
            double sum = 0;
            for (int term = 0; term < k; term++) {
                Number x = a.get(i / n * k + term);
                Number y = b.get(term * n + i % n);
                sum = kind == Kind.FLOAT
                        ? Math.fma(x.floatValue(), y.floatValue(), (float) sum)
                        : Math.fma(x.doubleValue(), y.doubleValue(), sum);
            }
            expected.add(kind.of(sum));
        }
        Both.ways(target, on -> {
            Object c = on.result(kind, m * n);
            on.call("matmul", on.array(kind, a), on.array(kind, b), c, m, n, k);
            on.expect(c, expected, m + " by " + n + " by " + k);
        });
    }
}
