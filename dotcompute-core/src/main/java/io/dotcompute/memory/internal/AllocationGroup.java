package io.dotcompute.memory.internal;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The buffers of a borrower that asks for more while it holds some. Two such borrowers could wait for each other for
 * ever, so only one waits with its memory, and any other is parked until all that it needs is free at once.
 */
public final class AllocationGroup {
    private final Set<Buffer> buffers = ConcurrentHashMap.newKeySet();

    void add(Buffer[] more) {
        for (Buffer buffer : more) {
            buffer.group = this;
            buffers.add(buffer);
        }
    }

    void remove(Buffer buffer) {
        buffers.remove(buffer);
    }

    List<Buffer> open() {
        return buffers.stream()
                .filter(buffer -> !buffer.isEnded() && !buffer.spilled)
                .toList();
    }

    /** What it asked for. */
    long bytes() {
        return buffers.isEmpty()
                ? 0
                : open().stream()
                        .mapToLong(buffer -> Math.max(1, buffer.size()))
                        .sum();
    }

    /** What it takes of the budget. */
    long charges() {
        return open().stream().mapToLong(buffer -> buffer.charge).sum();
    }
}
