package io.dotcompute.translate.internal.frontend;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For variables that are null on entry to a loop: the record type that the loop assigns to each. */
final class NullHints {
    /** Thrown to restart the translation with a new hint. */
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
