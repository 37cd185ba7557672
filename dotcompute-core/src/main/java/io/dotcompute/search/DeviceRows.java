package io.dotcompute.search;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.algorithms.NearestQuery;
import io.dotcompute.algorithms.Neighbors;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.HalfArray;

/** A device array of vectors, one after another, in either precision. */
abstract class DeviceRows {
    final ComputeRuntime compute;
    final int capacity;
    final int dimensions;

    private DeviceRows(ComputeRuntime compute, int capacity, int dimensions) {
        this.compute = compute;
        this.capacity = capacity;
        this.dimensions = dimensions;
    }

    static DeviceRows allocate(ComputeRuntime compute, Precision precision, int capacity, int dimensions) {
        return precision == Precision.HALF
                ? new Halves(compute, capacity, dimensions)
                : new Floats(compute, capacity, dimensions);
    }

    abstract DeviceArray array();

    abstract void upload(int firstRow, float[] vectors, int count);

    /** Copies its first rows to the start of an array of the same precision. */
    abstract void copyTo(DeviceRows target, int count);

    /** Copies the listed rows to an array of the same precision. */
    abstract void gather(int[] rows, DeviceRows target, int firstTargetRow);

    /** Searches its first rows. */
    abstract Neighbors nearest(int count, NearestQuery query);

    final long start(int row) {
        return (long) row * dimensions;
    }

    private static final class Floats extends DeviceRows {
        private final FloatArray array;

        Floats(ComputeRuntime compute, int capacity, int dimensions) {
            super(compute, capacity, dimensions);
            this.array = compute.floats(start(capacity));
        }

        @Override
        DeviceArray array() {
            return array;
        }

        @Override
        void upload(int firstRow, float[] vectors, int count) {
            array.upload(start(firstRow), vectors, 0, count * dimensions);
        }

        @Override
        void copyTo(DeviceRows target, int count) {
            array.slice(0, start(count)).copyTo(((Floats) target).array);
        }

        @Override
        void gather(int[] rows, DeviceRows target, int firstTargetRow) {
            FloatArray from = array;
            FloatArray to = ((Floats) target).array;
            long width = dimensions;
            compute.forEach(
                    dimensions,
                    rows.length,
                    (x, y) -> to.set((firstTargetRow + y) * width + x, from.get(rows[y] * width + x)));
        }

        @Override
        Neighbors nearest(int count, NearestQuery query) {
            return Algorithms.on(compute).nearest(array.slice(0, start(count)), query);
        }
    }

    private static final class Halves extends DeviceRows {
        private final HalfArray array;

        Halves(ComputeRuntime compute, int capacity, int dimensions) {
            super(compute, capacity, dimensions);
            this.array = compute.halves(start(capacity));
        }

        @Override
        DeviceArray array() {
            return array;
        }

        @Override
        void upload(int firstRow, float[] vectors, int count) {
            array.upload(start(firstRow), vectors, 0, count * dimensions);
        }

        @Override
        void copyTo(DeviceRows target, int count) {
            array.slice(0, start(count)).copyTo(((Halves) target).array);
        }

        @Override
        void gather(int[] rows, DeviceRows target, int firstTargetRow) {
            HalfArray from = array;
            HalfArray to = ((Halves) target).array;
            long width = dimensions;
            compute.forEach(
                    dimensions,
                    rows.length,
                    (x, y) -> to.set((firstTargetRow + y) * width + x, from.get(rows[y] * width + x)));
        }

        @Override
        Neighbors nearest(int count, NearestQuery query) {
            return Algorithms.on(compute).nearest(array.slice(0, start(count)), query);
        }
    }
}
