package io.dotcompute.kernel;

import io.dotcompute.kernel.internal.TensorCore;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/**
 * Sixteen rows of a matrix, spread over the lanes of a {@link SubGroup}, for multiplying on tensor cores. A row has 16 terms
 * of half or bfloat16, or 32 bytes. NVIDIA GPUs from compute capability 8.0 on multiply two tiles in hardware; other devices
 * and the JVM emulate that, slowly.
 *
 * <pre>{@code
 * // One sub-group multiplies a (16 by k) and b (k by 16), which are the bits() of two HalfArrays.
 * float[] sums = new float[MatrixTile.SUMS];
 * for (int k0 = 0; k0 < k; k0 += 16) {
 *     int from = k0;
 *     MatrixTile rows = MatrixTile.of(Format.HALF, (row, term) -> a.get(row * k + from + term));
 *     MatrixTile columns = MatrixTile.of(Format.HALF, (column, term) -> b.get((from + term) * 16 + column));
 *     rows.multiplyAdd(columns, sums, 0);
 * }
 * for (int i = 0; i < MatrixTile.SUMS; i++) {
 *     c[MatrixTile.row(i) * 16 + MatrixTile.column(i)] = sums[i];
 * }
 * }</pre>
 *
 * <p>As with a barrier, every item of the work-group must reach each {@code multiplyAdd}. A work-group must hold a multiple
 * of 32 items, and at most 256. Integer sums are exact, and wrap. Devices round a float sum differently, and do not keep
 * the sign of a zero.
 */
public final class MatrixTile {
    /** The rows of a tile, and so the rows and the columns of a product. */
    public static final int ROWS = 16;

    /** How many of a product's sums each lane holds. */
    public static final int SUMS = 8;

    /** The type of a tile's terms. */
    public enum Format {
        HALF,
        BFLOAT16,
        /** Signed. */
        BYTE
    }

    private final Format format;
    private final Int4 words;

    private MatrixTile(Format format, Int4 words) {
        this.format = format;
        this.words = words;
    }

    /** A tile from a function that gives the raw bits of a term, by its row and its place in the row. Each lane asks for its own share. */
    public static MatrixTile of(Format format, IntBinaryOperator bits) {
        int row = row(0);
        int word = lane() % 4 * 2;
        return ofWords(
                format,
                new Int4(
                        pack(format, bits, row, word),
                        pack(format, bits, row, word + 1),
                        pack(format, bits, row + 1, word),
                        pack(format, bits, row + 1, word + 1)));
    }

    /**
     * The fast way, from terms that are packed in ints, the first in the lowest bits. Lane n gives ints {@code n % 4 * 2} and
     * the next of row {@code n / 4 * 2} as x and y, and the same two of the next row as z and w.
     */
    public static MatrixTile ofWords(Format format, Int4 words) {
        return new MatrixTile(format, words);
    }

    /** The row of the product in which one of this lane's sums lies. The first four share a row, as do the others. */
    public static int row(int sum) {
        return lane() / 4 * 2 + sum / 4;
    }

    /** The column of the product in which one of this lane's sums lies. Each four are neighbours. */
    public static int column(int sum) {
        return lane() % 4 * 4 + sum % 4;
    }

    /**
     * Adds the dot product of each row of this tile with each row of another to this lane's {@link #SUMS} sums, which start
     * at {@code from}.
     *
     * @throws IllegalArgumentException unless both tiles are of halves, or both of bfloat16s
     */
    public void multiplyAdd(MatrixTile columns, float[] sums, int from) {
        if (format == Format.BYTE || columns.format != format) {
            throw new IllegalArgumentException("Float sums need two tiles of HALF or two of BFLOAT16");
        }
        multiplyAdd(
                columns,
                sum -> Float.floatToRawIntBits(sums[from + sum]),
                (sum, bits) -> sums[from + sum] = Float.intBitsToFloat(bits));
    }

    /** As {@link #multiplyAdd(MatrixTile, float[], int)}, for two tiles of bytes. */
    public void multiplyAdd(MatrixTile columns, int[] sums, int from) {
        if (format != Format.BYTE || columns.format != format) {
            throw new IllegalArgumentException("Int sums need two tiles of BYTE");
        }
        multiplyAdd(columns, sum -> sums[from + sum], (sum, bits) -> sums[from + sum] = bits);
    }

    private interface SumWriter {
        void set(int sum, int bits);
    }

    /** The instruction makes eight columns: first the even ones, then the odd ones. */
    private void multiplyAdd(MatrixTile columns, IntUnaryOperator read, SumWriter write) {
        addColumns(columns.words.x(), columns.words.y(), 0, read, write);
        addColumns(columns.words.z(), columns.words.w(), 1, read, write);
    }

    private void addColumns(int b0, int b1, int first, IntUnaryOperator read, SumWriter write) {
        int kind = format == Format.HALF
                ? TensorCore.HALF
                : format == Format.BFLOAT16 ? TensorCore.BFLOAT16 : TensorCore.BYTE;
        Int4 sums = TensorCore.multiplyAdd(
                kind,
                words.x(),
                words.z(),
                words.y(),
                words.w(),
                b0,
                b1,
                read.applyAsInt(first),
                read.applyAsInt(first + 2),
                read.applyAsInt(first + 4),
                read.applyAsInt(first + 6));
        write.set(first, sums.x());
        write.set(first + 2, sums.y());
        write.set(first + 4, sums.z());
        write.set(first + 6, sums.w());
    }

    private static int pack(Format format, IntBinaryOperator bits, int row, int word) {
        if (format != Format.BYTE) {
            return (bits.applyAsInt(row, 2 * word) & 0xffff) | (bits.applyAsInt(row, 2 * word + 1) << 16);
        }
        int packed = 0;
        for (int part = 0; part < Integer.BYTES; part++) {
            packed |= (bits.applyAsInt(row, 4 * word + part) & 0xff) << (Byte.SIZE * part);
        }
        return packed;
    }

    private static int lane() {
        int inPlanes = WorkItem.localId(2) * WorkItem.localSize(1) + WorkItem.localId(1);
        return (inPlanes * WorkItem.localSize(0) + WorkItem.localId(0)) & (SubGroup.SIZE - 1);
    }
}
