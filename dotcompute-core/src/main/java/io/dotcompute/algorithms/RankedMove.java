package io.dotcompute.algorithms;

import static io.dotcompute.algorithms.RadixSort.DIGITS;

import io.dotcompute.kernel.Atomics;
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
    /** The counters, the masks of lanes, and the prefixes. */
    private static final int OTHER_LOCAL_BYTES = 15 * 1024;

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
        // For each sub-group and digit, a bit for each lane whose present key has that digit.
        int[] lanes = LocalMemory.ints(subGroups * DIGITS);
        GroupScan<Integer> digitStarts = GroupScan.allocate(NumberType.INT, items, digitsPerItem);
        // After the scan, its cells hold each digit's offset from a position in the sorted tile to one in the array.
        KernelArray<Integer> shifts = digitStarts.cells();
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

        int length = (int) partition.length();
        long end = partition.end();
        for (long base = partition.start(); base < end; base += tile) {
            // Each sub-group takes a part of the tile, a row of lanes at a time, which keeps equal digits in order.
            int firstPlace = (item & -SubGroup.SIZE) * perItem + item % SubGroup.SIZE;
            // What lies past the array's end sorts last, and so gets a position past the end.
            load(pass.keyType(), partition, keys, base, firstPlace, heldKeys);
            if (pass.hasValues()) {
                load(pass.valueType(), partition, values, base, firstPlace, heldValues);
            }
            for (int slot = 0; slot < perItem; slot++) {
                int counter = ownCounters + pass.digit(heldKeys.get(slot));
                ranks[slot] = rank(counters, lanes, counter, item % SubGroup.SIZE) << Character.SIZE | counter;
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
                shifts.set(digit, next[i] - start);
                next[i] += counts[i];
                for (int subGroup = 0; subGroup < subGroups; subGroup++) {
                    int count = counters[subGroup * DIGITS + digit];
                    counters[subGroup * DIGITS + digit] = (char) start;
                    start += count;
                }
            }
            WorkItem.barrier();

            for (int slot = 0; slot < perItem; slot++) {
                int place = (counters[ranks[slot] & (subGroups * DIGITS - 1)] + (ranks[slot] >> Character.SIZE))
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
                V value = sortedValues.get(pass.hasValues() ? place : 0);
                int to = shifts.get(pass.digit(key)) + place;
                if (to >= 0 && to < length) {
                    pass.keyType().set(movedKeys, to, key);
                    if (pass.hasValues()) {
                        pass.valueType().set(movedValues, to, value);
                    }
                }
            }
            for (int i = 0; i < DIGITS / SubGroup.SIZE; i++) {
                counters[ownCounters + i * SubGroup.SIZE + item % SubGroup.SIZE] = 0;
            }
            SubGroup.barrier();
        }
    }

    /** Positions past the end get the greatest value. */
    private static <T extends Number> void load(
            NumberType<T> type,
            Partition partition,
            DeviceArray array,
            long base,
            int firstPlace,
            KernelArray<T> held) {
        if (base + partition.tile() <= partition.length()) {
            for (int slot = 0; slot < partition.perItem(); slot++) {
                held.set(slot, type.get(array, base + firstPlace + (long) slot * SubGroup.SIZE));
            }
        } else {
            T greatest = type.fromOrder(Long.MAX_VALUE >> (Long.SIZE - Byte.SIZE * type.bytes()));
            for (int slot = 0; slot < partition.perItem(); slot++) {
                long index = base + firstPlace + (long) slot * SubGroup.SIZE;
                held.set(slot, index < partition.length() ? type.get(array, index) : greatest);
            }
        }
    }

    /**
     * Counts this lane's digit, and returns how many of the sub-group's keys had it before. A ballot for each bit of the
     * digit would find the same lanes, in ten times the instructions.
     */
    private static int rank(char[] counters, int[] lanes, int counter, int lane) {
        Atomics.or(lanes, counter, 1 << lane);
        SubGroup.barrier();
        int peers = lanes[counter];
        int rank = counters[counter] + Integer.bitCount(peers & ((1 << lane) - 1));
        SubGroup.barrier();
        if (peers >>> lane == 1) {
            counters[counter] = (char) (rank + 1);
            lanes[counter] = 0;
        }
        SubGroup.barrier();
        return rank;
    }
}
