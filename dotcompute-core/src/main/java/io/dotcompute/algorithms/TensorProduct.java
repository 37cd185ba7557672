package io.dotcompute.algorithms;

import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.Int4;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.MatrixTile;
import io.dotcompute.kernel.MatrixTile.Format;
import io.dotcompute.kernel.SubGroup;
import io.dotcompute.kernel.WorkItem;
import java.util.function.IntConsumer;

/**
 * One tile of a product on tensor cores, from {@link PackedOperand}s. It passes through local memory as in
 * {@link TiledProduct}, two matrix tiles deep. There each lane's words lie together, in the order of the registers that the
 * instruction wants, so no read conflicts with another and none needs rearranging.
 */
final class TensorProduct {
    private static final int TILE_WORDS = 4 * SubGroup.SIZE;
    /** The words of each line that one step covers. */
    private static final int DEPTH = 16;

    /** An operand's way into local memory, in strips of {@link MatrixTile#ROWS} lines. The sub-groups take the strips in turn. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Stage(
            TiledProduct.Side<Integer> side,
            boolean isLeft,
            int strips,
            int items,
            int[] shared,
            KernelArray<Integer> fetched) {
        static Stage of(TiledProduct.Side<Integer> side, boolean isLeft, int strips, int items) {
            int words = 2 * strips * TILE_WORDS;
            return new Stage(
                    side, isLeft, strips, items, LocalMemory.ints(2 * words), NumberType.INT.registers(words / items));
        }

        private int turns() {
            return strips * SubGroup.SIZE / items;
        }

        private int strip(int turn) {
            return (turn * items + Group.item(items)) / SubGroup.SIZE;
        }

        private int lane() {
            return Group.item(items) & (SubGroup.SIZE - 1);
        }

        /** The constants come last, so that they become offsets in the instructions. */
        private int place(int half, int firstStrip, int strip, int tile) {
            return (half * strips + firstStrip) * 2 * TILE_WORDS + 4 * lane() + (2 * strip + tile) * TILE_WORDS;
        }

        /** The order of the terms is free, so a lane reads four words at once and gives two to each tile. */
        void fetch(int from) {
            for (int turn = 0; turn < turns(); turn++) {
                int line = side.firstLine() + strip(turn) * MatrixTile.ROWS + lane() / 4 * 2;
                fetched.setQuad(8 * turn, side.matrix().quadOfNearestRow(line, from + 4 * (lane() & 3)));
                fetched.setQuad(8 * turn + 4, side.matrix().quadOfNearestRow(line + 1, from + 4 * (lane() & 3)));
            }
        }

        void stash(int half) {
            for (int turn = 0; turn < turns(); turn++) {
                for (int tile = 0; tile < 2; tile++) {
                    int at = 8 * turn + 2 * tile;
                    reorder(new Int4(fetched.get(at), fetched.get(at + 1), fetched.get(at + 4), fetched.get(at + 5)))
                            .store(shared, place(half, strip(0), turn * items / SubGroup.SIZE, tile));
                }
            }
        }

        Int4 words(int half, int firstStrip, int strip, int tile) {
            return reorder(Int4.load(shared, place(half, firstStrip, strip, tile)));
        }

        /** Its own inverse. */
        private Int4 reorder(Int4 words) {
            return isLeft ? new Int4(words.x(), words.z(), words.y(), words.w()) : words;
        }
    }

    private record Sums<T>(KernelArray<T> values, int rows, int columns, int top, int side) implements TileSums<T> {
        @Override
        public int row(int own) {
            return top + own / 2 * MatrixTile.ROWS + own % 2;
        }

        @Override
        public int column(int own) {
            return side + own / 4 * MatrixTile.ROWS;
        }

        @Override
        public Quad<T> quad(int ownRow, int ownColumn) {
            return values.quad(ownRow / 2 * 2 * columns + 2 * ownColumn + ownRow % 2 * 4);
        }
    }

    private TensorProduct() {}

    static <T extends Number> TileSums<T> multiply(
            NumberType<T> type,
            EnumConstant<Format> format,
            Sizes.TensorTile sizes,
            TiledProduct.Side<Integer> a,
            TiledProduct.Side<Integer> b) {
        int down = Constant.of(sizes.down());
        int across = Constant.of(sizes.across());
        int rows = Constant.of(sizes.rows());
        int columns = Constant.of(sizes.columns());
        int items = down * across * SubGroup.SIZE;
        int item = Group.item(items);
        int firstRow = item / SubGroup.SIZE / across * rows;
        int firstColumn = (item / SubGroup.SIZE & (across - 1)) * columns;
        Format terms =
                format.is(Format.HALF) ? Format.HALF : format.is(Format.BFLOAT16) ? Format.BFLOAT16 : Format.BYTE;

        Stage left = Stage.of(a, true, down * rows, items);
        Stage right = Stage.of(b, false, across * columns, items);
        int[] ownRight = new int[4 * columns];
        KernelArray<T> sums = type.registers(rows * columns * MatrixTile.SUMS);
        IntConsumer fetch = from -> {
            left.fetch(from);
            right.fetch(from);
        };
        IntConsumer stash = half -> {
            left.stash(half);
            right.stash(half);
        };

        fetch.accept(0);
        stash.accept(0);
        fetch.accept(DEPTH);
        for (int from = 0; from < a.operand().terms(); from += DEPTH) {
            int half = (from / DEPTH) & 1;
            WorkItem.barrier();
            // A step is shorter than the wait for global memory, so the next fetch starts as soon as its registers are
            // free.
            stash.accept(1 - half);
            fetch.accept(from + 2 * DEPTH);
            IntConsumer multiply = tile -> {
                for (int column = 0; column < columns; column++) {
                    right.words(half, firstColumn, column, tile).store(ownRight, 4 * column);
                }
                for (int row = 0; row < rows; row++) {
                    MatrixTile ownLeft = MatrixTile.ofWords(terms, left.words(half, firstRow, row, tile));
                    for (int column = 0; column < columns; column++) {
                        sums.addProduct(
                                ownLeft,
                                MatrixTile.ofWords(terms, Int4.load(ownRight, 4 * column)),
                                (row * columns + column) * MatrixTile.SUMS);
                    }
                }
            };
            multiply.accept(0);
            multiply.accept(1);
        }
        return new Sums<>(
                sums,
                2 * rows,
                4 * columns,
                a.firstLine() + firstRow * MatrixTile.ROWS + (item & (SubGroup.SIZE - 1)) / 4 * 2,
                b.firstLine() + firstColumn * MatrixTile.ROWS + (item & 3) * 4);
    }
}
