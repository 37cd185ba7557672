package io.dotcompute.algorithms;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.MatrixTile.Format;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.internal.kernel.PrivateKernel;

/**
 * A batch of matrix products. Except on tensor cores, every result is a chain of fused multiply-adds in the order of its
 * terms, whatever the tile.
 */
final class Matmul {
    private static final PrivateKernel IN_TILES =
            PrivateKernel.of(Matmul.class, "inTiles").overwriting("c");
    private static final PrivateKernel IN_STRIPS =
            PrivateKernel.of(Matmul.class, "inStrips").overwriting("c");
    private static final PrivateKernel ON_TENSOR_CORES =
            PrivateKernel.of(Matmul.class, "onTensorCores").overwriting("c");

    /**
     * Pads the left matrix. Multiplied by the right one's padding of 0 it gives -0, the only term that leaves a sum of
     * -0 unchanged.
     */
    private static final float NO_TERM = -0f;

    private static final int TINY_RESULTS = 64;

    /** Enough to fill a device with one item for each result. */
    private static final int MANY_PRODUCTS = 4096;

    /** Each work-group makes one tile of one product. */
    record Layout(Operand a, Operand b, Operand c, int tilesAcross, int tilesDown) {
        static Layout of(Operand a, Operand b, int height, int width) {
            return new Layout(
                    a, b, Operand.of(a.lines(), b.lines(), true, true), (int) Job.divideUp(b.lines(), width), (int)
                            Job.divideUp(a.lines(), height));
        }

        long groups(int products) {
            return (long) products * tilesDown * tilesAcross;
        }

        int product() {
            return WorkItem.groupId(0) / tilesAcross / tilesDown;
        }

        int top(int height) {
            return (isFlat() ? WorkItem.groupId(0) : WorkItem.groupId(0) / tilesAcross) % tilesDown * height;
        }

        int side(int width) {
            return (isFlat() ? WorkItem.groupId(0) / tilesDown : WorkItem.groupId(0)) % tilesAcross * width;
        }

        /** Neighbouring groups run along the shorter side, so that they find the larger operand's tile in the cache. */
        private boolean isFlat() {
            return a.lines() < b.lines();
        }

        <T extends Number> TiledProduct.Side<T> left(NumberType<T> type, DeviceArray array, int height) {
            return new TiledProduct.Side<>(a, a.matrix(type, array, product(), type.of(NO_TERM)), top(height));
        }

        <T extends Number> TiledProduct.Side<T> right(NumberType<T> type, DeviceArray array, int width) {
            return new TiledProduct.Side<>(b, b.matrix(type, array, product(), type.zero()), side(width));
        }

        <T extends Number> void store(NumberType<T> type, TileSums<T> sums, DeviceArray array) {
            Matrix<T> result = c.matrix(type, array, product(), type.zero());
            for (int row = 0; row < sums.rows(); row++) {
                for (int column = 0; column < sums.columns(); column += 4) {
                    result.setQuad(sums.row(row), sums.column(column), sums.quad(row, column));
                }
            }
        }
    }

    private Matmul() {}

    /** @param type that of the sums */
    static void run(Job job, NumberType<?> type, Object a, Object b, Object c, MatrixShape shape) {
        requireNonNull(shape, "The shape is null");
        int products = shape.products;
        boolean aBatched = holdsBatch("a", a, products, "m", shape.m, "k", shape.k);
        boolean bBatched = holdsBatch("b", b, products, "k", shape.k, "n", shape.n);
        requireMatrices("c", c, products, "m", shape.m, "n", shape.n);
        Arguments.requireDisjoint("c", c, "a", a);
        Arguments.requireDisjoint("c", c, "b", b);
        if (Arguments.length("c", c) == 0) {
            return;
        }
        Operand left = Operand.of(shape.m, shape.k, !shape.aTransposed, aBatched);
        Operand right = Operand.of(shape.n, shape.k, shape.bTransposed, bBatched);
        Format format = PackedOperand.formatOf(a);
        if (format != null && format == PackedOperand.formatOf(b) && job.usesMatrixTiles()) {
            Sizes.TensorTile tile = job.tensorTile();
            if (suits(Layout.of(left, right, tile.height(), tile.width()), tile, products)) {
                PackedOperand rows = PackedOperand.of(job, left, a, products);
                PackedOperand columns = PackedOperand.of(job, right, b, products);
                Layout layout = Layout.of(rows.operand(), columns.operand(), tile.height(), tile.width());
                job.launch(
                        ON_TENSOR_CORES,
                        tile,
                        layout.groups(products),
                        type,
                        EnumConstant.of(format),
                        tile,
                        layout,
                        rows.words(),
                        columns.words(),
                        c);
                return;
            }
        }
        Sizes.Tile tile = tileFor(job, type, left, right, products);
        Layout layout = Layout.of(left, right, tile.height(), tile.width());
        if (suits(layout, tile, products)) {
            job.launch(
                    tile.items() == 1 ? IN_STRIPS : IN_TILES,
                    tile,
                    layout.groups(products),
                    type,
                    tile,
                    layout,
                    a,
                    b,
                    c);
        } else {
            UntiledProduct.run(job, type, left, right, a, b, c);
        }
    }

    /** False for a batch of matrices so small that their tiles are nearly all padding, or take more items than a launch has. */
    private static boolean suits(Layout layout, Sizes tile, int products) {
        boolean tiny = (long) layout.a.lines() * layout.b.lines() <= TINY_RESULTS && products >= MANY_PRODUCTS;
        return !tiny && layout.groups(products) <= Integer.MAX_VALUE / tile.items();
    }

    /** False if the array holds one matrix for all the products. */
    private static boolean holdsBatch(
            String name, Object array, int products, String down, int rows, String across, int columns) {
        if (Arguments.length(name, array) == (long) rows * columns) {
            return false;
        }
        requireMatrices(name, array, products, down, rows, across, columns);
        return true;
    }

    private static void requireMatrices(
            String name, Object array, int count, String down, int rows, String across, int columns) {
        long each = (long) rows * columns;
        Arguments.requireLength(
                name,
                array,
                count > 0 && each > Long.MAX_VALUE / count ? Long.MAX_VALUE : count * each,
                (count == 1 ? "" : count + " times ") + down + " = " + rows + " rows of " + across + " = " + columns);
    }

    static Sizes.Tile tileFor(Job job, NumberType<?> type, Operand a, Operand b, int products) {
        Sizes.Tile tile = job.tile(TuningTask.MATMUL);
        boolean narrow = 2L * a.lines() <= tile.height() || 2L * b.lines() <= tile.width();
        boolean few = Layout.of(a, b, tile.height(), tile.width()).groups(products)
                < job.limits().computeUnits();
        return narrow || few || (type.bytes() > Float.BYTES && tile.items() > 1)
                ? job.tile(TuningTask.SMALL_MATMUL)
                : tile;
    }

    static <T extends Number> void inTiles(
            NumberType<T> type, Sizes.Tile tile, Layout layout, DeviceArray a, DeviceArray b, DeviceArray c) {
        TiledProduct.Side<T> left = layout.left(type, a, Constant.of(tile.down()) * Constant.of(tile.rows()));
        TiledProduct.Side<T> right = layout.right(type, b, Constant.of(tile.across()) * Constant.of(tile.columns()));
        layout.store(type, TiledProduct.multiply(tile, left, right, type::multiplyAdd), c);
    }

    static <T extends Number> void onTensorCores(
            NumberType<T> type,
            EnumConstant<Format> format,
            Sizes.TensorTile tile,
            Layout layout,
            IntArray a,
            IntArray b,
            DeviceArray c) {
        TiledProduct.Side<Integer> left = layout.left(NumberType.INT, a, tile.height());
        TiledProduct.Side<Integer> right = layout.right(NumberType.INT, b, tile.width());
        layout.store(type, TensorProduct.multiply(type, format, tile, left, right), c);
    }

    /** For a group of one item. The innermost loop runs along a row, where a CPU can use its vector instructions. */
    static <T extends Number> void inStrips(
            NumberType<T> type, Sizes.Tile tile, Layout layout, DeviceArray a, DeviceArray b, DeviceArray c) {
        int rows = Constant.of(tile.rows());
        int columns = Constant.of(tile.columns());
        int depth = Constant.of(tile.depth());
        int top = layout.top(rows);
        int side = layout.side(columns);
        int product = layout.product();
        int m = layout.a.lines();
        int n = layout.b.lines();
        int k = layout.a.terms();
        KernelArray<T> sums = type.local(rows * columns);
        KernelArray<T> right = type.local(depth * columns);
        KernelArray<T> left = type.registers(depth);
        int width = Math.min(columns, n - side);
        int height = Math.min(rows, m - top);
        for (int from = 0; from < k; from += depth) {
            for (int term = 0; term < depth; term++) {
                for (int column = 0; column < width; column++) {
                    boolean inside = from + term < k && side + column < n;
                    right.set(
                            term * columns + column,
                            inside ? type.get(b, layout.b.indexOf(product, side + column, from + term)) : type.zero());
                }
            }
            for (int row = 0; row < height; row++) {
                for (int term = 0; term < depth; term++) {
                    boolean inside = from + term < k && top + row < m;
                    left.set(
                            term,
                            inside ? type.get(a, layout.a.indexOf(product, top + row, from + term)) : type.of(NO_TERM));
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
        for (int row = 0; row < rows && top + row < m; row++) {
            for (int column = 0; column < columns && side + column < n; column++) {
                type.set(c, layout.c.indexOf(product, top + row, side + column), sums.get(row * columns + column));
            }
        }
    }
}
