package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.kernel.WorkItem.barrier;
import static io.dotcompute.kernel.WorkItem.localId;
import static io.dotcompute.kernel.WorkItem.localSize;
import static io.dotcompute.language.Edges.COUNT;
import static io.dotcompute.language.Edges.float1;
import static io.dotcompute.language.Edges.int1;
import static io.dotcompute.language.Edges.long1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.LongArray;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource
record AtomicsTest(Backend backend) {
    private static final int ITEMS = 8 * COUNT;

    @Test
    void updatesOfJavaArraysAreNeverLost() {
        backend.check(
                ITEMS,
                () -> new Object[] {
                    new int[] {0, 9, 9, -1, 0, 0, 0},
                    new long[] {0, 9, 9, -1, 0, 0, 0},
                    new float[] {0.5f, 9, 9, 0, -0f, 0, 0}
                },
                arrays -> {
                    int[] ints = (int[]) arrays[0];
                    long[] longs = (long[]) arrays[1];
                    float[] floats = (float[]) arrays[2];
                    return i -> {
                        Atomics.add(ints, 0, int1(i));
                        Atomics.min(ints, 1, int1(i) / 2);
                        Atomics.max(ints, 2, int1(i) / 2);
                        Atomics.and(ints, 3, ~(1 << (i % 20)));
                        Atomics.or(ints, 4, 1 << (i % 20));
                        Atomics.xor(ints, 5, i * i);
                        Atomics.add(ints, 6, Atomics.exchange(ints, 6, 0) + 1);
                        Atomics.add(longs, 0, long1(i));
                        Atomics.min(longs, 1, long1(i) / 2);
                        Atomics.max(longs, 2, long1(i) / 2);
                        Atomics.and(longs, 3, ~(1L << (i % 50)));
                        Atomics.or(longs, 4, 1L << (i % 50));
                        Atomics.xor(longs, 5, ((long) i * i) << 20);
                        Atomics.add(longs, 6, Atomics.exchange(longs, 6, 0) + (1L << 33));
                        Atomics.add(floats, 0, i % 9);
                        Atomics.min(floats, 1, -i);
                        Atomics.max(floats, 2, i);
                        Atomics.min(floats, 3, -0f);
                        Atomics.max(floats, 4, 0);
                        Atomics.max(floats, 5, float1(i));
                        Atomics.add(floats, 6, Atomics.exchange(floats, 6, 0) + 1);
                    };
                });
    }

    @Test
    void eachUpdateReturnsTheEarlierValueAndOneComparisonWins() {
        int[] ints = new int[3];
        long[] longs = {1L << 40};
        float[] floats = {Float.NaN};
        int[] tickets = new int[ITEMS];
        backend.forEach(ITEMS, i -> {
            tickets[Atomics.add(ints, 0, 1)] = i;
            int wins = Atomics.compareAndExchange(ints, 1, 0, i + 1) == 0 ? 1 : 0;
            wins += Atomics.compareAndExchange(longs, 0, 1L << 40, i) == 1L << 40 ? 10 : 0;
            wins += Float.isNaN(Atomics.compareAndExchange(floats, 0, Float.NaN, i)) ? 100 : 0;
            Atomics.add(ints, 2, wins);
        });
        Arrays.sort(tickets);
        assertThat(tickets).isEqualTo(indices(ITEMS));
        assertThat(ints[2]).isEqualTo(111);
    }

    @Test
    void deviceArraysAndRowsTakeUpdatesToo() {
        int[][] histogram = new int[2][4];
        try (IntArray ints = backend.runtime().ints(2);
                LongArray longs = backend.runtime().longs(2);
                FloatArray floats = backend.runtime().floats(2)) {
            backend.forEach(ITEMS, i -> {
                Atomics.add(histogram[i % 2], i % 4, 1);
                Atomics.add(ints, 0, 2);
                Atomics.max(ints, 1, i);
                Atomics.add(longs, 0, 1L << 32);
                Atomics.compareAndExchange(longs, 1, 0, -7);
                Atomics.add(floats, 0, 0.5f);
                Atomics.min(floats, 1, -i);
            });
            assertThat(ints.download()).containsExactly(2 * ITEMS, ITEMS - 1);
            assertThat(longs.download()).containsExactly((long) ITEMS << 32, -7);
            assertThat(floats.download()).containsExactly(ITEMS / 2f, 1 - ITEMS);
        }
        assertThat(histogram).isDeepEqualTo(new int[][] {{ITEMS / 4, 0, ITEMS / 4, 0}, {0, ITEMS / 4, 0, ITEMS / 4}});
    }

    @Test
    void localMemoryTakesUpdatesFromItsGroup() {
        long[] totals = new long[4];
        backend.forEach(512, i -> {
            int[] ints = LocalMemory.ints(4);
            long[] longs = LocalMemory.longs(4);
            float[] floats = LocalMemory.floats(4);
            Atomics.add(ints, i % 4, 1);
            Atomics.add(longs, i % 4, 1L << 32);
            Atomics.add(floats, i % 4, 1000);
            barrier();
            for (int bin = localId(0); bin < 4; bin += localSize(0)) {
                Atomics.add(totals, bin, ints[bin] + longs[bin] + (long) floats[bin]);
            }
        });
        assertThat(totals).containsOnly(128 * ((1L << 32) + 1001));
    }

    @Test
    void aBadIndexIsJavasException() {
        int[] bins = new int[4];
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> backend.forEach(5, i -> Atomics.compareAndExchange(bins, i, 0, 1)))
                .withMessageContainingAll("Index 4 out of bounds for length 4 at AtomicsTest.java:", "item 4");
    }
}
