package io.dotcompute.language;

import static io.dotcompute.kernel.WorkItem.barrier;
import static io.dotcompute.kernel.WorkItem.globalId;
import static io.dotcompute.kernel.WorkItem.groupId;
import static io.dotcompute.kernel.WorkItem.localId;
import static io.dotcompute.kernel.WorkItem.localSize;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.launch.ExecutionConfiguration.create2D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.DoubleArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.launch.LaunchOptions;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code a[k] op= v} gives the plain loop's result, whichever items share {@code k}. */
@Tag("slow")
@SuppressWarnings("NarrowingCompoundAssignment") // The hidden casts are under test.
@ParameterizedClass
@EnumSource
record AccumulationTest(Runtimes runtimes) {
    /** Too few for partial results, so each update is an atomic. */
    private static final int FEW = 1000;

    /** No group size divides it. */
    private static final int MANY = 300_007;

    private static int[] keys(int count, int bound) {
        return new Random(1).ints(count, 0, bound).toArray();
    }

    private <T> void check(int count, Supplier<T> data, Function<T, ItemKernel> kernel) {
        Backend.valueOf(runtimes.name()).check(count, data, kernel);
    }

    private Kernels kernels() {
        return new Kernels(runtimes, AccumulationTest.class);
    }

    private static Object[] ofEveryType() {
        return new Object[] {
            new boolean[] {false, true, false},
            new byte[] {1, 2, 3, 4, 5},
            new char[] {1, 2, 3},
            new short[] {1, 2, 3},
            new int[] {1, 2, 3, -1, 0, 5, 6},
            new long[] {1, 2, 3, 4, 5},
            new float[] {0.5f, 2, 3, 4, 5},
            new double[] {0.5, 2, 3}
        };
    }

    @ParameterizedTest
    @ValueSource(ints = {FEW, MANY})
    void everyOperationWorksOnEveryType(int count) {
        int[] x = keys(count, 100);
        check(count, AccumulationTest::ofEveryType, arrays -> {
            boolean[] flags = (boolean[]) arrays[0];
            byte[] bytes = (byte[]) arrays[1];
            char[] chars = (char[]) arrays[2];
            short[] shorts = (short[]) arrays[3];
            int[] ints = (int[]) arrays[4];
            long[] longs = (long[]) arrays[5];
            float[] floats = (float[]) arrays[6];
            double[] doubles = (double[]) arrays[7];
            return i -> {
                int v = x[i];
                flags[0] |= v == 7;
                flags[1] &= v != 9;
                flags[2] ^= v > 50;
                bytes[v % 5] += v;
                chars[0]--;
                chars[2] = (char) Math.max(chars[2], v * 600);
                shorts[1] = (short) Math.min(shorts[1], -v);
                shorts[2] ^= v * 77L;
                ints[0]++;
                ints[1] -= v * 1_000_003L;
                ints[2] = Math.max(v, ints[2]);
                ints[3] &= ~(1 << v % 20);
                ints[4] |= 1 << v % 20;
                ints[5] ^= i * v;
                ints[6] = v + ints[6] - i;
                longs[0] += (long) v << 33;
                longs[1] = Math.min(longs[1], -((long) v << 33));
                longs[2] ^= (long) i << 30;
                floats[0] += v % 4;
                floats[1] -= v % 4 * 0.5;
                floats[2] = Math.min(floats[2], -v);
                floats[3]++;
                doubles[0] -= v * 0.25;
                doubles[1] = Math.max(doubles[1], v);
            };
        });
    }

    @Test
    void keysFromDataAndFromArithmeticLoseNothing() {
        int count = 2_000_000;
        int[] key = keys(count, 5);
        int columns = 784;
        check(
                count,
                () -> new Object[] {new long[5], new int[columns], new int[1], new float[5], new int[count / 2]},
                arrays -> {
                    long[] counts = (long[]) arrays[0];
                    int[] byColumn = (int[]) arrays[1];
                    int[] matches = (int[]) arrays[2];
                    float[] peaks = (float[]) arrays[3];
                    int[] tooLongForATable = (int[]) arrays[4];
                    return i -> {
                        counts[key[i]] += 1;
                        byColumn[i % columns] += 1;
                        if (i % 7 == 3 && i > 10) {
                            matches[0] += 1;
                        }
                        peaks[key[i]] = Math.max(peaks[key[i]], i);
                        tooLongForATable[key[i] * 1000]++;
                    };
                });
    }

    @ParameterizedTest
    @ValueSource(ints = {FEW, MANY})
    void subnormalsNanAndNegativeZeroAreJavas(int count) {
        check(
                count,
                () -> new Object[] {
                    new float[] {0, -0f, -0f, 1, 0, -0f, 1, -0f, Float.MIN_VALUE}, new double[] {0, -0d, 0, 1}
                },
                arrays -> {
                    float[] floats = (float[]) arrays[0];
                    double[] doubles = (double[]) arrays[1];
                    return i -> {
                        floats[0] += Float.MIN_VALUE;
                        floats[1] -= 0f;
                        floats[2] += i == 5 ? 0f : -0f;
                        floats[3] += i == 5 ? Float.NaN : 1;
                        floats[4] = Math.min(floats[4], i == 5 ? -0f : 0f);
                        floats[5] = Math.max(floats[5], i == 5 ? 0f : -0f);
                        floats[6] = Math.max(floats[6], i == 5 ? Float.NaN : i);
                        floats[8] += 0f;
                        doubles[0] += Double.MIN_VALUE;
                        doubles[1] += -0d;
                        doubles[2] = Math.min(doubles[2], i == 5 ? -0d : 0d);
                        doubles[3] = Math.min(doubles[3], i == 5 ? Double.NaN : -i);
                    };
                });
    }

    @Test
    void anOperandOfAnotherTypeIsRoundedAsInJava() {
        int[] place = Kernels.ints(FEW, i -> i * 7 % FEW);
        Supplier<Object[]> data = () -> {
            float[] floats = new float[FEW];
            Arrays.fill(floats, 1);
            return new Object[] {floats, new int[1], new byte[1]};
        };
        check(FEW, data, arrays -> {
            float[] unshared = (float[]) arrays[0];
            int[] ints = (int[]) arrays[1];
            byte[] bytes = (byte[]) arrays[2];
            return i -> {
                unshared[place[i]] += 0x1p-24 + i * 0x1p-52;
                ints[0] += 1.75;
                bytes[0] += 0;
                bytes[0] += i;
            };
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {FEW, MANY})
    void rowsAndSlicesOfDeviceArraysAccumulateAndKeepTheirNeighbours(int count) {
        ComputeRuntime compute = runtimes.shared();
        int[] key = keys(count, 3);
        int[] each = new int[3];
        Arrays.stream(key).forEach(k -> each[k]++);
        short[][] rows = new short[3][3];
        try (IntArray keys = compute.upload(key);
                ByteArray whole = compute.upload(new byte[] {9, 0, 0, 0, 9});
                DoubleArray sums = compute.doubles(3)) {
            ByteArray bytes = whole.slice(1, 4);
            compute.forEach(count, i -> {
                rows[key[i]][2 - key[i]]++;
                bytes.set(keys.get(i), (byte) (bytes.get(keys.get(i)) + 1));
                sums.set(keys.get(i), sums.get(keys.get(i)) + 0.5);
            });
            assertThat(whole.download()).containsExactly(9, (byte) each[0], (byte) each[1], (byte) each[2], 9);
            assertThat(sums.download()).containsExactly(each[0] / 2d, each[1] / 2d, each[2] / 2d);
        }
        assertThat(rows).isDeepEqualTo(new short[][] {
            {0, 0, (short) each[0]}, {0, (short) each[1], 0}, {(short) each[2], 0, 0}
        });
    }

    @Test
    void theSameKernelOwnsItsElementsInOneLaunchAndSharesThemInTheNext() {
        for (int stride : new int[] {4, 1, 0}) {
            check(MANY, () -> new int[4 * MANY], sums -> i -> {
                for (int j = 0; j < 4; j++) {
                    sums[i * stride + j] += i + j;
                }
            });
        }
    }

    @Test
    void overlappingSlicesShareTheirElements() {
        try (IntArray whole = runtimes.shared().ints(MANY + 1)) {
            IntArray left = whole.slice(0, MANY);
            IntArray right = whole.slice(1, MANY + 1);
            runtimes.shared().forEach(MANY, i -> {
                left.set(i, left.get(i) + 1);
                right.set(i, right.get(i) + 2);
            });
            assertThat(whole.download()).isEqualTo(Kernels.ints(MANY + 1, i -> (i < MANY ? 1 : 0) + (i > 0 ? 2 : 0)));
        }
    }

    @Kernel
    static void byKey(int width, int[] key, float[] sums, long[] total) {
        int i = globalId(1) * width + globalId(0);
        if (key[i] == 3) {
            return;
        }
        sums[key[i]] += i % 4;
        total[0] += i;
    }

    /** A CPU gets the work-groups that a GPU would if the launch names their size. */
    @ParameterizedTest
    @ValueSource(ints = {256, 24})
    void partialResultsInGroupsNeedNoSizeThatTheGroupDivides(int group) {
        int[] key = keys(MANY, 300);
        for (int rows : new int[] {1, 7}) {
            int width = MANY / rows;
            float[] expected = new float[300];
            long total = 0;
            for (int i = 0; i < width * rows; i++) {
                expected[key[i]] += key[i] == 3 ? 0 : i % 4;
                total += key[i] == 3 ? 0 : i;
            }
            float[] sums = new float[300];
            long[] actual = new long[1];
            kernels()
                    .run(
                            "byKey",
                            rows == 1 ? create1D(width, group) : create2D(width, rows, group / 4, 4),
                            width,
                            key,
                            sums,
                            actual);
            assertThat(sums).isEqualTo(expected);
            assertThat(actual).containsExactly(total);
        }
    }

    @Test
    void aBadKeyIsJavasExceptionWithItsItem() {
        int[] key = keys(MANY, 300);
        key[200_001] = 300;
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> kernels().run("byKey", create1D(MANY, 256), MANY, key, new float[300], new long[1]))
                .withMessageContainingAll("Index 300 out of bounds for length 300", "item 200001 ");
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() ->
                        kernels().run("byKey", create2D(100_000, 3, 64, 4), 100_000, key, new float[300], new long[1]))
                .withMessageContaining("item (1, 2) ");
    }

    @Test
    void launchesInAScopeAddToOneAnother() {
        int[] key = keys(MANY, 10);
        int[] expected = new int[10];
        Arrays.stream(key).forEach(k -> expected[k] += 3);
        try (IntArray keys = runtimes.shared().upload(key);
                IntArray counts = runtimes.shared().ints(10)) {
            runtimes.shared()
                    .with(LaunchOptions.defaults().withDeferredFaults(true))
                    .inScope(scope -> {
                        for (int round = 0; round < 3; round++) {
                            scope.forEach(MANY, i -> counts.set(keys.get(i), counts.get(keys.get(i)) + 1));
                        }
                    });
            assertThat(counts.download()).isEqualTo(expected);
        }
    }

    @Kernel
    static void inGroups(int[] key, int[] counts, int[] groupSums) {
        int t = localId(0);
        byte[] own = LocalMemory.bytes(5);
        int[] tree = LocalMemory.ints(64);
        own[key[globalId(0)]]++;
        tree[t] = key[globalId(0)];
        for (int step = localSize(0) / 2; step > 0; step /= 2) {
            barrier();
            if (t < step) {
                tree[t] += tree[t + step];
            }
        }
        barrier();
        if (t < 5) {
            counts[t] += own[t];
        }
        if (t == 0) {
            groupSums[groupId(0)] += tree[0];
        }
    }

    @Test
    void localMemoryAccumulatesBesideAKernelsOwnProtocol() {
        int[] key = keys(64 * 500, 5);
        int[] counts = new int[5];
        int[] groupSums = new int[500];
        kernels().run("inGroups", create1D(key.length, 64), key, counts, groupSums);
        assertThat(counts).isEqualTo(Kernels.ints(5, k ->
                (int) Arrays.stream(key).filter(each -> each == k).count()));
        assertThat(groupSums)
                .isEqualTo(Kernels.ints(
                        500, g -> Arrays.stream(key, 64 * g, 64 * g + 64).sum()));
    }

    @Test
    void atomicsTakeDoubles() {
        double[] values = {0.5, 9, 9, 0, Double.NaN};
        int[] winners = new int[1];
        try (DoubleArray resident = runtimes.shared().doubles(1)) {
            runtimes.shared().forEach(FEW, i -> {
                Atomics.add(values, 0, i);
                Atomics.min(values, 1, -i);
                Atomics.max(values, 2, i);
                Atomics.add(values, 3, Atomics.exchange(values, 3, 0) + 1);
                winners[0] += Double.isNaN(Atomics.compareAndExchange(values, 4, Double.NaN, 7)) ? 1 : 0;
                Atomics.add(resident, 0, 0.25);
            });
            assertThat(resident.download()).containsExactly(FEW / 4d);
        }
        assertThat(values).containsExactly(0.5 + FEW * (FEW - 1) / 2, 1 - FEW, FEW - 1, FEW, 7);
        assertThat(winners).containsExactly(1);
    }
}
