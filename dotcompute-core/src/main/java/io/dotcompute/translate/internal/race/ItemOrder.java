package io.dotcompute.translate.internal.race;

import io.dotcompute.kernel.SubGroup;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.ir.Op;
import java.util.ArrayList;
import java.util.List;

/** Tells which earlier accesses happen before the present item's, on every device. Groups run one after another. */
final class ItemOrder {
    private final Grid grid;
    private final boolean wholeGroups;
    private final int groupSize;
    private int item;
    private int groupStart;
    private int time;
    private int lastGroupBarrier;

    /** Without whole groups there are no barriers, and each item counts as a group. */
    ItemOrder(Grid grid, boolean wholeGroups) {
        this.grid = grid;
        this.wholeGroups = wholeGroups;
        groupSize = wholeGroups ? grid.itemsPerGroup() : 1;
    }

    void moveTo(int next) {
        item = next;
        if (next < groupStart || next - groupStart >= groupSize) {
            groupStart = next - next % groupSize;
            time = 0;
            lastGroupBarrier = 0;
        }
    }

    /** Shuffles and votes order no memory accesses. */
    void pass(Op barrier) {
        if (barrier == Op.BARRIER) {
            lastGroupBarrier = ++time;
        } else if (barrier == Op.LANE_BARRIER) {
            time++;
        }
    }

    int time() {
        return time;
    }

    boolean isInEarlierGroup(int other) {
        return other < groupStart;
    }

    boolean happensBefore(int other, int otherTime) {
        return other == item
                || (!isInEarlierGroup(other)
                        && (otherTime < lastGroupBarrier || (otherTime < time && shareSubGroup(other, item))));
    }

    boolean shareSubGroup(int first, int second) {
        return (first - groupStart) / SubGroup.SIZE == (second - groupStart) / SubGroup.SIZE;
    }

    /** An item's global ids. */
    String describe(int other) {
        List<Integer> ids = new ArrayList<>();
        int group = other / groupSize;
        int inGroup = other % groupSize;
        for (int dimension = 0; dimension < 3; dimension++) {
            int local = wholeGroups ? grid.local(dimension) : 1;
            int groups = grid.size(dimension) / local;
            ids.add(group % groups * local + inGroup % local);
            group /= groups;
            inGroup /= local;
        }
        return grid.describe(ids);
    }
}
