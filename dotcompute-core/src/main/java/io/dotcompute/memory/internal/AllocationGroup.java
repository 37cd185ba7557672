package io.dotcompute.memory.internal;

import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The buffers of one scope, which may ask for more while it holds some. See {@link ScopeAllocator}. */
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

    /** The bytes that were requested for its open buffers. */
    long bytes() {
        return buffers.isEmpty()
                ? 0
                : open().stream()
                        .mapToLong(buffer -> Math.max(1, buffer.size()))
                        .sum();
    }

    /** The bytes that its open buffers take of the budget, after rounding. */
    long charges() {
        return open().stream().mapToLong(buffer -> buffer.charge).sum();
    }
}
