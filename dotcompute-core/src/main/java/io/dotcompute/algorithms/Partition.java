package io.dotcompute.algorithms;

import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.WorkItem;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.LongFunction;

/**
 * Divides an array into one contiguous segment for each work-group, which the group processes a tile at a time. Within
 * a tile, neighbouring items take neighbouring quads. Groups never wait for one another, so they may run in any order.
 *
 * @param size the elements in each segment, a whole number of tiles
 */
record Partition(Sizes.Walk walk, long length, long size, int groups) {
    /**
     * A mask that leaves every quad's index unchanged, but proves to the compiler that it is aligned and far from
     * overflow.
     */
    private static final long ALIGNED = (1L << 60) - 4;

    /** Less than this is not worth a group of its own. */
    private static final int MIN_SEGMENT_LENGTH = 4096;

    /** Divides a length, which is not 0. */
    static Partition of(Sizes.Walk walk, long length, int maxGroups) {
        long tile = (long) walk.items() * walk.perItem();
        long share = Math.max(MIN_SEGMENT_LENGTH, Job.divideUp(length, maxGroups));
        long size = Job.divideUp(share, tile) * tile;
        return new Partition(walk, length, size, (int) Job.divideUp(length, size));
    }

    int items() {
        return Constant.of(walk.items());
    }

    int perItem() {
        return Constant.of(walk.perItem());
    }

    int quads() {
        return perItem() / 4;
    }

    int tile() {
        return items() * perItem();
    }

    int item() {
        return Group.item(items());
    }

    long start() {
        return WorkItem.groupId(0) * size;
    }

    long end() {
        return Math.min(length, start() + size);
    }

    /** Where one of this item's quads lies in the tile that starts at {@code base}. */
    long quadAt(long base, int quad) {
        return ((base + 4L * item()) & ALIGNED) + 4L * quad * items();
    }

    /** Combines this item's share of the segment, not in the order of the indices. */
    <A> A fold(A identity, LongFunction<A> one, LongFunction<A> four, BinaryOperator<A> combine) {
        long end = end();
        A result = identity;
        long base = start();
        for (; base + tile() <= end; base += tile()) {
            A part = four.apply(quadAt(base, 0));
            for (int quad = 1; quad < quads(); quad++) {
                part = combine.apply(part, four.apply(quadAt(base, quad)));
            }
            result = combine.apply(result, part);
        }
        for (long i = base + item(); i < end; i += items()) {
            result = combine.apply(result, one.apply(i));
        }
        return result;
    }

    /** Visits this item's share of the segment. */
    <T extends Number> void forEach(NumberType<T> type, DeviceArray values, Consumer<T> action) {
        KernelArray<T> held = type.registers(perItem());
        long end = end();
        long base = start();
        for (; base + tile() <= end; base += tile()) {
            loadWhole(type, values, base, held);
            for (int slot = 0; slot < perItem(); slot++) {
                action.accept(held.get(slot));
            }
        }
        for (long i = base + item(); i < end; i += items()) {
            action.accept(type.get(values, i));
        }
    }

    /** Reads this item's share of a tile, with zeros past the array's end. */
    <T extends Number> void load(NumberType<T> type, DeviceArray values, long base, KernelArray<T> held) {
        if (base + tile() <= length) {
            loadWhole(type, values, base, held);
        } else {
            for (int slot = 0; slot < perItem(); slot++) {
                long index = indexOf(base, slot);
                held.set(slot, index < length ? type.get(values, index) : type.zero());
            }
        }
    }

    <T extends Number> void store(NumberType<T> type, DeviceArray values, long base, KernelArray<T> held) {
        if (base + tile() <= length) {
            for (int quad = 0; quad < quads(); quad++) {
                type.setQuad(values, quadAt(base, quad), held.quad(4 * quad));
            }
        } else {
            for (int slot = 0; slot < perItem(); slot++) {
                long index = indexOf(base, slot);
                if (index < length) {
                    type.set(values, index, held.get(slot));
                }
            }
        }
    }

    /** The index of what {@link #load} puts in a slot. */
    long indexOf(long base, int slot) {
        return quadAt(base, slot >> 2) + (slot & 3);
    }

    private <T extends Number> void loadWhole(NumberType<T> type, DeviceArray values, long base, KernelArray<T> held) {
        for (int quad = 0; quad < quads(); quad++) {
            held.setQuad(4 * quad, type.quad(values, quadAt(base, quad)));
        }
    }
}
