package io.dotcompute.algorithms;

import io.dotcompute.kernel.WorkItem;

/** Candidates for a top-k in local memory. The greater sort key wins, and on a tie the earlier position. */
record TopKCandidates(KernelArray<Long> orders, KernelArray<Integer> places, int mask) {
    /** The capacity is a power of two. */
    static TopKCandidates allocate(int capacity) {
        return new TopKCandidates(NumberType.LONG.local(capacity), NumberType.INT.local(capacity), capacity - 1);
    }

    long order(int slot) {
        return orders.get(slot & mask);
    }

    int place(int slot) {
        return places.get(slot & mask);
    }

    void put(int slot, long order, int place) {
        orders.set(slot & mask, order);
        places.set(slot & mask, place);
    }

    /** Sifts a slot down in a heap of {@code size} slots whose root is the worst candidate. */
    void siftDown(int from, int size) {
        int parent = from;
        while (parent < size / 2) {
            int left = 2 * parent + 1;
            int child = left + 1 < size && beats(left, left + 1) ? left + 1 : left;
            if (!putBetterFirst(child, parent)) {
                break;
            }
            parent = child;
        }
    }

    /**
     * The whole group sorts the best k of {@code length} slots, a power of two, to the front. It sorts runs of about k with
     * a bitonic network, then keeps the better half of each pair of runs until one is left.
     */
    void bringBestToFront(int length, int k, int items) {
        int run = Math.max(1, Integer.highestOneBit(k - 1) * 2);
        WorkItem.barrier();
        for (int half = 1; half < run; half *= 2) {
            for (int distance = half; distance > 0; distance >>= 1) {
                exchange(length, distance, distance == half ? 2 * distance - 1 : distance, items);
            }
        }
        for (int half = length >> 1; half >= run; half >>= 1) {
            exchange(2 * half, half, half + run - 1, items);
            for (int distance = run >> 1; distance > 0; distance >>= 1) {
                exchange(half, distance, distance, items);
            }
        }
    }

    /** Orders each slot whose bit {@code distance} is clear with the one that differs from it in {@code partnerBits}. */
    private void exchange(int length, int distance, int partnerBits, int items) {
        for (int pair = Group.item(items); pair < length >> 1; pair += items) {
            int first = pair + (pair & -distance);
            putBetterFirst(first, first ^ partnerBits);
        }
        WorkItem.barrier();
    }

    private boolean beats(int slot, int other) {
        return order(slot) > order(other) || (order(slot) == order(other) && place(slot) < place(other));
    }

    /** Whether the two were swapped. */
    private boolean putBetterFirst(int first, int second) {
        if (!beats(second, first)) {
            return false;
        }
        long order = order(first);
        int place = place(first);
        put(first, order(second), place(second));
        put(second, order, place);
        return true;
    }
}
