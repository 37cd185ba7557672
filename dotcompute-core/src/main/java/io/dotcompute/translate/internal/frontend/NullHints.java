package io.dotcompute.translate.internal.frontend;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The record types that variables which are null on entering a loop turned out to take in it. */
final class NullHints {
    /** Thrown to translate again, knowing more. */
    static final class Learned extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private record Place(FlowGraph.BasicBlock header, int slot) {}

    private final Map<Place, Class<?>> types = new HashMap<>();

    @Nullable
    Class<?> typeAt(FlowGraph.BasicBlock header, int slot) {
        return types.get(new Place(header, slot));
    }

    void learn(FlowGraph.BasicBlock header, int slot, Class<?> type) {
        if (types.putIfAbsent(new Place(header, slot), type) == null) {
            throw new Learned();
        }
    }
}
