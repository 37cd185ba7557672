package io.dotcompute.algorithms;

import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.SubGroup;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import java.util.function.IntConsumer;

/** A matrix product. Every result is a chain of fused multiply-adds in the order of its terms, whatever the tile. */
final class Matmul {
    private static final PrivateKernel IN_TILES =
            PrivateKernel.of(Matmul.class, "inTiles").overwriting("c");
    private static final PrivateKernel IN_STRIPS =
            PrivateKernel.of(Matmul.class, "inStrips").overwriting("c");

    /** Spreads the columns of the left tile over the banks of local memory. */
    private static final int PADDING = 4;

    /**
     * Pads the left matrix. Multiplied by the right one's padding of 0 it gives -0, the only term that leaves a sum of
     * -0 unchanged.
     */
    private static final float NO_TERM = -0f;

    /** @param wide 1 if {@code n} and {@code k} are multiples of 4 */
    record Layout(Sizes.Tile tile, int m, int n, int k, int wide, int tilesAcross) {}

    private Matmul() {}

    static void run(Job job, NumberType<?> type, Object a, Object b, Object c, int m, int n, int k) {
        Arguments.requireAtLeast("m", m, 0);
        Arguments.requireAtLeast("n", n, 0);
        Arguments.requireAtLeast("k", k, 0);
        Matvec.requireSides(m, n, k);
        Arguments.requireLength("a", a, (long) m * k, "m = " + m + " rows of k = " + k);
        Arguments.requireLength("b", b, (long) k * n, "k = " + k + " rows of n = " + n);
        Arguments.requireLength("c", c, (long) m * n, "m = " + m + " rows of n = " + n);
        Arguments.requireDisjoint("c", c, "a", a);
        Arguments.requireDisjoint("c", c, "b", b);
        if (m == 0 || n == 0) {
            return;
        }
        Sizes.Tile tile = job.tile(TuningTask.MATMUL);
        boolean narrow = 2L * m <= (long) tile.down() * tile.rows() || 2L * n <= (long) tile.across() * tile.columns();
        if (narrow
                || tiles(tile, m, n) < job.limits().computeUnits()
                || (type.bytes() > Float.BYTES && tile.items() > 1)) {
            tile = job.tile(TuningTask.SMALL_MATMUL);
        }
        Layout layout = new Layout(tile, m, n, k, n % 4 == 0 && k % 4 == 0 ? 1 : 0, (int) tiles(tile, 1, n));
        job.launch(tile.items() == 1 ? IN_STRIPS : IN_TILES, tile, tiles(tile, m, n), type, layout, a, b, c);
    }

    private static long tiles(Sizes.Tile tile, int m, int n) {
        return Job.divideUp(m, (long) tile.down() * tile.rows())
                * Job.divideUp(n, (long) tile.across() * tile.columns());
    }

    /**
     * For a GPU. While the group multiplies one pair of tiles from local memory, it fetches the next pair into registers,
     * and then puts them in the other half of that memory: one barrier for each pair.
     */
    static <T extends Number> void inTiles(
            NumberType<T> type, Layout layout, DeviceArray a, DeviceArray b, DeviceArray c) {
        int down = Constant.of(layout.tile.down());
        int across = Constant.of(layout.tile.across());
        int rows = Constant.of(layout.tile.rows());
        int columns = Constant.of(layout.tile.columns());
        int depth = Constant.of(layout.tile.depth());
        boolean wide = Constant.of(layout.wide) == 1;
        int items = down * across;
        int item = Group.item(items);
        int height = down * rows;
        int width = across * columns;
        int leftStride = height + PADDING;
        int leftQuads = height * depth / (4 * items);
        int rightQuads = width * depth / (4 * items);
        int top = WorkItem.groupId(0) / layout.tilesAcross * height;
        int side = WorkItem.groupId(0) % layout.tilesAcross * width;

        // A sub-group covers 8 by 4 items, paired so that NVIDIA GPUs serve its wide reads in half the usual time.
        boolean paired = across >= 8 && down >= 4;
        int patch = item / SubGroup.SIZE;
        int patchesAcross = Math.max(1, across / 8);
        int x = (paired ? patch % patchesAcross * 8 + ((item >> 1) & 7) : item) & (across - 1);
        int y = (paired ? patch / patchesAcross * 4 + ((item >> 3) & 2) + (item & 1) : item / across) & (down - 1);

        Matrix<T> leftMatrix = new Matrix<>(type, a, layout.m, layout.k, wide, type.of(NO_TERM));
        Matrix<T> rightMatrix = new Matrix<>(type, b, layout.k, layout.n, wide, type.zero());
        // The left tile is stored transposed, so that both are read four numbers at a time.
        KernelArray<T> left = type.local(2 * depth * leftStride);
        KernelArray<T> right = type.local(2 * depth * width);
        KernelArray<T> nextLeft = type.registers(4 * leftQuads);
        KernelArray<T> nextRight = type.registers(4 * rightQuads);
        KernelArray<T> ownLeft = type.registers(2 * rows);
        KernelArray<T> ownRight = type.registers(2 * columns);
        KernelArray<T> sums = type.registers(rows * columns);

        IntConsumer fetch = from -> {
            for (int quad = 0; quad < leftQuads; quad++) {
                int at = 4 * (quad * items + item);
                nextLeft.setQuad(4 * quad, leftMatrix.quad(top + at / depth, from + at % depth));
            }
            for (int quad = 0; quad < rightQuads; quad++) {
                int at = 4 * (quad * items + item);
                nextRight.setQuad(4 * quad, rightMatrix.quad(from + at / width, side + at % width));
            }
        };
        IntConsumer stash = half -> {
            for (int slot = 0; slot < 4 * leftQuads; slot++) {
                int quad = slot / 4 * items + item;
                int term = quad % (depth / 4) * 4 + slot % 4;
                left.set((half * depth + term) * leftStride + quad / (depth / 4), nextLeft.get(slot));
            }
            for (int quad = 0; quad < rightQuads; quad++) {
                right.setQuad(half * depth * width + 4 * (quad * items + item), nextRight.quad(4 * quad));
            }
            WorkItem.barrier();
        };

        fetch.accept(0);
        stash.accept(0);
        for (int from = 0; from < layout.k; from += depth) {
            int half = (from / depth) & 1;
            fetch.accept(from + depth);
            for (int term = 0; term < depth; term++) {
                // Terms alternate between two sets of registers, so one can be read while the other is in use.
                int ofLeft = (term & 1) * rows;
                int ofRight = (term & 1) * columns;
                for (int row = 0; row < rows; row += 4) {
                    ownLeft.setQuad(ofLeft + row, left.quad((half * depth + term) * leftStride + row * down + 4 * y));
                }
                for (int column = 0; column < columns; column += 4) {
                    ownRight.setQuad(
                            ofRight + column, right.quad((half * depth + term) * width + column * across + 4 * x));
                }
                for (int row = 0; row < rows; row++) {
                    for (int column = 0; column < columns; column++) {
                        int at = row * columns + column;
                        sums.set(
                                at,
                                type.multiplyAdd(
                                        ownLeft.get(ofLeft + row), ownRight.get(ofRight + column), sums.get(at)));
                    }
                }
            }
            stash.accept(1 - half);
        }

        Matrix<T> result = new Matrix<>(type, c, layout.m, layout.n, wide, type.zero());
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column += 4) {
                result.setQuad(
                        top + (row & -4) * down + 4 * y + (row & 3),
                        side + column * across + 4 * x,
                        sums.quad(row * columns + column));
            }
        }
    }

    /** For a group of one item. The innermost loop runs along a row, where a CPU can use its vector instructions. */
    static <T extends Number> void inStrips(
            NumberType<T> type, Layout layout, DeviceArray a, DeviceArray b, DeviceArray c) {
        int rows = Constant.of(layout.tile.rows());
        int columns = Constant.of(layout.tile.columns());
        int depth = Constant.of(layout.tile.depth());
        int top = WorkItem.groupId(0) / layout.tilesAcross * rows;
        int side = WorkItem.groupId(0) % layout.tilesAcross * columns;
        KernelArray<T> sums = type.local(rows * columns);
        KernelArray<T> right = type.local(depth * columns);
        KernelArray<T> left = type.registers(depth);
        int width = Math.min(columns, layout.n - side);
        int height = Math.min(rows, layout.m - top);
        for (int from = 0; from < layout.k; from += depth) {
            for (int term = 0; term < depth; term++) {
                for (int column = 0; column < width; column++) {
                    boolean inside = from + term < layout.k && side + column < layout.n;
                    right.set(
                            term * columns + column,
                            inside ? type.get(b, (long) (from + term) * layout.n + (side + column)) : type.zero());
                }
            }
            for (int row = 0; row < height; row++) {
                for (int term = 0; term < depth; term++) {
                    boolean inside = from + term < layout.k && top + row < layout.m;
                    left.set(
                            term,
                            inside ? type.get(a, (long) (top + row) * layout.k + (from + term)) : type.of(NO_TERM));
                }
                for (int column = 0; column < width; column++) {
                    T sum = sums.get(row * columns + column);
                    for (int term = 0; term < depth; term++) {
                        sum = type.multiplyAdd(left.get(term), right.get(term * columns + column), sum);
                    }
                    sums.set(row * columns + column, sum);
                }
            }
        }
        for (int row = 0; row < rows && top + row < layout.m; row++) {
            for (int column = 0; column < columns && side + column < layout.n; column++) {
                type.set(c, (long) (top + row) * layout.n + (side + column), sums.get(row * columns + column));
            }
        }
    }
}
