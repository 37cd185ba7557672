package io.dotcompute.translate.internal.jvm;

import static java.util.Objects.requireNonNull;

import io.dotcompute.error.internal.Throwables;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.ir.FaultSites;
import io.dotcompute.translate.internal.ir.ItemQuery;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The ids and arrays of the item that generated code is running. One thread moves it from item to item. */
final class ItemState {
    /** In place of an index, for a fault that names the work item. */
    static final int WORK_ITEM = -1;

    final long[] inputs;
    /** By slot. Where each item or group has its own array, the slot holds an array of those arrays. */
    final Object[] arrays;

    final Accumulator accumulator;

    final int[] queryValues = new int[3 * ItemQuery.Kind.values().length];
    int indexInGroup;
    int indexInGrid;
    int group;
    /** Bit {@code n + 1} is set if an item requested stage {@code n}. */
    long requestedStages;

    @Nullable
    AccessListener listener;

    Runnable stopCheck = () -> {};

    private final Grid grid;
    private final FaultSites sites;

    ItemState(long[] inputs, Object[] arrays, Grid grid, FaultSites sites, Accumulator accumulator) {
        this.accumulator = accumulator;
        this.inputs = inputs;
        this.arrays = arrays;
        this.grid = grid;
        this.sites = sites;
        for (ItemQuery.Kind kind : ItemQuery.Kind.values()) {
            for (int dimension = 0; dimension < 3; dimension++) {
                queryValues[slotOf(kind, dimension)] = kind.isId() ? 0 : new ItemQuery(kind, dimension).extent(grid);
            }
        }
    }

    @SuppressWarnings("EnumOrdinal") // Never stored.
    static int slotOf(ItemQuery.Kind kind, int dimension) {
        return 3 * kind.ordinal() + dimension;
    }

    void moveToItem(long index) {
        long rest = index;
        for (int dimension = 0; dimension < 3; dimension++) {
            int id = (int) (rest % grid.size(dimension));
            rest /= grid.size(dimension);
            queryValues[slotOf(ItemQuery.Kind.GROUP_ID, dimension)] = id / grid.local(dimension);
            moveWithinGroup(dimension, id % grid.local(dimension));
        }
        indexInGrid = (int) index;
    }

    /** As {@link #moveToItem}, for the one after the present item. It only divides at the end of a row. */
    void moveToNextItem(long index) {
        if (++queryValues[slotOf(ItemQuery.Kind.GLOBAL_ID, 0)] == grid.sizeX()) {
            moveToItem(index);
            return;
        }
        if (++queryValues[slotOf(ItemQuery.Kind.LOCAL_ID, 0)] == grid.localX()) {
            queryValues[slotOf(ItemQuery.Kind.LOCAL_ID, 0)] = 0;
            queryValues[slotOf(ItemQuery.Kind.GROUP_ID, 0)]++;
        }
        indexInGrid++;
    }

    void moveToGroup(long index) {
        long rest = index;
        for (int dimension = 0; dimension < 3; dimension++) {
            queryValues[slotOf(ItemQuery.Kind.GROUP_ID, dimension)] = (int) (rest % grid.groups(dimension));
            rest /= grid.groups(dimension);
        }
        group = (int) index;
    }

    void moveWithinGroup(int dimension, int localId) {
        queryValues[slotOf(ItemQuery.Kind.LOCAL_ID, dimension)] = localId;
        queryValues[slotOf(ItemQuery.Kind.GLOBAL_ID, dimension)] =
                queryValues[slotOf(ItemQuery.Kind.GROUP_ID, dimension)] * grid.local(dimension) + localId;
    }

    void traceAccess(int array, long index, boolean changes, int site) {
        requireNonNull(listener).access(array, index, changes, site, indexInGrid);
    }

    void traceIteration() {
        requireNonNull(listener).iteration();
    }

    /** On the JVM a stop is an exception, which also spares a group its vote. */
    boolean isStopped() {
        stopCheck.run();
        return false;
    }

    void requestStage(int stage) {
        requestedStages |= 1L << (stage + 1);
    }

    void checkIndex(long index, long length, int item, int site) {
        if (index < 0 || index >= length) {
            throw fail(new long[] {index, length}, item, site);
        }
    }

    void checkNotZero(long value, int item, int site) {
        if (value == 0) {
            throw fail(new long[0], item, site);
        }
    }

    RuntimeException fail(long[] values, int item, int site) {
        List<Integer> ids = item != WORK_ITEM
                ? List.of(item, 0, 0)
                : IntStream.range(0, 3)
                        .mapToObj(dimension -> queryValues[slotOf(ItemQuery.Kind.GLOBAL_ID, dimension)])
                        .toList();
        throw Throwables.rethrow(sites.exception(site, values, grid.describe(ids)));
    }
}
