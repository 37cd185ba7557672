package io.dotcompute.translate.internal.table;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Cuts rows into blocks whose objects stay in a core's cache, and shares many blocks among the cores. */
final class Blocks {
    private static final int ROWS = 512;
    private static final int PARALLEL_FROM_ROWS = 1 << 14;

    interface Action {
        void run(int from, int to);
    }

    private Blocks() {}

    static void forEach(int rows, Action action) {
        if (rows <= ROWS) {
            action.run(0, rows);
            return;
        }
        IntStream blocks = IntStream.rangeClosed(0, (rows - 1) / ROWS);
        (rows < PARALLEL_FROM_ROWS ? blocks : blocks.parallel())
                .forEach(block -> action.run(block * ROWS, block * ROWS + Math.min(ROWS, rows - block * ROWS)));
    }

    /** For parts that each have so many rows. */
    static <T> void forEach(List<T> parts, int rows, Consumer<T> action) {
        if (rows < PARALLEL_FROM_ROWS) {
            parts.forEach(action);
        } else {
            parts.parallelStream().forEach(action);
        }
    }
}
