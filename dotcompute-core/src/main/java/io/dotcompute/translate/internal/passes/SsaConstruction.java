package io.dotcompute.translate.internal.passes;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns variables back into SSA values. It makes a phi wherever one might be needed, and leaves the rest to the simplifier. */
final class SsaConstruction {
    private SsaConstruction() {}

    static void run(Graph graph) {
        graph.normalizeEdges();
        Liveness liveness = new Liveness(graph);
        Map<Block, Map<Variable, Node>> atEnd = new HashMap<>();
        Map<Node, Variable> phis = new LinkedHashMap<>();
        Map<Node, Node> reads = new HashMap<>();
        for (Block block : graph.blocks()) {
            Map<Variable, Node> values = new HashMap<>();
            for (Variable variable : liveness.at(block)) {
                Node value = switch (block.predecessors().size()) {
                    case 0 ->
                        variable.type() == Type.POINTER
                                ? graph.array(variable.targets().get(0))
                                : graph.constant(variable.type(), 0);
                    case 1 -> valueAt(atEnd, block.predecessors().get(0), variable);
                    default ->
                        block.insert(0, new Node(Op.PHI, variable.type(), null, List.of()).named(variable.name()));
                };
                if (block.predecessors().size() > 1) {
                    phis.put(value, variable);
                }
                values.put(variable, value);
            }
            for (Node node : block.nodes()) {
                if (node.is(Op.SET)) {
                    values.put(node.detail(Variable.class), node.input(0));
                } else if (node.is(Op.GET)) {
                    reads.put(node, requireNonNull(values.get(node.detail(Variable.class))));
                }
            }
            block.nodes().removeIf(node -> node.is(Op.SET));
            atEnd.put(block, values);
        }
        phis.forEach((phi, variable) ->
                phi.block().predecessors().forEach(from -> phi.inputs().add(valueAt(atEnd, from, variable))));
        graph.replace(reads);
        Simplifier.run(graph);
    }

    private static Node valueAt(Map<Block, Map<Variable, Node>> atEnd, Block block, Variable variable) {
        return requireNonNull(requireNonNull(atEnd.get(block)).get(variable));
    }
}
