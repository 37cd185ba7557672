package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.Set;

/** Removes the values that no effect depends on. */
final class DeadCodeElimination {
    private DeadCodeElimination() {}

    static void run(Graph graph) {
        Set<Node> needed = Traversals.reachable(
                graph.nodes().stream().filter(node -> !node.op().isRemovable()).toList(), Node::inputs, node -> true);
        graph.blocks().forEach(block -> block.nodes().retainAll(needed));
    }
}
