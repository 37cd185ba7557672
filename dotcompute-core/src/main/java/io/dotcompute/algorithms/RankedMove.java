package io.dotcompute.algorithms;

import static io.dotcompute.algorithms.RadixSort.DIGITS;
import static io.dotcompute.algorithms.RadixSort.DIGIT_BITS;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.SubGroup;
import io.dotcompute.kernel.WorkItem;

/**
 * The moving step of a radix sort on a GPU. The group sorts each tile by its digit in local memory, so that neighbouring
 * items then write neighbouring elements.
 */
final class RankedMove {
    /** The counters, the prefixes, and what sub-groups need where they are emulated. */
    private static final int OTHER_LOCAL_BYTES = 13 * 1024;

    private RankedMove() {}

    /** Shrinks the tile until it fits in local memory. */
    static Sizes.Walk fitted(Sizes.Walk walk, int elementBytes, long localBytes) {
        long room = Math.min(localBytes - OTHER_LOCAL_BYTES, 32 * 1024) / ((long) walk.items() * elementBytes);
        int perItem = (int) Math.max(4, Math.min(walk.perItem(), Long.highestOneBit(room)));
        return new Sizes.Walk(walk.items(), perItem, walk.groupsPerUnit());
    }

    static <K extends Number, V extends Number> void move(
            RadixSort.Pass<K, V> pass,
            Partition partition,
            IntArray starts,
            DeviceArray keys,
            DeviceArray values,
            DeviceArray movedKeys,
            DeviceArray movedValues) {
        int items = partition.items();
        int item = partition.item();
        int perItem = partition.perItem();
        int tile = partition.tile();
        int subGroups = items / SubGroup.SIZE;
        int digitsPerItem = DIGITS / items;
        int ownCounters = item / SubGroup.SIZE * DIGITS;
        // For each sub-group and digit: first a count, then where those keys start in the sorted tile.
        char[] counters = LocalMemory.chars(subGroups * DIGITS);
        // For each digit, the offset from a position in the sorted tile to its position in the array.
        int[] shifts = LocalMemory.ints(DIGITS);
        GroupScan<Integer> digitStarts = GroupScan.allocate(NumberType.INT, items, digitsPerItem);
        KernelArray<K> sortedKeys = pass.keyType().local(tile);
        KernelArray<V> sortedValues = pass.valueType().local(pass.hasValues() ? tile : 1);
        KernelArray<K> heldKeys = pass.keyType().registers(perItem);
        KernelArray<V> heldValues = pass.valueType().registers(perItem);
        int[] ranks = new int[perItem];
        int[] next = new int[digitsPerItem];
        int[] counts = new int[digitsPerItem];
        for (int i = 0; i < digitsPerItem; i++) {
            next[i] = starts.get(RadixSort.slotOf(i * items + item));
        }

        long end = partition.end();
        for (long base = partition.start(); base < end; base += tile) {
            // Each sub-group takes a part of the tile, a row of lanes at a time, which keeps equal digits in order.
            int firstPlace = (item & -SubGroup.SIZE) * perItem + item % SubGroup.SIZE;
            int present = (int) Math.min(tile, end - base);
            load(pass.keyType(), keys, base, firstPlace, perItem, heldKeys);
            for (int slot = 0; slot < perItem; slot++) {
                // What lies past the array's end sorts to the end of the tile.
                int digit = firstPlace + slot * SubGroup.SIZE < present ? pass.digit(heldKeys.get(slot)) : DIGITS - 1;
                ranks[slot] = rank(counters, ownCounters, digit, item % SubGroup.SIZE) << DIGIT_BITS | digit;
            }
            if (pass.hasValues()) {
                load(pass.valueType(), values, base, firstPlace, perItem, heldValues);
            }
            WorkItem.barrier();

            for (int i = 0; i < digitsPerItem; i++) {
                int count = 0;
                for (int subGroup = 0; subGroup < subGroups; subGroup++) {
                    count += counters[subGroup * DIGITS + i * items + item];
                }
                counts[i] = count;
                digitStarts.cells().set(i * items + item, count);
            }
            digitStarts.scan(0);
            for (int i = 0; i < digitsPerItem; i++) {
                int digit = i * items + item;
                int start = digitStarts.cells().get(digit);
                shifts[digit] = next[i] - start;
                next[i] += counts[i];
                for (int subGroup = 0; subGroup < subGroups; subGroup++) {
                    int count = counters[subGroup * DIGITS + digit];
                    counters[subGroup * DIGITS + digit] = (char) start;
                    start += count;
                }
            }
            WorkItem.barrier();

            for (int slot = 0; slot < perItem; slot++) {
                int place = (counters[ownCounters + (ranks[slot] & (DIGITS - 1))] + (ranks[slot] >> DIGIT_BITS))
                        & (tile - 1);
                sortedKeys.set(place, heldKeys.get(slot));
                if (pass.hasValues()) {
                    sortedValues.set(place, heldValues.get(slot));
                }
            }
            WorkItem.barrier();

            for (int slot = 0; slot < perItem; slot++) {
                int place = slot * items + item;
                K key = sortedKeys.get(place);
                long to = shifts[pass.digit(key)] + (long) place;
                if (place < present && to >= 0 && to < partition.length()) {
                    pass.keyType().set(movedKeys, to, key);
                    if (pass.hasValues()) {
                        pass.valueType().set(movedValues, to, sortedValues.get(place));
                    }
                }
            }
            for (int i = 0; i < DIGITS / SubGroup.SIZE; i++) {
                counters[ownCounters + i * SubGroup.SIZE + item % SubGroup.SIZE] = 0;
            }
            SubGroup.barrier();
        }
    }

    /**
     * Positions past the end repeat the last element, since a branch around each load would keep the loads from
     * overlapping.
     */
    private static <T extends Number> void load(
            NumberType<T> type, DeviceArray array, long base, int firstPlace, int perItem, KernelArray<T> held) {
        for (int slot = 0; slot < perItem; slot++) {
            held.set(
                    slot,
                    type.get(array, Math.min(base + firstPlace + (long) slot * SubGroup.SIZE, type.length(array) - 1)));
        }
    }

    /** Counts this lane's digit, and returns how many of the sub-group's keys had it before. */
    private static int rank(char[] counters, int ownCounters, int digit, int lane) {
        int peers = -1;
        for (int bit = 0; bit < DIGIT_BITS; bit++) {
            boolean set = (digit & (1 << bit)) != 0;
            int votes = SubGroup.ballot(set);
            peers &= set ? votes : ~votes;
        }
        int earlierPeers = Integer.bitCount(peers & ((1 << lane) - 1));
        int before = counters[ownCounters + digit];
        SubGroup.barrier();
        if (earlierPeers == 0) {
            counters[ownCounters + digit] = (char) (before + Integer.bitCount(peers));
        }
        SubGroup.barrier();
        return before + earlierPeers;
    }
}
