package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.Runtimes.ramp;
import static io.dotcompute.kernel.WorkItem.barrier;
import static io.dotcompute.kernel.WorkItem.globalId;
import static io.dotcompute.kernel.WorkItem.groupId;
import static io.dotcompute.kernel.WorkItem.localId;
import static io.dotcompute.kernel.WorkItem.localSize;
import static io.dotcompute.language.Kernels.ints;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.launch.ExecutionConfiguration.create2D;
import static io.dotcompute.launch.ExecutionConfiguration.create3D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.launch.ExecutionConfiguration;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Barriers and local memory. */
@ParameterizedClass
@EnumSource
record BarrierTest(Runtimes runtimes) {
    private static final int GROUP = 32;
    private static final int ITEMS = 3 * GROUP;

    record Best(float score, int index) {}

    private static int groupSum(int value) {
        int[] partial = LocalMemory.ints(GROUP);
        int own = localId(0);
        partial[own] = value;
        barrier();
        for (int half = localSize(0) / 2; half > 0; half /= 2) {
            if (own < half) {
                partial[own] += partial[own + half];
            }
            barrier();
        }
        return partial[0];
    }

    @Kernel
    static void twoSums(int[] in, long[] out) {
        int value = in[globalId(0)];
        int[] kept = {value, -value};
        long sum = groupSum(value);
        out[globalId(0)] = sum * groupSum(value % 3) + kept[value % 2];
    }

    @Kernel
    static void scan(long[] values) {
        long[] shared = LocalMemory.sharedLongs();
        int own = localId(0);
        int from = 0;
        int to = shared.length / 2;
        shared[own] = values[globalId(0)];
        barrier();
        for (int distance = 1; distance < localSize(0); distance *= 2) {
            shared[to + own] = shared[from + own] + (own >= distance ? shared[from + own - distance] : 0);
            int old = from;
            from = to;
            to = old;
            barrier();
        }
        values[globalId(0)] = shared[from + own];
    }

    @Kernel
    static void multiply(int n, int tile, float[] a, float[] b, float[] c) {
        int side = Constant.of(tile);
        float[] left = LocalMemory.floats(side * side);
        float[] right = LocalMemory.floats(side * side);
        int x = localId(0);
        int y = localId(1);
        float sum = 0;
        for (int start = 0; start < n; start += side) {
            left[y * side + x] = globalId(1) < n && start + x < n ? a[globalId(1) * n + start + x] : 0;
            right[y * side + x] = globalId(0) < n && start + y < n ? b[(start + y) * n + globalId(0)] : 0;
            barrier();
            for (int k = 0; k < side; k++) {
                sum += left[y * side + k] * right[k * side + x];
            }
            barrier();
        }
        if (globalId(0) < n && globalId(1) < n) {
            c[globalId(1) * n + globalId(0)] = sum;
        }
    }

    /** Odd-even sort, until a round swaps nothing: the data decides how many barriers there are. */
    @Kernel
    static void sort(int[] values) {
        int[] swaps = LocalMemory.ints(1);
        int at = globalId(0);
        int seen = 0;
        while (true) {
            for (int parity = 0; parity < 2; parity++) {
                if (localId(0) % 2 == parity && localId(0) + 1 < localSize(0) && values[at] > values[at + 1]) {
                    int larger = values[at];
                    values[at] = values[at + 1];
                    values[at + 1] = larger;
                    Atomics.add(swaps, 0, 1);
                }
                barrier();
            }
            int total = swaps[0];
            barrier();
            if (total == seen) {
                break;
            }
            seen = total;
        }
    }

    @Kernel
    static void rotate(int[] iterations, int[] values) {
        int[] ring = LocalMemory.ints(GROUP);
        int count = iterations[groupId(0)];
        if (count < 0) {
            return;
        }
        int value = values[globalId(0)];
        for (int iteration = 0; iteration < count; iteration++) {
            if (iteration % 3 == 1) {
                continue;
            }
            ring[localId(0)] = value;
            if (groupId(0) % 2 == 0) {
                barrier();
                value = ring[(localId(0) + 1) % GROUP];
            } else {
                barrier();
                value = ring[(localId(0) + 2) % GROUP];
            }
            barrier();
        }
        if (localId(0) == 5) {
            return;
        }
        values[globalId(0)] = value;
    }

    @Kernel
    @SuppressWarnings("NarrowingCompoundAssignment")
    static void everyType(double[] out) {
        byte[] bytes = LocalMemory.bytes(9);
        char[] chars = LocalMemory.chars(9);
        short[] shorts = LocalMemory.shorts(9);
        long[] longs = LocalMemory.longs(9);
        double[] doubles = LocalMemory.doubles(9);
        float[] shared = LocalMemory.sharedFloats();
        Best[] best = LocalMemory.records(new Best(0, 0), 9);
        int own = (localId(2) * 2 + localId(1)) * 2 + localId(0);
        if (own == groupId(0)) {
            bytes[own] -= 1;
            chars[own] -= 1;
            shorts[own] -= 10;
            longs[own] += 1L << 40;
            doubles[own] += 0.25;
            shared[own] += shared.length;
            best[own] = new Best(0.5f, 100);
        }
        barrier();
        int next = (own + 1) % 8;
        out[groupId(0) * 8 + own] = (double) (bytes[next] + chars[next] + shorts[next] + longs[next])
                + doubles[next]
                + shared[next]
                + (best[next] == null ? 0 : best[next].score() * best[next].index());
    }

    @Kernel
    static void sharedBytes(double[] out) {
        byte[] shared = LocalMemory.sharedBytes();
        shared[localId(0)]--;
        barrier();
        out[localId(0)] = shared.length * 100_000.0 + shared[1 - localId(0)];
    }

    @Kernel
    static void sharedChars(double[] out) {
        char[] shared = LocalMemory.sharedChars();
        shared[localId(0)]--;
        barrier();
        out[localId(0)] = shared.length * 100_000.0 + shared[1 - localId(0)];
    }

    @Kernel
    static void sharedShorts(double[] out) {
        short[] shared = LocalMemory.sharedShorts();
        shared[localId(0)]--;
        barrier();
        out[localId(0)] = shared.length * 100_000.0 + shared[1 - localId(0)];
    }

    @Kernel
    static void sharedDoubles(double[] out) {
        double[] shared = LocalMemory.sharedDoubles();
        shared[localId(0)]--;
        barrier();
        out[localId(0)] = shared.length * 100_000.0 + shared[1 - localId(0)];
    }

    private void run(String kernel, ExecutionConfiguration configuration, Object... arguments) {
        new Kernels(runtimes, getClass()).run(kernel, configuration, arguments);
    }

    @Test
    void eachCallOfAHelperHasItsOwnMemoryAndVariablesOutliveBarriers() {
        long[] out = new long[ITEMS];
        run("twoSums", create1D(ITEMS, GROUP), indices(ITEMS), out);
        assertThat(out)
                .isEqualTo(IntStream.range(0, ITEMS)
                        .mapToLong(i -> {
                            int first = i / GROUP * GROUP;
                            return (long) IntStream.range(first, first + GROUP).sum()
                                            * IntStream.range(first, first + GROUP)
                                                    .map(k -> k % 3)
                                                    .sum()
                                    + (i % 2 == 0 ? i : -i);
                        })
                        .toArray());
    }

    @Test
    void sharedMemoryIsSizedByTheLaunch() {
        long[] values = LongStream.range(0, 72).map(i -> i << 33).toArray();
        long[] expected = values.clone();
        for (int i = 0; i < expected.length; i++) {
            expected[i] += i % 24 == 0 ? 0 : expected[i - 1];
        }
        run("scan", create1D(72, 24).withSharedMemoryBytes(2 * 24 * Long.BYTES), values);
        assertThat(values).isEqualTo(expected);
    }

    @Test
    void tooLittleSharedMemoryIsABadIndex() {
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> run("scan", create1D(72, 24).withSharedMemoryBytes(23 * Long.BYTES), new long[72]))
                .withMessageContaining("for length 23");
    }

    @Test
    void aTiledProductEqualsThePlainOne() {
        int n = 10;
        float[] a = ramp(n * n);
        float[] b = new float[n * n];
        float[] expected = new float[n * n];
        for (int i = 0; i < b.length; i++) {
            b[i] = 1f / (i + 1);
        }
        for (int i = 0; i < n * n * n; i++) {
            expected[i / n] += a[i / n / n * n + i % n] * b[i % n * n + i / n % n];
        }
        float[] c = new float[n * n];
        run("multiply", create2D(n, n, 4, 4).roundedUp(), n, 4, a, b, c);
        assertThat(c).isEqualTo(expected);
    }

    @Test
    void aLoopWithBarriersMayEndWhenTheDataSaysSo() {
        int[] values = new Random(3).ints(ITEMS).toArray();
        int[] expected = values.clone();
        for (int first = 0; first < ITEMS; first += GROUP) {
            Arrays.sort(expected, first, first + GROUP);
        }
        run("sort", create1D(ITEMS, GROUP), values);
        assertThat(values).isEqualTo(expected);
    }

    @Test
    void groupsMayTakeDifferentBranchesToDifferentBarriers() {
        int[] values = indices(4 * GROUP);
        run("rotate", create1D(4 * GROUP, GROUP), new int[] {5, 3, -1, 0}, values);
        int[] distances = {3, 4, 0, 0};
        assertThat(values)
                .isEqualTo(ints(
                        4 * GROUP, i -> i % GROUP == 5 ? i : i / GROUP * GROUP + (i + distances[i / GROUP]) % GROUP));
    }

    @Test
    void localMemoryOfEveryTypeStartsAsZerosInEachGroup() {
        double[] out = new double[64];
        run("everyType", create3D(16, 2, 2, 2, 2, 2).withSharedMemoryBytes(42), out);
        assertThat(out)
                .isEqualTo(IntStream.range(0, 64)
                        .mapToDouble(i -> (i + 1) % 8 == i / 8 ? 0x1p40 - 1 + 65_535 - 10 + 0.25 + 10 + 50 : 0)
                        .toArray());
    }

    @ParameterizedTest
    @CsvSource({"sharedBytes, 16, -1", "sharedChars, 8, 65535", "sharedShorts, 8, -1", "sharedDoubles, 2, -1"})
    void theSharedArrayHasTheLengthAndSignOfItsType(String kernel, int length, int zeroLessOne) {
        double[] out = new double[2];
        run(kernel, create1D(2, 2).withSharedMemoryBytes(16), out);
        assertThat(out).containsOnly(length * 100_000.0 + zeroLessOne);
    }

    @Test
    void aSizeThatGroupsDoNotDivideIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run("sort", create1D(50, GROUP), new int[50]))
                .withMessageContainingAll("sort", "roundedUp");
    }
}
