package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import io.dotcompute.kernel.FloatArray;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class ReductionTest {
    /** x -> scale * x + shift. Composing these is associative, but does not commute. */
    record Affine(long scale, int shift) {
        Affine then(Affine next) {
            return new Affine(scale * next.scale, (int) (next.scale * shift + next.shift));
        }
    }

    @ParameterizedTest
    @MethodSource("io.dotcompute.algorithms.Target#withKinds")
    void sumsAndDotProductsEqualALoops(Target target, Kind kind) {
        Kind sumKind = kind == Kind.INT ? Kind.LONG : kind;
        for (int length : Kind.LENGTHS) {
            List<Number> a = kind.summable(length, length);
            List<Number> b = kind.summable(length, ~length);
            long sum = a.stream().mapToLong(Number::longValue).sum();
            long dot = IntStream.range(0, length)
                    .mapToLong(i -> a.get(i).longValue() * b.get(i).longValue())
                    .sum();
            Both.ways(target, on -> {
                assertThat(on.call("sum", on.array(kind, a)))
                        .as("sum of %d", length)
                        .isEqualTo(sumKind.of(sum));
                assertThat(on.call("dot", on.array(kind, a), on.array(kind, b)))
                        .as("dot of %d", length)
                        .isEqualTo(sumKind.of(dot));
            });
        }
    }

    @ParameterizedTest
    @MethodSource("io.dotcompute.algorithms.Target#withKinds")
    void extremesAreTheFirstThatMathWouldPick(Target target, Kind kind) {
        for (int length : Kind.LENGTHS.subList(1, Kind.LENGTHS.size())) {
            for (List<Number> values : List.of(
                    kind.wild(length, length, false), kind.wild(length, length, true), kind.summable(length, length))) {
                Optional<Number> nan = values.stream()
                        .filter(value -> Double.isNaN(value.doubleValue()))
                        .findFirst();
                Number least = nan.orElse(Collections.min(values, kind.order()));
                Number greatest = nan.orElse(Collections.max(values, kind.order()));
                Both.ways(target, on -> {
                    Object array = on.array(kind, values);
                    assertThat(List.of(on.call("min", array), on.call("max", array)))
                            .containsExactly(least, greatest);
                    assertThat(((Number) on.call("argMin", array)).intValue()).isEqualTo(values.indexOf(least));
                    assertThat(((Number) on.call("argMax", array)).intValue()).isEqualTo(values.indexOf(greatest));
                });
            }
        }
    }

    @Test
    void extremesOfNothingAreTheIdentities() {
        Algorithms algorithms = Target.JVM.algorithms();
        assertThat(algorithms.min(new int[0])).isEqualTo(Integer.MAX_VALUE);
        assertThat(algorithms.max(new long[0])).isEqualTo(Long.MIN_VALUE);
        assertThat(algorithms.min(new float[0])).isEqualTo(Float.POSITIVE_INFINITY);
        assertThat(algorithms.max(new double[0])).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(algorithms.argMax(new float[0])).isEqualTo(-1);
    }

    @ParameterizedTest
    @EnumSource
    void negativeZeroIsLessThanZero(Target target) {
        float[] zeros = {0f, -0f, 0f, -0f};
        assertThat(target.algorithms().argMin(zeros)).isEqualTo(1);
        assertThat(Float.floatToRawIntBits(target.algorithms().max(zeros))).isZero();
    }

    @ParameterizedTest
    @EnumSource
    void floatSumsRepeatTheirBitsAndStayAccurate(Target target) {
        Random random = new Random(3);
        float[] values = new float[3_000_001];
        double exact = 0;
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextFloat();
            exact += values[i];
        }
        float first = target.algorithms().sum(values);
        assertThat((double) first).isCloseTo(exact, within(exact * 1e-6));
        try (FloatArray resident = target.compute().upload(values)) {
            for (int run = 0; run < 4; run++) {
                assertThat(target.algorithms().sum(resident)).isEqualTo(first);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void mapReduceCombinesRecordsInOrder(Target target) {
        for (int length : Kind.LENGTHS) {
            int[] values = new Random(length).ints(length).toArray();
            Algorithms.Mapper<Affine> step = i -> new Affine(values[i] | 1, i);
            Affine identity = new Affine(1, 0);
            assertThat(target.algorithms().mapReduce(length, identity, step, Affine::then))
                    .isEqualTo(IntStream.range(0, length).mapToObj(step::map).reduce(identity, Affine::then));
        }
    }

    @ParameterizedTest
    @EnumSource
    void mapReduceTakesNumbersAndRaisesTheMappersException(Target target) {
        long[] values = new Random(5).longs(20_003).toArray();
        assertThat(xorOfMultiples(target, values, values.length, 3))
                .isEqualTo(LongStream.of(values).map(value -> 3 * value).reduce(0, (a, b) -> a ^ b));
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> xorOfMultiples(target, values, values.length + 1, 3))
                .withMessageContaining("20003");
    }

    private static long xorOfMultiples(Target target, long[] values, int count, int factor) {
        return target.algorithms().mapReduce(count, 0L, i -> factor * values[i], (a, b) -> a ^ b);
    }

    @Test
    void mapReduceTakesEveryTypeOfNumber() {
        Algorithms algorithms = Target.JVM.algorithms();
        assertThat(algorithms.mapReduce(5000, 0, i -> i % 7, Math::max)).isEqualTo(6);
        assertThat(algorithms.mapReduce(5000, 0f, i -> 0.5f, Float::sum)).isEqualTo(2500f);
        assertThat(algorithms.mapReduce(5000, 0.0, i -> 0.25 * i, Double::sum)).isEqualTo(0.25 * 4999 * 2500);
    }

    record Place(int index) {}

    @ParameterizedTest
    @EnumSource
    void aCombinerSeesWhatItsScopeHasWritten(Target target) {
        int[] distance = new int[50_000];
        target.compute().inScope(scope -> {
            scope.forEach(distance.length, i -> distance[i] = Math.abs(i - 40_001));
            Algorithms algorithms = Algorithms.on(scope).with(target.tuning());
            assertThat(algorithms.mapReduce(distance.length, 0, i -> i, (a, b) -> distance[a] <= distance[b] ? a : b))
                    .isEqualTo(40_001);
            assertThat(algorithms.mapReduce(
                            distance.length,
                            new Place(0),
                            Place::new,
                            (a, b) -> distance[a.index] <= distance[b.index] ? a : b))
                    .isEqualTo(new Place(40_001));
        });
    }
}
