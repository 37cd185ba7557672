package io.dotcompute.algorithms;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.WorkItem;

/** Local memory in which a work-group computes the exclusive prefix sums of {@code items * perItem} numbers. */
record GroupScan<T extends Number>(
        NumberType<T> type, KernelArray<T> cells, KernelArray<T> steps, int items, int perItem) {
    static <T extends Number> GroupScan<T> allocate(NumberType<T> type, int items, int perItem) {
        return new GroupScan<>(type, type.local(items * perItem), type.local(2 * items), items, perItem);
    }

    /** The sum of the totals of the groups before this one. */
    T ofEarlierGroups(DeviceArray totals) {
        T own = type.zero();
        int earlier = WorkItem.groupId(0);
        for (int group = Group.item(items); group < earlier; group += items) {
            own = type.add(own, type.get(totals, group));
        }
        Group.reduce(steps, items, own, type::add);
        return steps.get(0);
    }

    /**
     * Scans the cells in place, starting from {@code carry}, and returns the next carry. It has a barrier at each end.
     */
    T scan(T carry) {
        int item = Group.item(items);
        int mask = 2 * items - 1;
        WorkItem.barrier();
        T sum = type.zero();
        for (int i = 0; i < perItem; i++) {
            sum = type.add(sum, cells.get(item * perItem + i));
        }
        steps.set(item, sum);
        WorkItem.barrier();
        int side = 0;
        for (int distance = 1; distance < items; distance *= 2) {
            if (item >= distance) {
                sum = type.add(steps.get((side + item - distance) & mask), sum);
            }
            side ^= items;
            steps.set((side + item) & mask, sum);
            WorkItem.barrier();
        }
        T running = item == 0 ? carry : type.add(carry, steps.get((side + item - 1) & mask));
        for (int i = 0; i < perItem; i++) {
            T value = cells.get(item * perItem + i);
            cells.set(item * perItem + i, running);
            running = type.add(running, value);
        }
        T next = type.add(carry, steps.get((side + items - 1) & mask));
        WorkItem.barrier();
        return next;
    }
}
