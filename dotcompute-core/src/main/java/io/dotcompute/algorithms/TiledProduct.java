package io.dotcompute.algorithms;

import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.SubGroup;
import io.dotcompute.kernel.WorkItem;
import java.util.function.IntConsumer;

/**
 * One tile of a product on a GPU's ordinary units. While the group multiplies one pair of tiles from local memory, it fetches
 * the next pair into registers, and then puts them in the other half of that memory: one barrier for each pair.
 */
final class TiledProduct {
    /** Spreads the columns of a transposed tile over the banks of local memory. */
    private static final int PADDING = 4;

    /** Gives a sum with one more term. */
    interface Step<T> {
        T apply(T left, T right, T sum);
    }

    /** @param firstLine where the group's tile starts */
    record Side<T extends Number>(Operand operand, Matrix<T> matrix, int firstLine) {}

    /** An operand's way into local memory. There it lies by term, so that four lines are read at a time. */
    private record Stage<T extends Number>(
            Side<T> side, int lines, int depth, int items, int stride, KernelArray<T> shared, KernelArray<T> fetched) {
        static <T extends Number> Stage<T> of(Side<T> side, int lines, int depth, int items) {
            NumberType<T> type = side.matrix.type();
            int stride = lines + (side.operand.hasAdjacentTerms() ? PADDING : 0);
            return new Stage<>(
                    side,
                    lines,
                    depth,
                    items,
                    stride,
                    type.local(2 * depth * stride),
                    type.registers(lines * depth / items));
        }

        void fetch(int from) {
            for (int slot = 0; slot < lines * depth / items; slot += 4) {
                int at = slot * items + 4 * Group.item(items);
                fetched.setQuad(
                        slot,
                        side.operand.hasAdjacentTerms()
                                ? side.matrix.quad(side.firstLine + at / depth, from + at % depth)
                                : side.matrix.quad(from + at / lines, side.firstLine + at % lines));
            }
        }

        void stash(int half) {
            for (int slot = 0; slot < lines * depth / items; slot += 4) {
                int quad = slot / 4 * items + Group.item(items);
                if (side.operand.hasAdjacentTerms()) {
                    int first = (half * depth + quad % (depth / 4) * 4) * stride + quad / (depth / 4);
                    fetched.quad(slot).forEach((value, part) -> shared.set(first + part * stride, value));
                } else {
                    shared.setQuad(half * depth * lines + 4 * quad, fetched.quad(slot));
                }
            }
        }

        Quad<T> quad(int half, int term, int line) {
            return shared.quad((half * depth + term) * stride + line);
        }
    }

    private record Sums<T>(KernelArray<T> values, int rows, int columns, int top, int side, int down, int across)
            implements TileSums<T> {
        @Override
        public int row(int own) {
            return top + (own & -4) * down + (own & 3);
        }

        @Override
        public int column(int own) {
            return side + own * across;
        }

        @Override
        public Quad<T> quad(int ownRow, int ownColumn) {
            return values.quad(ownRow * columns + ownColumn);
        }
    }

    private TiledProduct() {}

    /** Each sum takes its terms in their order. */
    static <T extends Number> TileSums<T> multiply(Sizes.Tile tile, Side<T> a, Side<T> b, Step<T> step) {
        NumberType<T> type = a.matrix.type();
        int down = Constant.of(tile.down());
        int across = Constant.of(tile.across());
        int rows = Constant.of(tile.rows());
        int columns = Constant.of(tile.columns());
        int depth = Constant.of(tile.depth());
        int items = down * across;
        int item = Group.item(items);
        // A sub-group covers 8 by 4 items, paired so that NVIDIA GPUs serve its wide reads in half the usual time.
        boolean paired = across >= 8 && down >= 4;
        int patch = item / SubGroup.SIZE;
        int patchesAcross = Math.max(1, across / 8);
        int x = (paired ? patch % patchesAcross * 8 + ((item >> 1) & 7) : item) & (across - 1);
        int y = (paired ? patch / patchesAcross * 4 + ((item >> 3) & 2) + (item & 1) : item / across) & (down - 1);

        Stage<T> left = Stage.of(a, down * rows, depth, items);
        Stage<T> right = Stage.of(b, across * columns, depth, items);
        KernelArray<T> ownLeft = type.registers(2 * rows);
        KernelArray<T> ownRight = type.registers(2 * columns);
        KernelArray<T> sums = type.registers(rows * columns);
        IntConsumer fetch = from -> {
            left.fetch(from);
            right.fetch(from);
        };
        IntConsumer stash = half -> {
            left.stash(half);
            right.stash(half);
            WorkItem.barrier();
        };

        fetch.accept(0);
        stash.accept(0);
        for (int from = 0; from < a.operand.terms(); from += depth) {
            int half = (from / depth) & 1;
            fetch.accept(from + depth);
            for (int term = 0; term < depth; term++) {
                // Terms alternate between two sets of registers, so one can be read while the other is in use.
                int ofLeft = (term & 1) * rows;
                int ofRight = (term & 1) * columns;
                for (int row = 0; row < rows; row += 4) {
                    ownLeft.setQuad(ofLeft + row, left.quad(half, term, row * down + 4 * y));
                }
                for (int column = 0; column < columns; column += 4) {
                    ownRight.setQuad(ofRight + column, right.quad(half, term, column * across + 4 * x));
                }
                for (int row = 0; row < rows; row++) {
                    for (int column = 0; column < columns; column++) {
                        int at = row * columns + column;
                        sums.set(
                                at,
                                step.apply(ownLeft.get(ofLeft + row), ownRight.get(ofRight + column), sums.get(at)));
                    }
                }
            }
            stash.accept(1 - half);
        }
        return new Sums<>(sums, rows, columns, a.firstLine + 4 * y, b.firstLine + 4 * x, down, across);
    }
}
