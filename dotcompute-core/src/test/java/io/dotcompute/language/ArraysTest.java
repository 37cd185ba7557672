package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.Runtimes.ramp;
import static io.dotcompute.language.Edges.double1;
import static io.dotcompute.language.Edges.float1;
import static io.dotcompute.language.Edges.int1;
import static io.dotcompute.language.Edges.long1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.CharArray;
import io.dotcompute.kernel.DoubleArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.ShortArray;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Java arrays, nested arrays and device arrays as arguments. */
@ParameterizedClass
@EnumSource
record ArraysTest(Backend backend) {
    @Test
    void arraysOfEveryPrimitiveAreReadAndWritten() {
        int n = Edges.COUNT;
        backend.check(
                n,
                () -> new Object[] {
                    new boolean[n],
                    new byte[n],
                    new char[n],
                    new short[n],
                    indices(n),
                    new long[n],
                    ramp(n),
                    new double[n]
                },
                arrays -> {
                    boolean[] z = (boolean[]) arrays[0];
                    byte[] b = (byte[]) arrays[1];
                    char[] c = (char[]) arrays[2];
                    short[] s = (short[]) arrays[3];
                    int[] ints = (int[]) arrays[4];
                    long[] l = (long[]) arrays[5];
                    float[] f = (float[]) arrays[6];
                    double[] d = (double[]) arrays[7];
                    return i -> {
                        z[i] |= int1(i) < 0;
                        b[i] = (byte) int1(i);
                        c[i] = (char) int1(i);
                        s[i] = (short) int1(i);
                        ints[i] += b[i] + c[i] + s[i] + Math.max(b[i], c[i]) + (b[i] >>> 3) + z.length;
                        l[i] = long1(i) + ints[i];
                        f[i] *= z[i] ? float1(i) : b[i];
                        d[i] = double1(i) * f[i];
                    };
                });
    }

    @Test
    void deviceArraysOfEveryTypeTakeLongIndices() {
        ComputeRuntime compute = backend.runtime();
        try (ByteArray b = compute.upload(new byte[] {-1, 2, -128});
                CharArray c = compute.upload(new char[] {65_535, 1, 2});
                ShortArray s = compute.upload(new short[] {-5, 6, 7});
                IntArray n = compute.ints(3);
                LongArray l = compute.longs(3);
                FloatArray f = compute.upload(new float[] {1, 2, 3});
                DoubleArray d = compute.doubles(3)) {
            backend.forEach(3, i -> {
                long at = d.length() - 1 - i;
                n.set(at, b.get(at) + c.get(at) + s.get(at));
                l.set(at, (long) n.get(at) << 32);
                d.set(at, f.get(at) / 2);
                f.set(at, -f.get(at));
                b.set(at, (byte) (b.get(at) - 1));
                c.set(at, (char) (c.get(at) + 1));
                s.set(at, (short) (s.get(at) * 10_000));
            });
            assertThat(n.download()).containsExactly(65_529, 9, -119);
            assertThat(l.download()).containsExactly(65_529L << 32, 9L << 32, -119L << 32);
            assertThat(d.download()).containsExactly(0.5, 1, 1.5);
            assertThat(f.download()).containsExactly(-1, -2, -3);
            assertThat(b.download()).containsExactly(-2, 1, 127);
            assertThat(c.download()).containsExactly((char) 0, (char) 2, (char) 3);
            assertThat(s.download()).containsExactly((short) -50_000, (short) 60_000, (short) 70_000);
        }
    }

    @Test
    void loadsStayAheadOfLaterStoresToTheSameArray() {
        int[] order = IntStream.range(0, 50).map(i -> i % 4).toArray();
        backend.check(50, () -> indices(200), a -> i -> {
            int base = i * 4;
            int first = a[base];
            int chosen = a[base + order[i]];
            a[base] = a[base + 1];
            a[base + 1] = first;
            a[base + 2] = a[base + 3] + (a[base + 3] = -chosen) + a[base + 3];
            int before = a[base + order[i]];
            for (int k = 0; k < 4; k++) {
                a[base + k] += before + a[base];
            }
        });
    }

    @Test
    void oneArrayUnderTwoNamesIsOneArray() {
        for (boolean same : new boolean[] {false, true}) {
            backend.check(100, () -> new int[][] {indices(100), indices(100)}, arrays -> {
                int[] a = arrays[0];
                int[] b = arrays[same ? 0 : 1];
                return i -> {
                    int before = b[i];
                    a[i] = before + 5;
                    a[i] += b[i] * before;
                };
            });
        }
    }

    @Test
    void anItemMayChooseBetweenArraysAndLeaveElementsAlone() {
        backend.check(40, () -> new float[][] {ramp(45), ramp(90)}, arrays -> {
            float[] small = arrays[0];
            float[] large = arrays[1];
            return i -> {
                float[] chosen = i % 3 == 0 ? small : large;
                chosen[i] = -chosen.length;
            };
        });
    }

    @Test
    void rectangularArraysWorkByElementAndByRow() {
        float[][] left = {{1, 2, 3}, {4, 5, 6}};
        float[][] right = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};
        float[][] product = new float[2][4];
        backend.forEach(4, 2, (x, y) -> {
            float[] row = left[y];
            for (int k = 0; k < row.length; k++) {
                product[y][x] += row[k] * right[k][x];
            }
        });
        assertThat(product).isDeepEqualTo(new float[][] {{38, 44, 50, 56}, {83, 98, 113, 128}});
    }

    @Test
    void threeDimensionsRunExactlyTheItemsAskedFor() {
        short[][][] volume = new short[4][11][19];
        backend.forEach(18, 10, 3, (x, y, z) -> volume[z][y][x] += (short) (x + 100 * y + 1000 * z + volume[z].length));
        short[][][] expected = new short[4][11][19];
        for (int i = 0; i < 18 * 10 * 3; i++) {
            expected[i / 180][i / 18 % 10][i % 18] = (short) (i % 18 + 100 * (i / 18 % 10) + 1000 * (i / 180) + 11);
        }
        assertThat(volume).isDeepEqualTo(expected);
    }

    @Test
    void emptyArraysHaveALengthAndNoElements() {
        for (double[][] rows : List.of(new double[0][0], new double[3][0], new double[][] {{1, 2}, {3, 4}})) {
            backend.checkDoubles(2, i -> {
                double sum = rows.length;
                for (double[] row : rows) {
                    for (double value : row) {
                        sum += value;
                    }
                }
                return new double[] {sum};
            });
        }
    }

    @Test
    void nullAndSharedRowsAreNamed() {
        int[] shared = new int[2];
        Function<int[][], Throwable> writing = rows -> catchThrowable(() -> backend.forEach(2, i -> rows[i][0] = i));
        assertThat(writing.apply(new int[][] {{1, 2}, null})).isInstanceOf(NullPointerException.class);
        assertThat(writing.apply(new int[][] {shared, shared}))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("twice in one");
    }
}
