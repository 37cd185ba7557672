package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HistogramTest {
    @ParameterizedTest
    @MethodSource("io.dotcompute.algorithms.Target#withKinds")
    void countsEqualALoops(Target target, Kind kind) {
        int min = -3000;
        int max = 7000;
        for (int length : List.of(0, 1, 4097, 50_001)) {
            List<Number> values = new Random(length)
                    .ints(length, min - 50, max + 50)
                    .mapToObj(kind::of)
                    .toList();
            for (int bins : List.of(1, 7, 256, 5000)) {
                int[] expected = new int[bins];
                values.stream()
                        .mapToLong(Number::longValue)
                        .filter(value -> value >= min && value <= max)
                        .forEach(value -> expected[(int) Math.min(bins - 1, (value - min) * bins / (max - min))]++);
                Both.ways(
                        target,
                        on -> assertThat(on.call("histogram", on.array(kind, values), bins, kind.of(min), kind.of(max)))
                                .as("%d values in %d bins", length, bins)
                                .isEqualTo(expected));
            }
        }
    }

    @Test
    void aValueOnAnEdgeBelongsToTheBinAbove() {
        float[] values = {-0f, 0.1f, 0.3f, 0.7f, Math.nextDown(0.7f), 1f, Math.nextUp(1f), Float.NaN};
        assertThat(Target.OPENCL.algorithms().histogram(values, 10, 0f, 1f))
                .containsExactly(1, 1, 0, 1, 0, 0, 1, 1, 0, 1);
    }

    @Test
    void theWidestRangesDoNotOverflow() {
        Algorithms algorithms = Target.OPENCL.algorithms();
        assertThat(algorithms.histogram(
                        new long[] {Long.MIN_VALUE, -1, 0, 1, Long.MAX_VALUE}, 2, Long.MIN_VALUE, Long.MAX_VALUE))
                .containsExactly(2, 3);
        assertThat(algorithms.histogram(
                        new double[] {-Double.MAX_VALUE, 0, 1e308}, 2, -Double.MAX_VALUE, Double.MAX_VALUE))
                .containsExactly(1, 2);
    }
}
