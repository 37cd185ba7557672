package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.ir.FaultSites;
import java.util.List;

/** The layout of the status buffer: the site that faulted, its index, length and item, then a flag for each stage. */
public final class StatusLayout {
    private static final int INDEX = 1;
    private static final int LENGTH = 3;
    private static final int ITEM = 5;
    private static final int STAGES = 8;

    /** All that a kernel without grid barriers writes. */
    public static final int FAULT_INTS = STAGES;

    public static final int MAX_GRID_BARRIERS = LaunchPlan.STATUS_INTS - STAGES - 2;

    private StatusLayout() {}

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
            throw FaultSites.raise(sites.exception(status[0], longAt(status, INDEX), longAt(status, LENGTH), item));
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
