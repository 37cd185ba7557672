package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.algorithms.NearestQuery.Metric;
import io.dotcompute.kernel.BFloat16Array;
import io.dotcompute.kernel.HalfArray;
import io.dotcompute.launch.LaunchOptions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class NearestTest {
    private static float[] random(int length, int seed) {
        Random random = new Random(seed);
        float[] values = new float[length];
        for (int i = 0; i < length; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }

    private static double score(float[] rows, int row, NearestQuery query, int number) {
        double dot = 0;
        double rowSquares = 0;
        double querySquares = 0;
        double distance = 0;
        for (int i = 0; i < query.dimensions; i++) {
            double r = rows[row * query.dimensions + i];
            double q = query.queries[number * query.dimensions + i];
            dot += r * q;
            rowSquares += r * r;
            querySquares += q * q;
            distance += (r - q) * (r - q);
        }
        return switch (query.metric) {
            case DOT_PRODUCT -> dot;
            case COSINE -> dot / Math.sqrt(rowSquares * querySquares);
            case EUCLIDEAN -> Math.sqrt(distance);
        };
    }

    /** Rows may change places only where their scores are as good as equal. */
    private static void expectNearest(Neighbors found, float[] rows, NearestQuery query) {
        assertThat(found.queries()).isEqualTo(query.count());
        for (int number = 0; number < query.count(); number++) {
            int of = number;
            BitSet mask = query.masks.get(number);
            double[] scores = IntStream.range(0, rows.length / query.dimensions)
                    .mapToDouble(row -> score(rows, row, query, of))
                    .toArray();
            int sign = query.metric == Metric.EUCLIDEAN ? 1 : -1;
            List<Integer> expected = IntStream.range(0, scores.length)
                    .filter(row -> mask == null || mask.get(row))
                    .boxed()
                    .sorted(Comparator.comparingDouble(row -> sign * scores[row] + 0.0))
                    .limit(query.k)
                    .toList();
            int[] actual = found.rows(number);
            float[] actualScores = found.scores(number);
            assertThat(actual).as("query %d", number).hasSize(expected.size()).doesNotHaveDuplicates();
            for (int rank = 0; rank < actual.length; rank++) {
                double wanted = scores[expected.get(rank)];
                double tolerance = Double.isFinite(wanted) ? 2e-5 * Math.max(1, Math.abs(wanted)) : 0;
                assertThat(mask == null || mask.get(actual[rank])).isTrue();
                assertThat((double) actualScores[rank])
                        .as("query %d, rank %d", number, rank)
                        .isCloseTo(wanted, within(tolerance));
                assertThat(scores[actual[rank]]).isCloseTo(wanted, within(tolerance));
                if (Double.compare(scores[actual[rank]], wanted) == 0) {
                    assertThat(actual[rank]).as("the lowest of equal rows").isEqualTo(expected.get(rank));
                }
            }
        }
    }

    private static void checkFloats(Form form, float[] rows, NearestQuery query) {
        expectNearest(form.algorithms().nearest(rows, query), rows, query);
    }

    private static void checkHalves(Form form, float[] rows, NearestQuery query) {
        try (HalfArray halves = form.runtimes.shared().uploadHalves(rows)) {
            expectNearest(form.algorithms().nearest(halves, query), halves.download(), query);
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.MATCH_NONE, names = ".*MATRIX_TILES")
    void floatsAtOddShapes(Form form) {
        for (Metric metric : Metric.values()) {
            checkFloats(
                    form,
                    random(1301 * 71, 1),
                    NearestQuery.of(random(35 * 71, 2), 71, 3).withMetric(metric));
        }
        checkFloats(form, random(1301 * 71, 1), NearestQuery.of(random(71, 2), 71, 10));
    }

    @ParameterizedTest
    @EnumSource
    void halves(Form form) {
        for (Metric metric : Metric.values()) {
            checkHalves(
                    form,
                    random(1301 * 72, 1),
                    NearestQuery.of(random(35 * 72, 2), 72, 3).withMetric(metric));
        }
        checkHalves(form, random(1301 * 72, 1), NearestQuery.of(random(72, 2), 72, 10));
    }

    @ParameterizedTest
    @EnumSource(names = "JVM.*", mode = EnumSource.Mode.MATCH_ALL)
    void bfloat16sAndHalvesThatTensorCoresCannotRead(Form form) {
        NearestQuery query = NearestQuery.of(random(6 * 16, 2), 16, 4);
        try (BFloat16Array rows = form.runtimes.shared().uploadBFloat16s(random(2000 * 16, 1))) {
            expectNearest(form.algorithms().nearest(rows, query), rows.download(), query);
        }
        checkHalves(form, random(2000 * 13, 1), NearestQuery.of(random(6 * 13, 2), 13, 4));
    }

    @ParameterizedTest
    @EnumSource
    void eachQueryFindsOnlyTheRowsOfItsMask(Form form) {
        BitSet sparse = new BitSet();
        new Random(3).ints(40, 0, 1301).forEach(sparse::set);
        BitSet pastTheEnd = new BitSet();
        pastTheEnd.set(1299, 5000);
        List<BitSet> masks =
                Arrays.asList(sparse, null, new BitSet(), pastTheEnd, sparse, BitSet.valueOf(new long[] {-1}));
        checkHalves(
                form,
                random(1301 * 8, 1),
                NearestQuery.of(random(6 * 8, 2), 8, 5).withMasks(masks));
    }

    @ParameterizedTest
    @EnumSource
    void tiesGoToTheLowestRowAndNanComesLast(Form form) {
        float[] rows = new float[1500 * 8];
        Arrays.fill(rows, 0, 1000 * 8, Float.NaN);
        rows[1499 * 8] = 1;
        rows[1200 * 8] = Float.NEGATIVE_INFINITY;
        float[] queries = new float[6 * 8];
        Arrays.fill(queries, 1);
        checkHalves(form, rows, NearestQuery.of(queries, 8, 4));
        checkHalves(form, rows, NearestQuery.of(queries, 8, 503));
    }

    @ParameterizedTest
    @EnumSource(names = ".*DEFAULT", mode = EnumSource.Mode.MATCH_ALL)
    void aLargeKGivesAllRows(Form form) {
        checkFloats(form, random(1500 * 3, 1), NearestQuery.of(random(2 * 3, 2), 3, Integer.MAX_VALUE));
        checkFloats(form, random(3, 1), NearestQuery.of(random(3, 2), 3, 10));
        checkFloats(form, new float[0], NearestQuery.of(random(3, 2), 3, 10));
        checkFloats(form, random(3, 1), NearestQuery.of(random(3, 2), 3, 0));
        checkFloats(form, random(3, 1), NearestQuery.of(new float[0], 3, 1));
    }

    @Test
    void aZeroVectorHasNoCosine() {
        float[] rows = {0, 0, -1, 0, 3, 4};
        checkFloats(
                Form.JVM_DEFAULT,
                rows,
                NearestQuery.of(new float[] {1, 0, 0, 0}, 2, 3).withMetric(Metric.COSINE));
    }

    @Test
    void queriesNeedNotFitAHalf() {
        float[] queries = random(2 * 8, 2);
        for (int i = 0; i < queries.length; i++) {
            queries[i] *= i < 8 ? 1e9f : 1e-12f;
        }
        checkHalves(
                Form.JVM_MATRIX_TILES,
                random(3000 * 8, 1),
                NearestQuery.of(queries, 8, 3).withMetric(Metric.COSINE));
    }

    @Test
    void moreQueriesThanTheWorkspaceHoldsRunInBatches() {
        BitSet even = BitSet.valueOf(new long[] {0x5555555555555555L});
        List<BitSet> masks = IntStream.range(0, 33_000)
                .mapToObj(i -> i % 3 == 0 ? even : null)
                .toList();
        checkFloats(
                Form.OPENCL_DEFAULT,
                random(9, 1),
                NearestQuery.of(random(33_000, 2), 1, 2).withMasks(masks));
    }

    @Test
    void wrongSizesAreNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NearestQuery.of(new float[5], 2, 1))
                .withMessage("'queries' has 5 elements, which do not make whole vectors of 2 dimensions");
        assertThatIllegalArgumentException()
                .isThrownBy(
                        () -> Form.JVM_DEFAULT.algorithms().nearest(new float[3], NearestQuery.of(new float[2], 2, 1)))
                .withMessageContaining("'rows' has 3 elements");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> NearestQuery.of(new float[4], 2, 1).withMasks(List.of(new BitSet())))
                .withMessage("There are 2 queries, but 1 masks");
    }

    @ParameterizedTest
    @EnumSource(names = "JVM.*", mode = EnumSource.Mode.MATCH_ALL)
    void noItemsConflict(Form form) {
        NearestQuery query = NearestQuery.of(random(6 * 8, 2), 8, 1).withMetric(Metric.COSINE);
        try (HalfArray rows = form.runtimes.shared().uploadHalves(random(600 * 8, 1))) {
            expectNearest(
                    form.algorithms(LaunchOptions.defaults().withRaceCheck(true))
                            .nearest(rows, query),
                    rows.download(),
                    query);
        }
    }

    @ParameterizedTest
    @EnumSource
    void theBatchesFitSmallBudgets(Runtimes runtimes) {
        float[] rows = random(2000 * 2, 1);
        try (ComputeRuntime compute = runtimes.builder()
                .maxMemoryBytes(4 << 20)
                .maxPinnedBytes(1 << 20)
                .build()) {
            for (NearestQuery query :
                    List.of(NearestQuery.of(random(600 * 2, 2), 2, 10), NearestQuery.of(random(70 * 2, 2), 2, 2000))) {
                expectNearest(Algorithms.on(compute).nearest(rows, query), rows, query);
            }
        }
    }

    @Test
    void aSearchLeavesNothingInItsCallersScope() {
        NearestQuery query = NearestQuery.of(random(6 * 8, 2), 8, 5)
                .withMasks(Collections.nCopies(6, BitSet.valueOf(new long[] {-1})));
        try (ComputeRuntime compute = Runtimes.OPENCL.builder().build();
                HalfArray rows = compute.uploadHalves(random(1301 * 8, 1))) {
            compute.inScope(scope -> {
                Algorithms algorithms = Form.OPENCL_MATRIX_TILES.algorithmsOn(scope);
                algorithms.nearest(rows, query);
                int held = compute.memoryPool().statistics().liveBuffers();
                algorithms.nearest(rows, query);
                assertThat(compute.memoryPool().statistics().liveBuffers()).isEqualTo(held);
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void aCosineDoesNotDependOnTheLengthOfItsRow(Form form) {
        float[] rows = random(1301 * 8, 1);
        float[] lengths = {1, 1e-35f, 1e-22f, 1e-14f, 1e14f, 1e20f, 1e36f};
        for (int i = 0; i < rows.length; i++) {
            rows[i] *= lengths[i / 8 % lengths.length];
        }
        NearestQuery query = NearestQuery.of(random(6 * 8, 2), 8, 3).withMetric(Metric.COSINE);
        try (BFloat16Array rounded = form.runtimes.shared().uploadBFloat16s(rows)) {
            expectNearest(form.algorithms().nearest(rounded, query), rounded.download(), query);
        }
    }

    @ParameterizedTest
    @EnumSource(names = ".*MATRIX_TILES", mode = EnumSource.Mode.MATCH_ALL)
    void distancesHoldFarFromTheOrigin(Form form) {
        float[] rows = random(4000 * 32, 1);
        float[] queries = random(4 * 32, 2);
        for (float[] vectors : List.of(rows, queries)) {
            IntStream.range(0, vectors.length).forEach(i -> vectors[i] += 1000);
        }
        checkHalves(form, rows, NearestQuery.of(queries, 32, 10).withMetric(Metric.EUCLIDEAN));
    }
}
