package io.dotcompute.memory.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.Session;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A pool's idle blocks by size class, the most recently used first. Under the pool's lock. */
final class FreeList {
    private final List<@Nullable ArrayDeque<Block>> classes =
            new ArrayList<>(Collections.nCopies(SizeClasses.COUNT, null));
    final TierCounters counters = new TierCounters();

    void put(Block block, long idleSince) {
        int index = SizeClasses.index(block.capacity);
        ArrayDeque<Block> blocks = classes.get(index);
        if (blocks == null) {
            blocks = new ArrayDeque<>();
            classes.set(index, blocks);
        }
        block.idleSince = idleSince;
        blocks.addFirst(block);
        counters.add(block.capacity, 1);
    }

    @Nullable
    Block take(long capacity, Session session) {
        ArrayDeque<Block> blocks = classOf(capacity);
        if (blocks == null || blocks.isEmpty() || blocks.getFirst().session != session) {
            return null;
        }
        counters.add(capacity, -1);
        return blocks.removeFirst();
    }

    /** Whether {@link #take} would succeed {@code count} times in a row. */
    boolean has(int count, long capacity, Session session) {
        ArrayDeque<Block> blocks = classOf(capacity);
        if (blocks == null || blocks.size() < count) {
            return false;
        }
        Iterator<Block> newestFirst = blocks.iterator();
        for (int i = 0; i < count; i++) {
            if (newestFirst.next().session != session) {
                return false;
            }
        }
        return true;
    }

    private @Nullable ArrayDeque<Block> classOf(long capacity) {
        return SizeClasses.roundUp(capacity) == capacity ? classes.get(SizeClasses.index(capacity)) : null;
    }

    /** Removes the blocks that have been idle longest, until at most this many bytes and blocks are left. */
    List<Block> shrinkTo(long bytes, int count) {
        if (counters.bytes() <= bytes && counters.count() <= count) {
            return List.of();
        }
        List<Block> removed = new ArrayList<>();
        while (counters.bytes() > bytes || counters.count() > count) {
            ArrayDeque<Block> oldest = null;
            for (ArrayDeque<Block> blocks : classes) {
                if (blocks != null
                        && !blocks.isEmpty()
                        && (oldest == null || blocks.getLast().idleSince - oldest.getLast().idleSince < 0)) {
                    oldest = blocks;
                }
            }
            Block block = requireNonNull(oldest).removeLast();
            counters.add(block.capacity, -1);
            removed.add(block);
        }
        return removed;
    }

    /** Removes the stale blocks. If the predicate is true of a block, it must be true of every older block. */
    List<Block> removeStale(Predicate<Block> stale) {
        List<Block> removed = new ArrayList<>();
        for (ArrayDeque<Block> blocks : classes) {
            while (blocks != null && !blocks.isEmpty() && stale.test(blocks.getLast())) {
                counters.add(blocks.getLast().capacity, -1);
                removed.add(blocks.removeLast());
            }
        }
        return removed;
    }
}
