package io.dotcompute.language;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.launch.ExecutionConfiguration.create2D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.MatrixTile;
import io.dotcompute.kernel.MatrixTile.Format;
import io.dotcompute.kernel.ShortArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource
record MatrixTileTest(Runtimes runtimes) {
    private static final int SIDE = MatrixTile.ROWS;
    private static final int TERMS = 64;

    /** The example of the Javadoc. */
    @Kernel
    static void floats(Format format, ShortArray a, ShortArray b, float[] c, int k) {
        float[] sums = new float[MatrixTile.SUMS];
        for (int k0 = 0; k0 < k; k0 += 16) {
            int from = k0;
            MatrixTile rows = MatrixTile.of(format, (row, term) -> a.get((long) row * k + from + term));
            MatrixTile columns = MatrixTile.of(format, (column, term) -> b.get((from + term) * 16L + column));
            rows.multiplyAdd(columns, sums, 0);
        }
        for (int i = 0; i < MatrixTile.SUMS; i++) {
            c[MatrixTile.row(i) * 16 + MatrixTile.column(i)] = sums[i];
        }
    }

    /** Each of two sub-groups multiplies its own half of the terms. */
    @Kernel
    static void bytes(byte[] a, byte[] b, int[] c) {
        int from = WorkItem.localId(1) / 4 * 32;
        int[] sums = new int[MatrixTile.SUMS];
        MatrixTile.of(Format.BYTE, (row, term) -> a[row * TERMS + from + term])
                .multiplyAdd(MatrixTile.of(Format.BYTE, (column, term) -> b[(from + term) * SIDE + column]), sums, 0);
        for (int i = 0; i < MatrixTile.SUMS; i++) {
            c[MatrixTile.row(i) * SIDE + MatrixTile.column(i)] += sums[i];
        }
    }

    private void run(String name, ExecutionConfiguration configuration, Object... arguments) {
        new Kernels(runtimes, getClass()).run(name, configuration, arguments);
    }

    private static int[] product(int[] a, int[] b) {
        return Kernels.ints(
                SIDE * SIDE,
                at -> IntStream.range(0, TERMS)
                        .map(term -> a[at / SIDE * TERMS + term] * b[term * SIDE + at % SIDE])
                        .sum());
    }

    private static int[] random(int seed) {
        return new Random(seed).ints(SIDE * TERMS, -128, 128).toArray();
    }

    private static ShortArray upload(DeviceScope scope, Format format, int[] values) {
        float[] floats = floatsOf(values);
        return (format == Format.HALF ? scope.uploadHalves(floats) : scope.uploadBFloat16s(floats)).bits();
    }

    private static float[] floatsOf(int[] values) {
        float[] floats = new float[values.length];
        IntStream.range(0, values.length).forEach(i -> floats[i] = values[i]);
        return floats;
    }

    private static byte[] bytesOf(int[] values) {
        byte[] bytes = new byte[values.length];
        IntStream.range(0, values.length).forEach(i -> bytes[i] = (byte) values[i]);
        return bytes;
    }

    @ParameterizedTest
    @EnumSource(names = {"HALF", "BFLOAT16"})
    void smallFloatsAreSummedInFloat(Format format) {
        float[] c = new float[SIDE * SIDE];
        runtimes.shared()
                .inScope(scope -> run(
                        "floats",
                        create1D(32, 32),
                        format,
                        upload(scope, format, random(1)),
                        upload(scope, format, random(2)),
                        c,
                        TERMS));
        assertThat(c).containsExactly(floatsOf(product(random(1), random(2))));
    }

    @Test
    void bytesAreSummedInIntByEachSubGroupOfAGroup() {
        int[] c = new int[SIDE * SIDE];
        run("bytes", create2D(8, 8, 8, 8), bytesOf(random(1)), bytesOf(random(2)), c);
        assertThat(c).containsExactly(product(random(1), random(2)));
    }

    @Test
    void aLaneThatFaultsDoesNotHangTheOthers() {
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> run(
                        "bytes",
                        create2D(8, 8, 8, 8),
                        new byte[SIDE * TERMS - 1],
                        new byte[SIDE * TERMS],
                        new int[SIDE * SIDE]))
                .withMessageContaining("MatrixTileTest.java");
    }

    @Test
    void theSumsMustSuitTheFormat() {
        try (ShortArray zeros = runtimes.shared().shorts(4 * SIDE * TERMS)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() ->
                            run("floats", create1D(32, 32), Format.BYTE, zeros, zeros, new float[SIDE * SIDE], 16))
                    .withMessageContaining("Float sums need");
        }
    }

    @Test
    void aGroupMustHoldWholeSubGroups() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run("bytes", create2D(8, 2, 8, 2), new byte[1], new byte[1], new int[1]))
                .withMessageContaining(
                        "uses MatrixTile, so a work-group must hold a multiple of 32 items, and at most 256");
    }
}
