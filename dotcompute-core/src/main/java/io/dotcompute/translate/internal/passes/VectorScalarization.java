package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.HashMap;
import java.util.Map;

/** Turns each vector access into four plain ones. */
final class VectorScalarization {
    private VectorScalarization() {}

    static void run(Graph graph) {
        Map<Node, Node> lanes = new HashMap<>();
        for (Node node : graph.nodes()) {
            if (node.is(Op.LANE) && node.input(0).is(Op.LOAD_VECTOR)) {
                Node load = node.input(0);
                Builder builder = Builder.before(graph, load);
                lanes.put(
                        node,
                        builder.load(load.input(0), builder.binary(Op.ADD, load.input(1), node.detail(Integer.class))));
            } else if (node.is(Op.STORE_VECTOR)) {
                Builder builder = Builder.before(graph, node);
                for (int lane = 0; lane < 4; lane++) {
                    builder.store(node.input(0), builder.binary(Op.ADD, node.input(1), lane), node.input(2 + lane));
                }
                node.block().nodes().remove(node);
            }
        }
        graph.replace(lanes);
        DeadCodeElimination.run(graph);
    }
}
