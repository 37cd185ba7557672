package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * What the passes over one kernel have learned. A pass assumes the simplest case, and notes where that was wrong. The
 * first pass that learns nothing gives the result.
 */
final class Hints {
    /** Its leaves are shared by all passes, so a hint can name a constant or an input. */
    final Graph graph = new Graph();

    final Site root = new Site();
    final Set<HostPath> nulls = new HashSet<>();
    final Map<Object, Memory> memories = new HashMap<>();

    /** The nested arrays in which a row is replaced. */
    final Set<Memory> replacedRows = new HashSet<>();

    /** The arrays that each level of a recursion needs for itself. */
    final Map<Memory, Site> perLevel = new HashMap<>();

    /** Whether captured records must stay what they are in a merge, since the kernel compares references to records. */
    boolean keepsRecords;

    private final Map<Object, Integer> tags = new HashMap<>(Map.of(Value.Null.NULL, 0));
    private boolean learned;

    /** The number of a kind of reference, which is 0 for null. */
    Node tagOf(Value.Reference reference) {
        return graph.constant(tags.computeIfAbsent(reference.kind(), unused -> tags.size()));
    }

    /** Asks for another pass, if something has changed. */
    void learned(boolean changed) {
        learned |= changed;
    }

    boolean takeLearned() {
        boolean was = learned;
        learned = false;
        return was;
    }
}
