package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.kernel.PrivateKernel;

/** A top-k whose k is too large for local memory: a stable sort by value, then one by row. */
final class TopKBySorting {
    private static final PrivateKernel LABEL = PrivateKernel.of(TopKBySorting.class, "label");
    private static final PrivateKernel GATHER =
            PrivateKernel.of(TopKBySorting.class, "gather").overwriting("topValues", "topIndices");

    private TopKBySorting() {}

    static void run(Job job, NumberType<?> type, Object values, int rows, int k, Object topValues, Object topIndices) {
        DeviceScope scope = job.scope();
        int length = (int) Arguments.length("values", values);
        int columns = length / rows;
        IntArray places = scope.ints(length);
        try (LongArray keys = scope.longs(length)) {
            LABEL.execute(scope, ExecutionConfiguration.create1D(length), type, values, keys, places);
            RadixSort.run(job, NumberType.LONG, keys, places);
        }
        if (rows > 1) {
            IntArray rowOf = scope.ints(length);
            scope.forEach(length, i -> rowOf.set(i, places.get(i) / columns));
            RadixSort.run(job, NumberType.INT, rowOf, places);
        }
        GATHER.execute(
                scope,
                ExecutionConfiguration.create1D((long) rows * k),
                type,
                values,
                places,
                columns,
                k,
                topValues,
                topIndices);
    }

    static <T extends Number> void label(NumberType<T> type, DeviceArray values, LongArray keys, IntArray places) {
        int i = WorkItem.globalId(0);
        keys.set(i, ~type.order(type.get(values, i)));
        places.set(i, i);
    }

    static <T extends Number> void gather(
            NumberType<T> type,
            DeviceArray values,
            IntArray places,
            int columns,
            int k,
            DeviceArray topValues,
            IntArray topIndices) {
        int i = WorkItem.globalId(0);
        int rowStart = i / k * columns;
        int place = places.get((long) rowStart + i % k);
        type.set(topValues, i, type.get(values, place));
        topIndices.set(i, place - rowStart);
    }
}
