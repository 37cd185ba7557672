package io.dotcompute.translate.internal.opencl;

import io.dotcompute.error.internal.Throwables;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.FaultSites;
import java.util.Arrays;
import java.util.List;

/** The layout of the status buffer: the site that faulted, its first two values, its item, its other values, then a flag for each stage. */
public final class StatusLayout {
    private static final int INDEX = 1;
    private static final int LENGTH = 3;
    private static final int ITEM = 5;
    private static final int MORE_VALUES = 8;
    private static final int STAGES = 40;

    /** All that a kernel without grid barriers writes. */
    public static final int FAULT_INTS = STAGES;

    public static final int MAX_GRID_BARRIERS = LaunchPlan.STATUS_INTS - STAGES - 2;

    private StatusLayout() {}

    /** Where a recorded long lies, low half first. */
    public static int slotOfValue(int value) {
        return value == 0 ? INDEX : value == 1 ? LENGTH : MORE_VALUES + 2 * (value - 2);
    }

    static int slotOfStage(int stage) {
        return STAGES + 1 + stage;
    }

    /** Turns the item that a merged launch reports into that of the call whose items start at {@code firstItem}. */
    public static void renumberItem(int[] status, int firstItem, Grid grid) {
        int item = status[ITEM] - firstItem;
        status[ITEM] = item % grid.sizeX();
        status[ITEM + 1] = item / grid.sizeX() % grid.sizeY();
        status[ITEM + 2] = item / grid.sizeX() / grid.sizeY();
    }

    public static void throwIfFaulted(int[] status, FaultSites sites, Grid grid) {
        if (status[0] != 0) {
            String item = grid.describe(List.of(status[ITEM], status[ITEM + 1], status[ITEM + 2]));
            long[] values = new long[Fault.MAX_VALUES];
            Arrays.setAll(values, value -> longAt(status, slotOfValue(value)));
            throw Throwables.rethrow(sites.exception(status[0], values, item));
        }
    }

    /** Bit {@code n + 1} is set if an item requested stage {@code n}. */
    public static long requestedStages(int[] status) {
        long stages = 0;
        for (int slot = STAGES; slot < LaunchPlan.STATUS_INTS; slot++) {
            stages |= (long) status[slot] << (slot - STAGES);
        }
        return stages;
    }

    private static long longAt(int[] status, int slot) {
        return (long) status[slot + 1] << 32 | Integer.toUnsignedLong(status[slot]);
    }
}
