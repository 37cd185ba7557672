package io.dotcompute.launch;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.rig.Rig;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Plain Java writes the elements that a kernel does not, between the kernel's upload and its download. */
class WriteBackTest {
    private static final Rig RIG = new Rig();
    private static final ComputeRuntime WHOLE =
            RIG.own(ComputeRuntime.builder().context(RIG.context).build());
    private static final ComputeRuntime CHUNKED = RIG.own(ComputeRuntime.builder()
            .context(RIG.context)
            .maxMemoryBytes(1 << 20)
            .build());

    enum Path {
        PACKED(1000),
        STREAMED(300_000),
        CHUNKS(300_000),
        SMALL_SCOPE(1000),
        LARGE_SCOPE(300_000);

        final int length;

        Path(int length) {
            this.length = length;
        }

        /** The other writer runs just before the first kernel is enqueued. */
        void run(Consumer<KernelLauncher> launches, Runnable otherWriter) {
            long before = RIG.driver.calls("launch");
            RIG.driver.failWhen(call -> {
                if (call.equals("launch") && RIG.driver.calls("launch") == before + 1) {
                    otherWriter.run();
                }
                return null;
            });
            switch (this) {
                case PACKED, STREAMED -> launches.accept(WHOLE);
                case CHUNKS -> launches.accept(CHUNKED);
                case SMALL_SCOPE, LARGE_SCOPE -> WHOLE.inScope(launches::accept);
            }
            assertThat(RIG.driver.calls("launch") - before > 1).isEqualTo(this == CHUNKS);
        }
    }

    record Point(int x, long y) {}

    @AfterEach
    void heal() {
        RIG.driver.heal();
    }

    @AfterAll
    static void close() throws Exception {
        RIG.close();
    }

    private static void assertEach(Object array, IntFunction<Object> expected) {
        assertThat(IntStream.range(0, Array.getLength(array))
                        .filter(i -> !Objects.equals(Array.get(array, i), expected.apply(i)))
                        .findFirst())
                .as("the first wrong element of " + array.getClass().getSimpleName())
                .isEmpty();
    }

    private static void add(KernelLauncher launcher, int[] y, int from, int step, int count, int value) {
        launcher.forEach(count, i -> y[from + step * i] += value);
    }

    @ParameterizedTest
    @CsvSource({
        "PACKED, 1",
        "PACKED, 2",
        "STREAMED, 1",
        "STREAMED, 2",
        "CHUNKS, 1",
        "CHUNKS, 2",
        "SMALL_SCOPE, 1",
        "SMALL_SCOPE, 2",
        "LARGE_SCOPE, 1",
        "LARGE_SCOPE, 2"
    })
    void everyPrimitiveTypeKeepsOthersElements(Path path, int step) {
        int n = path.length;
        int from = step == 1 ? n / 4 + 1 : 1;
        IntPredicate own = i -> i >= from && (i - from) % step == 0 && (i - from) / step < n / 2;
        boolean[] z = new boolean[n];
        byte[] b = new byte[n];
        char[] c = new char[n];
        short[] s = new short[n];
        int[] w = new int[n];
        long[] l = new long[n];
        float[] f = new float[n];
        double[] d = new double[n];
        List<Object> arrays = List.of(z, b, c, s, w, l, f, d);
        List<Object> kernels = List.of(true, (byte) 1, (char) 1, (short) 1, 1, 1L << 40, -0f, -0d);
        List<Object> others = List.of(true, (byte) 2, (char) 2, (short) 2, 2, 2L, 2f, 2d);

        path.run(
                launcher -> launcher.forEach(n / 2, i -> {
                    int at = from + step * i;
                    z[at] = true;
                    b[at] = 1;
                    c[at] = 1;
                    s[at] = 1;
                    w[at] = 1;
                    l[at] = 1L << 40;
                    f[at] = -0f;
                    d[at] = -0d;
                }),
                () -> IntStream.range(0, n).filter(own.negate()).forEach(i -> {
                    for (int type = 0; type < arrays.size(); type++) {
                        Array.set(arrays.get(type), i, others.get(type));
                    }
                }));

        IntStream.range(0, arrays.size())
                .forEach(type -> assertEach(arrays.get(type), i -> (own.test(i) ? kernels : others).get(type)));
    }

    @ParameterizedTest
    @EnumSource
    void aStoreThatDependsOnDataKeepsOthersElements(Path path) {
        int[] keys = IntStream.range(0, path.length).map(i -> i * i % 7).toArray();
        float[] y = new float[path.length];
        Arrays.fill(y, 0, y.length / 2, Float.NaN);

        path.run(
                launcher -> launcher.forEach(y.length, i -> {
                    if (keys[i] == 2) {
                        y[i] = 0;
                    }
                }),
                () -> IntStream.range(0, y.length).filter(i -> keys[i] != 2).forEach(i -> y[i] = 5));

        assertEach(y, i -> keys[i] == 2 ? 0f : 5f);
    }

    @ParameterizedTest
    @EnumSource
    void rowsAndColumnsOfAMatrixKeepTheirOwners(Path path) {
        int[][] columns = new int[path.length / 3][3];
        int[][] rows = new int[3][columns.length];

        path.run(
                launcher -> launcher.forEach(columns.length, i -> {
                    columns[i][1] = i + 1;
                    rows[1][i] = i + 1;
                }),
                () -> {
                    Arrays.fill(rows[0], -1);
                    Arrays.fill(rows[2], -1);
                    Arrays.stream(columns).forEach(row -> row[0] = row[2] = -1);
                });

        for (int k = 0; k < 3; k++) {
            int index = k;
            assertEach(rows[k], i -> index == 1 ? i + 1 : -1);
            assertEach(Arrays.stream(columns).mapToInt(row -> row[index]).toArray(), i -> index == 1 ? i + 1 : -1);
        }
    }

    @ParameterizedTest
    @EnumSource
    void recordsKeepOthersElementsAlsoWhereTheyWereNull(Path path) {
        Point[] points = new Point[path.length];
        Arrays.fill(points, 0, points.length / 2, new Point(0, 0));
        Point other = new Point(-1, -1);

        path.run(
                launcher ->
                        launcher.forEach(points.length / 2, i -> points[2 * i] = i % 2 == 0 ? null : new Point(i, 3)),
                () -> IntStream.range(0, points.length / 2).forEach(i -> points[2 * i + 1] = other));

        assertEach(points, i -> i % 2 == 1 ? other : i % 4 == 0 ? null : new Point(i / 2, 3));
    }

    @ParameterizedTest
    @CsvSource({"1000", "400000"})
    void aScopeKeepsOthersElementsThatChangeBetweenItsLaunches(int n) {
        int[] y = new int[n];

        WHOLE.inScope(scope -> {
            add(scope, y, 0, 1, n / 4, 1);
            Arrays.fill(y, n / 4, n / 2, 9);
            add(scope, y, n / 2, 1, n / 2, 2);
            scope.read(y);
            assertEach(y, i -> i < n / 4 ? 1 : i < n / 2 ? 9 : 2);
            Arrays.fill(y, 0, n / 2, 8);
            add(scope, y, n / 2, 2, n / 4, -2);
        });

        assertEach(y, i -> i < n / 2 ? 8 : 2 * (i % 2));
    }

    @Test
    void aScopeFetchesOnlyTheRangeThatItsLaunchesFill() {
        int[] y = new int[1000];
        long before = WHOLE.transferStatistics().downloadedBytes();

        WHOLE.inScope(scope -> {
            add(scope, y, 100, 1, 200, 1);
            add(scope, y, 300, 1, 100, 1);
        });

        assertThat(WHOLE.transferStatistics().downloadedBytes() - before).isEqualTo(4 * 300);
        assertEach(y, i -> i >= 100 && i < 400 ? 1 : 0);
    }
}
