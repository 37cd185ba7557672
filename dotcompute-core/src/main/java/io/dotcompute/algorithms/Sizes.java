package io.dotcompute.algorithms;

import io.dotcompute.kernel.MatrixTile;
import io.dotcompute.kernel.SubGroup;

/** How one kernel divides its work. Every size is a power of two. */
sealed interface Sizes {
    int MAX_ITEMS = 256;

    /** The items in a work-group. A group of one item selects the kernels written for CPUs. */
    int items();

    /**
     * For a kernel that walks an array.
     *
     * @param perItem the elements that an item holds at a time
     * @param groupsPerUnit the most groups to start for each compute unit
     */
    record Walk(int items, int perItem, int groupsPerUnit) implements Sizes {
        public Walk {
            check("items", items, 1, MAX_ITEMS);
            check("elements per item", perItem, 4, 64);
            check("groups per compute unit", groupsPerUnit, 1, 1024);
        }

        @Override
        public String toString() {
            return items + "x" + perItem + "x" + groupsPerUnit;
        }
    }

    /**
     * For a matrix product. Each item sums {@code rows} by {@code columns} results, {@code depth} terms at a time.
     *
     * @param down the items of a group along the result's rows
     * @param across those along its columns
     */
    record Tile(int down, int across, int rows, int columns, int depth) implements Sizes {
        public Tile {
            check("items down", down, 1, MAX_ITEMS);
            check("items across", across, 1, MAX_ITEMS / down);
            check("rows per item", rows, 4, 16);
            check("columns per item", columns, 4, down * across == 1 ? 256 : 16);
            check("depth", depth, 4, 32);
            if (rows * depth < 4 * across || columns * depth < 4 * down) {
                throw new IllegalArgumentException("the depth is too small for every item to load four numbers");
            }
        }

        @Override
        public int items() {
            return down * across;
        }

        int height() {
            return down * rows;
        }

        int width() {
            return across * columns;
        }

        @Override
        public String toString() {
            return down + "x" + across + "x" + rows + "x" + columns + "x" + depth;
        }
    }

    /**
     * For a product on tensor cores. Each sub-group sums {@code rows} by {@code columns} matrix tiles.
     *
     * @param down the sub-groups of a group along the result's rows
     * @param across those along its columns
     */
    record TensorTile(int down, int across, int rows, int columns) implements Sizes {
        public TensorTile {
            check("sub-groups down", down, 1, MAX_ITEMS / SubGroup.SIZE);
            check("sub-groups across", across, 1, MAX_ITEMS / SubGroup.SIZE / down);
            check("rows per sub-group", rows, across, 8);
            check("columns per sub-group", columns, down, 8);
        }

        @Override
        public int items() {
            return down * across * SubGroup.SIZE;
        }

        int height() {
            return down * rows * MatrixTile.ROWS;
        }

        int width() {
            return across * columns * MatrixTile.ROWS;
        }

        @Override
        public String toString() {
            return down + "x" + across + "x" + rows + "x" + columns;
        }
    }

    private static void check(String what, int size, int least, int most) {
        if (Integer.bitCount(size) != 1 || size < least || size > most) {
            throw new IllegalArgumentException(
                    "the " + what + " must be a power of two from " + least + " to " + most + ", not " + size);
        }
    }
}
