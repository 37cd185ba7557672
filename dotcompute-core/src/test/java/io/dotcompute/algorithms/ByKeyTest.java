package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.Runtimes;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.HalfArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.launch.LaunchOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
@ParameterizedClass
@EnumSource
record ByKeyTest(Runtimes runtimes) {
    private static final int COUNT = 20_011;

    private Algorithms algorithms() {
        return Algorithms.on(runtimes.shared());
    }

    /** Few and many that lie close together, scattered ones with both extremes, one, and none. */
    private static List<int[]> intKeys() {
        int[] pool = IntStream.concat(IntStream.of(Integer.MIN_VALUE, Integer.MAX_VALUE, 0), new Random(1).ints(900))
                .toArray();
        return List.of(
                new Random(2).ints(COUNT, -5, 9).map(key -> 3 * key).toArray(),
                new Random(3)
                        .ints(COUNT, Integer.MAX_VALUE - 30_000, Integer.MAX_VALUE)
                        .toArray(),
                new Random(4).ints(COUNT, 0, pool.length).map(i -> pool[i]).toArray(),
                new int[] {-7},
                new int[0]);
    }

    private static void expect(Groups<?, ?> groups, Object keys, List<Number> values, BinaryOperator<Number> combine) {
        List<Number> given = Kind.list(keys);
        TreeMap<Number, Number> expected = new TreeMap<>(Comparator.comparingLong(Number::longValue));
        IntStream.range(0, given.size()).forEach(i -> expected.merge(given.get(i), values.get(i), combine));
        assertThat(Kind.list(groups.keys())).isEqualTo(List.copyOf(expected.keySet()));
        assertThat(Kind.list(groups.values())).isEqualTo(List.copyOf(expected.values()));
    }

    @Test
    void counts() {
        for (int[] keys : intKeys()) {
            expect(
                    algorithms().countByKey(keys),
                    keys,
                    Collections.nCopies(keys.length, 1),
                    (a, b) -> a.intValue() + b.intValue());
        }
    }

    @ParameterizedTest
    @EnumSource
    void sumsAndExtremes(Kind kind) {
        for (int[] keys : intKeys()) {
            List<Number> values = kind.summable(keys.length, 5);
            Object array = kind.array(values);
            Kind ofSums = kind == Kind.INT ? Kind.LONG : kind;
            Groups<int[], ?> sums = array instanceof int[] ints
                    ? algorithms().sumByKey(keys, ints)
                    : algorithms().sumByKey(keys, array);
            expect(
                    sums,
                    keys,
                    values.stream().map(ofSums::of).toList(),
                    (a, b) -> ofSums.of(a.longValue() + b.longValue()));
            expect(
                    algorithms().minByKey(keys, array),
                    keys,
                    values,
                    (a, b) -> a.doubleValue() <= b.doubleValue() ? a : b);
            expect(
                    algorithms().maxByKey(keys, array),
                    keys,
                    values,
                    (a, b) -> a.doubleValue() >= b.doubleValue() ? a : b);
        }
    }

    @Test
    void longKeysKeepAllTheirBits() {
        for (long[] pool :
                new long[][] {{Long.MIN_VALUE, Long.MAX_VALUE, 1, 1 + (1L << 32)}, {Long.MIN_VALUE + 2, Long.MIN_VALUE}
                }) {
            long[] keys = new Random(1)
                    .ints(1000, 0, pool.length)
                    .mapToLong(i -> pool[i])
                    .toArray();
            int[] values = new int[keys.length];
            Arrays.fill(values, Integer.MAX_VALUE);
            expect(
                    algorithms().sumByKey(keys, values),
                    keys,
                    Collections.nCopies(keys.length, (long) Integer.MAX_VALUE),
                    (a, b) -> a.longValue() + b.longValue());
        }
    }

    @Test
    void aKeyIsKeptWhateverItsValuesComeTo() {
        int[] keys = {1, 1, 3, 5, 7, 7, 9};
        float[] values = {2, -2, -0f, Float.POSITIVE_INFINITY, Float.NaN, 1, Float.NEGATIVE_INFINITY};
        float infinity = Float.POSITIVE_INFINITY;
        assertThat(Kind.list(algorithms().sumByKey(keys, values).values()))
                .containsExactly(0f, 0f, infinity, Float.NaN, -infinity);
        assertThat(Kind.list(algorithms().minByKey(keys, values).values()))
                .containsExactly(-2f, -0f, infinity, Float.NaN, -infinity);
        assertThat(Kind.list(algorithms().maxByKey(keys, values).values()))
                .containsExactly(2f, -0f, infinity, Float.NaN, -infinity);
        assertThat(algorithms()
                        .sumByKey(new int[] {4, 4, 6}, new int[] {1, -1, 0})
                        .keys())
                .containsExactly(4, 6);
        assertThat(algorithms()
                        .minByKey(new int[] {4, 6}, new int[] {Integer.MAX_VALUE, 0})
                        .keys())
                .containsExactly(4, 6);
    }

    @Test
    void deviceArraysGiveDeviceArraysThatOutliveTheCall() {
        try (LongArray keys = runtimes.shared().upload(new long[] {9, 1L << 40, 9});
                FloatArray values = runtimes.shared().upload(new float[] {1, 2, 4})) {
            Groups<LongArray, FloatArray> sums = Algorithms.on(runtimes.shared().with(LaunchOptions.defaults()))
                    .sumByKey(keys, values);
            assertThat(sums.keys().download()).containsExactly(9, 1L << 40);
            assertThat(sums.values().download()).containsExactly(5, 2);
            sums.close();
            assertThatThrownBy(sums.values()::download).isInstanceOf(IllegalStateException.class);

            try (Matches<IntArray> matches = algorithms().join(keys, keys)) {
                assertThat(matches.left().download()).containsExactly(0, 0, 1, 2, 2);
                assertThat(matches.right().download()).containsExactly(0, 2, 1, 0, 2);
            }
        }
    }

    @Test
    void inAScopeItSeesWhatEarlierLaunchesWrote() {
        int[] keys = new int[6];
        runtimes.shared().inScope(scope -> {
            scope.forEach(keys.length, i -> keys[i] = i / 4 * 1_000_000);
            assertThat(Algorithms.on(scope).countByKey(keys).values()).containsExactly(4, 2);
        });
    }

    @Test
    void aJoinGivesThePairsOfTwoLoops() {
        List<int[]> all = intKeys().stream()
                .map(keys -> Arrays.copyOf(keys, Math.min(keys.length, 701)))
                .toList();
        for (int[] left : all) {
            for (int[] right : all) {
                List<List<Integer>> expected = new ArrayList<>();
                for (int i = 0; i < left.length; i++) {
                    for (int j = 0; j < right.length; j++) {
                        if (left[i] == right[j]) {
                            expected.add(List.of(i, j));
                        }
                    }
                }
                Matches<int[]> matches = algorithms().join(left, right);
                assertThat(IntStream.range(0, matches.left().length)
                                .mapToObj(i -> List.of(matches.left()[i], matches.right()[i]))
                                .toList())
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void tooManyPairsAreRefusedBeforeAnyIsMade() {
        assertThatThrownBy(() -> algorithms().join(new int[50_000], new int[50_000]))
                .isInstanceOf(RequestTooLargeException.class)
                .hasMessageContaining("2500000000");
    }

    @Test
    void wrongArraysAreNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> algorithms().minByKey(new float[1], new float[1]))
                .withMessage("'keys' must be an array of int or long, not a float[]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> algorithms().maxByKey(new int[2], new float[1]))
                .withMessageContaining("one for each key");
        try (HalfArray halves = runtimes.shared().halves(1)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> algorithms().sumByKey(new int[1], halves))
                    .withMessageEndingWith("not a HalfArray");
        }
    }

    @Test
    void noItemsConflict() {
        Algorithms checked =
                Algorithms.on(runtimes.shared().with(LaunchOptions.defaults().withRaceCheck(true)));
        for (int step : new int[] {1, 1_000_000}) {
            int[] keys = {0, step, 0, 0};
            assertThat(checked.countByKey(keys).values()).containsExactly(3, 1);
            assertThat(checked.sumByKey(keys, new int[] {1, 2, 3, 4}).values()).containsExactly(8, 2);
            assertThat(checked.sumByKey(keys, new float[] {1, 2, 0, 0}).values())
                    .containsExactly(1, 2);
            assertThat(checked.minByKey(keys, new double[] {3, 2, 1, 4}).values())
                    .containsExactly(1, 2);
        }
    }

    @Test
    void fastMathLosesNoKey() {
        Algorithms fast =
                Algorithms.on(runtimes.shared().with(LaunchOptions.defaults().withFastMath(true)));
        Groups<int[], float[]> least = fast.minByKey(new int[] {1, 4, 4}, new float[] {Float.NaN, 0, -0f});
        assertThat(least.keys()).containsExactly(1, 4);
        assertThat(least.values()).isEqualTo(new float[] {Float.NaN, -0f});
    }
}
