package io.dotcompute.algorithms;

import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.internal.kernel.PrivateKernel;

/** A matrix times a vector. A run of neighbouring items shares each row. */
final class Matvec {
    /** Leaves room for a step past the last row or column. */
    static final int MAX_SIDE = Integer.MAX_VALUE - (1 << 16);

    private static final PrivateKernel MULTIPLY =
            PrivateKernel.of(Matvec.class, "multiply").overwriting("result");

    /** @param wide 1 if the columns are a multiple of 4 */
    record Layout(Sizes.Walk walk, int rows, int columns, int wide, int widthBits, int rowsPerGroup) {}

    private Matvec() {}

    static void run(Job job, NumberType<?> type, Object matrix, Object vector, Object result) {
        long columns = Arguments.length("vector", vector);
        long rows = Arguments.length("result", result);
        requireSides(rows, columns);
        Arguments.requireLength(
                "matrix",
                matrix,
                rows * columns,
                rows + " rows, as 'result' has, of " + columns + " columns, as 'vector' has");
        Arguments.requireDisjoint("result", result, "matrix", matrix);
        Arguments.requireDisjoint("result", result, "vector", vector);
        if (rows == 0) {
            return;
        }
        Sizes.Walk walk = job.walk(TuningTask.MATVEC);
        int width = width(job, walk, rows, columns);
        int rowsAtOnce = walk.items() / width;
        long rowsPerGroup = Job.divideUp(Job.divideUp(rows, rowsAtOnce), job.maxGroups(walk)) * rowsAtOnce;
        Layout layout = new Layout(
                walk, (int) rows, (int) columns, columns % 4 == 0 ? 1 : 0, Integer.numberOfTrailingZeros(width), (int)
                        rowsPerGroup);
        job.launch(MULTIPLY, walk, Job.divideUp(rows, rowsPerGroup), type, layout, matrix, vector, result);
    }

    static void requireSides(long... sides) {
        for (long side : sides) {
            if (side > MAX_SIDE) {
                throw new IllegalArgumentException(
                        "A matrix may have at most " + MAX_SIDE + " rows or columns, not " + side);
            }
        }
    }

    /**
     * The number of items that share a row. It is kept small, so that adding up their sums is cheap, unless that leaves
     * the device idle.
     */
    private static int width(Job job, Sizes.Walk walk, long rows, long columns) {
        long forLongRows = columns / (4L * walk.perItem());
        long toFillDevice = 4L * job.limits().computeUnits() * walk.items() / rows;
        long useful = Job.divideUp(columns, 4);
        return Math.min(
                walk.items(),
                Job.ceilingPowerOfTwo(Math.min(useful, Math.max(8, Math.max(forLongRows, toFillDevice)))));
    }

    static <T extends Number> void multiply(
            NumberType<T> type, Layout layout, DeviceArray matrix, DeviceArray vector, DeviceArray result) {
        int items = Constant.of(layout.walk.items());
        int perItem = Constant.of(layout.walk.perItem());
        boolean wide = Constant.of(layout.wide) == 1;
        Matrix<T> a = new Matrix<>(type, matrix, 0, layout.rows, layout.columns, wide, type.zero());
        Matrix<T> x = new Matrix<>(type, vector, 0, 1, layout.columns, wide, type.zero());
        KernelArray<T> sums = type.local(items);
        KernelArray<T> held = type.registers(perItem);
        KernelArray<T> factors = type.registers(perItem);
        int widthBits = layout.widthBits & 15;
        int width = 1 << widthBits;
        int lane = Group.item(items) & (width - 1);
        long start = (long) WorkItem.groupId(0) * layout.rowsPerGroup;
        long end = Math.min(layout.rows, start + layout.rowsPerGroup);
        for (long top = start; top < end; top += items >> widthBits) {
            int row = (int) top + (Group.item(items) >> widthBits);
            KernelArray<T> own = type.registers(4);
            for (int column = 4 * lane; column < layout.columns; column += perItem * width) {
                for (int slot = 0; slot < perItem; slot += 4) {
                    held.setQuad(slot, a.quad(row, column + slot * width));
                    factors.setQuad(slot, x.quad(0, column + slot * width));
                }
                for (int slot = 0; slot < perItem; slot++) {
                    own.set(slot & 3, type.multiplyAdd(held.get(slot), factors.get(slot), own.get(slot & 3)));
                }
            }
            T sum = Group.reduceRuns(sums, items, width, own.quad(0).reduce(type::add), type::add);
            if (lane == 0 && row < layout.rows) {
                type.set(result, row, sum);
            }
        }
    }
}
