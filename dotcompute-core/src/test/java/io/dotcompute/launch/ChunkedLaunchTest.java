package io.dotcompute.launch;

import static io.dotcompute.Runtimes.indices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.queue.QueueProperties;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

@ParameterizedClass
@CsvSource({"1, false", "4, false", "4, true"})
class ChunkedLaunchTest {
    private static final int BUDGET = 400_000;
    private static final int N = 500_009;

    private final ComputeRuntime compute;

    ChunkedLaunchTest(int queues, boolean outOfOrder) {
        compute = Runtimes.OPENCL
                .builder()
                .maxMemoryBytes(BUDGET)
                .maxQueues(queues)
                .queueProperties(outOfOrder ? QueueProperties.outOfOrder() : QueueProperties.inOrder())
                .build();
    }

    @AfterEach
    void staysWithinTheBudget() {
        assertThat(compute.memoryPool().statistics().peakLiveBytes()).isLessThanOrEqualTo(BUDGET);
        compute.close();
        assertThat(compute.memoryPool().statistics().liveBytes()).isZero();
    }

    private static void assertEach(int[] actual, IntUnaryOperator expected) {
        assertThat(Arrays.mismatch(
                        actual, IntStream.range(0, actual.length).map(expected).toArray()))
                .isEqualTo(-1);
    }

    @Test
    void itemsSeeTheirTrueIndexAndEachByteMovesOnce() {
        int[] x = indices(N);
        int[] y = new int[N];
        int[] table = {5, 6, 7, 8};
        compute.forEach(N, i -> y[i] = x[i] + 2 * i + table[x[i] & 3]);
        assertEach(y, i -> 3 * i + 5 + (i & 3));
        assertThat(compute.transferStatistics().uploadedBytes()).isEqualTo(4L * N + 16);
        assertThat(compute.transferStatistics().downloadedBytes()).isEqualTo(4L * N);
    }

    @Test
    void neighboursReversalsAndStridesAreCutRight() {
        int[] x = indices(N + 2);
        int[] y = indices(2 * N);
        compute.forEach(N, i -> y[2 * (N - 1 - i)] = x[i] + x[i + 2]);
        assertEach(y, i -> i % 2 == 1 ? i : 2 * (N - 1 - i / 2) + 2);
    }

    @Test
    void chunksThatShareWrittenElementsRunInTurn() {
        int[] y = indices(2 * N + 8);
        compute.forEach(N, i -> y[2 * i] = y[2 * i + 7]);
        assertEach(y, i -> i % 2 == 0 && i < 2 * N ? i + 7 : i);
    }

    @Test
    void chunksAccumulateIntoSharedElements() {
        int[] x = indices(N);
        long[] total = {5};
        int[] counts = new int[7];
        short[] triples = new short[N / 3 + 1];
        compute.forEach(N, i -> {
            total[0] += x[i];
            counts[x[i] % 7]++;
            triples[i / 3]++;
        });
        assertThat(total).containsExactly(5 + (long) N * (N - 1) / 2);
        assertEach(counts, k -> (N + 6 - k) / 7);
        assertEach(IntStream.range(0, triples.length).map(k -> triples[k]).toArray(), k -> Math.min(3, N - 3 * k));
    }

    @Test
    void rowsOfAnImageAreChunks() {
        int w = 1001;
        int h = 499;
        int[] image = indices(w * h);
        compute.forEach(w, h, (x, y) -> image[y * w + x] += y);
        assertEach(image, i -> i + i / w);
    }

    @Test
    void groupsShrinkWhenOneWouldNotFit() {
        int width = 5000;
        int[] matrix = indices(100 * width);
        int[] sums = new int[100];
        compute.forEach(100, row -> {
            int sum = 0;
            for (int k = 0; k < width; k++) {
                sum += matrix[row * width + k];
            }
            sums[row] = sum;
        });
        assertEach(sums, row -> IntStream.range(row * width, (row + 1) * width).sum());
    }

    @Test
    void aHistogramAddsUpOverAllChunksBesideAResidentArray() {
        int[] x = indices(N);
        int[] bins = new int[4];
        IntArray weights = compute.ints(BUDGET / 8);
        weights.fill(2);
        compute.forEach(N, i -> Atomics.add(bins, x[i] & 3, weights.get(x[i] & 255)));
        assertEach(bins, bin -> 2 * (N / 4 + (bin == 0 ? 1 : 0)));
    }

    @Test
    void aFaultInALateBatchReachesTheCaller() {
        int[] x = indices(N);
        int[] y = new int[N];
        assertThatExceptionOfType(ArithmeticException.class)
                .isThrownBy(() -> compute.forEach(N, i -> y[i] = 100 / (x[i] - 400_000)))
                .withMessageContaining("400000");
    }

    private void rotate(int[] x, int[] y) {
        compute.forEach(y.length, i -> y[i] = x[(i + 1) % x.length]);
    }

    @Test
    void anIndexThatWrapsAroundKeepsItsArrayWholeIfThatFits() {
        int[] x = indices(BUDGET / 6);
        int[] y = new int[x.length];

        rotate(x, y);

        assertEach(y, i -> (i + 1) % x.length);
        assertThat(compute.transferStatistics().uploadedBytes()).isEqualTo(4L * x.length);
        assertThat(compute.transferStatistics().downloads()).isLessThan(32);
    }

    @Test
    void whatWouldOnlyFitAFewItemsAtATimeIsRefused() {
        assertThatExceptionOfType(RequestTooLargeException.class)
                .isThrownBy(() -> rotate(indices(N), new int[N]))
                .withMessageContainingAll("the array x", "400000");
        assertThat(compute.transferStatistics().uploads()).isZero();
    }

    @Test
    void anArrayWhoseUseIsNotKnownIsNamedWithTheBudget() {
        int[] table = new int[N];
        int[] keys = new int[2 * N];
        int[] out = new int[2 * N];
        assertThatExceptionOfType(RequestTooLargeException.class)
                .isThrownBy(() -> compute.forEach(2 * N, i -> out[i] = table[keys[i]]))
                .withMessageContainingAll("the array table", "400000");
    }
}
