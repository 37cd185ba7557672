package io.dotcompute.algorithms;

import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.WorkItem;
import java.util.function.BinaryOperator;

/** What the items of a work-group do together. Every item must take part in a reduction. */
final class Group {
    private Group() {}

    /** The local id, masked so that the compiler knows its range. */
    static int item(int items) {
        return WorkItem.localId(0) & (items - 1);
    }

    /** Adds one to a counter in local memory. */
    static void increment(int[] counters, int index, int items) {
        if (items == 1) {
            counters[index]++;
        } else {
            Atomics.add(counters, index, 1);
        }
    }

    /** Combines the items' values in the order of the items. Item 0 gets the result, which is also left in cell 0. */
    static <A> A reduce(KernelArray<A> cells, int items, A own, BinaryOperator<A> combine) {
        return reduceRuns(cells, items, items, own, combine);
    }

    /** As {@link #reduce}, for each run of {@code width} items. */
    static <A> A reduceRuns(KernelArray<A> cells, int items, int width, A own, BinaryOperator<A> combine) {
        int item = item(items);
        A result = own;
        cells.set(item, result);
        WorkItem.barrier();
        for (int distance = 1; distance < Math.min(width, items); distance *= 2) {
            if ((item & (2 * distance - 1)) == 0) {
                result = combine.apply(result, cells.get((item + distance) & (items - 1)));
                cells.set(item, result);
            }
            WorkItem.barrier();
        }
        return result;
    }
}
