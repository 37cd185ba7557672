package io.dotcompute.translate.internal.race;

import static io.dotcompute.translate.internal.race.AccessRecords.NONE;

import io.dotcompute.error.DataRaceException;
import io.dotcompute.translate.internal.CheckBudget;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.jvm.AccessListener;
import java.util.Arrays;
import java.util.List;

/**
 * The earlier accesses to each element, newest first. An access is only kept while a later one could conflict with it and
 * with no other that is kept, so an element usually has one record for each kind of access.
 */
final class ShadowMemory implements AccessListener {
    private static final int STEPS_BETWEEN_TIME_CHECKS = 1 << 14;

    private final String kernel;
    private final AccessSite[] sites;
    private final TracedArray[] arrays;
    private final ItemOrder order;
    private final boolean usesSubGroups;
    private final CheckBudget budget;
    private final AccessRecords records;
    private int steps;

    ShadowMemory(
            String kernel,
            List<AccessSite> sites,
            List<TracedArray> arrays,
            ItemOrder order,
            boolean usesSubGroups,
            CheckBudget budget) {
        this.kernel = kernel;
        this.sites = sites.toArray(AccessSite[]::new);
        this.arrays = arrays.toArray(TracedArray[]::new);
        this.order = order;
        this.usesSubGroups = usesSubGroups;
        this.budget = budget;
        records = new AccessRecords(budget);
    }

    @Override
    public void iteration() {
        if (++steps % STEPS_BETWEEN_TIME_CHECKS == 0) {
            budget.checkTime();
        }
    }

    @Override
    public void barrier(Op op) {
        order.pass(op);
    }

    /** A grid barrier orders all accesses so far before all later ones. */
    void gridBarrier() {
        records.clear();
        for (TracedArray array : arrays) {
            if (array.heads() != null) {
                Arrays.fill(array.heads(), NONE);
            }
        }
    }

    @Override
    public void access(int array, long index, boolean changes, int site, int item) {
        int[] heads = arrays[array].heads();
        if (heads == null) {
            return;
        }
        order.moveTo(item);
        int element = arrays[array].offset() + (int) index;
        int use = site * arrays.length + array;
        int head = heads[element];
        int previous = NONE;
        int concurrent = NONE;
        boolean redundant = false;
        boolean hasOverwritten = false;
        for (int record = head, next; record != NONE; record = next) {
            next = records.next(record);
            int other = records.item(record);
            AccessSite earlier = sites[records.use(record) / arrays.length];
            boolean alike = earlier.isLike(sites[site]) && !records.isOverwritten(record);
            boolean obsolete = false;
            if (arrays[array].local() && order.isInEarlierGroup(other)) {
                obsolete = true;
            } else if (!order.happensBefore(other, records.time(record))) {
                if (changes || records.isOverwritten(record) || !earlier.mayOverlap(sites[site])) {
                    throw race(element, other, records.use(record), item, use);
                }
                if (alike) {
                    redundant |= standsIn(record, concurrent);
                    concurrent = record;
                }
            } else if (changes && earlier.op() == Op.STORE) {
                // An item that stores the new value still conflicts with the store of the old one.
                records.markOverwritten(record);
                obsolete = hasOverwritten;
                hasOverwritten = true;
            } else {
                obsolete = alike;
            }
            if (obsolete) {
                head = records.remove(head, previous, record);
            } else {
                previous = record;
            }
        }
        heads[element] = redundant ? head : records.add(head, item, order.time(), use);
    }

    /**
     * Whether all that conflicts with the present access will conflict with one of these, which are like it and concurrent
     * with it. Without sub-groups, an item does not run again before its group's next barrier.
     */
    private boolean standsIn(int record, int another) {
        return !usesSubGroups
                || order.isInEarlierGroup(records.item(record))
                || (another != NONE && !order.shareSubGroup(records.item(record), records.item(another)));
    }

    private DataRaceException race(int element, int firstItem, int firstUse, int secondItem, int secondUse) {
        boolean aliased = firstUse % arrays.length != secondUse % arrays.length;
        return new DataRaceException("Data race in " + kernel + ": " + describe(element, firstItem, firstUse) + ", and "
                + describe(element, secondItem, secondUse) + (aliased ? ", which is the same element" : "")
                + ". Write to a second array, put a barrier between the two, or use Atomics for both");
    }

    private String describe(int element, int item, int use) {
        return "item " + order.describe(item) + " "
                + sites[use / arrays.length].describe(arrays[use % arrays.length].describe(element));
    }
}
