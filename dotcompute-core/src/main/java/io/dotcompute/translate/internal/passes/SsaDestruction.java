package io.dotcompute.translate.internal.passes;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/** Moves values into variables, so that a pass may reshape the graph and then call {@link SsaConstruction}. */
final class SsaDestruction {
    private SsaDestruction() {}

    /** Leaves no phi, and no value that is used outside its block. */
    static void all(Graph graph) {
        List<Node> phis = graph.nodes().stream().filter(node -> node.is(Op.PHI)).toList();
        Map<Node, Variable> variables = new HashMap<>();
        phis.forEach(phi -> variables.put(phi, variableFor(phi)));
        Map<Node, Node> reads = new HashMap<>();
        for (Node phi : phis) {
            Variable variable = requireNonNull(variables.get(phi));
            for (int i = 0; i < phi.inputs().size(); i++) {
                Builder.before(graph, phi.block().predecessors().get(i).exit()).set(variable, phi.input(i));
            }
            reads.put(phi, Builder.before(graph, phi).get(variable).named(phi.name()));
        }
        graph.replace(reads);
        where(graph, (value, place) -> value.block() != place);
    }

    /** Moves into variables the uses that match a predicate, which gets the value and the block that uses it. */
    static void where(Graph graph, BiPredicate<Node, Block> test) {
        Map<Node, Variable> variables = new LinkedHashMap<>();
        for (Node user : graph.nodes()) {
            for (int i = 0; i < user.inputs().size(); i++) {
                Node value = user.input(i);
                Node place =
                        user.is(Op.PHI) ? user.block().predecessors().get(i).exit() : user;
                if (!value.isLeaf() && test.test(value, place.block())) {
                    user.inputs()
                            .set(
                                    i,
                                    Builder.before(graph, place)
                                            .get(variables.computeIfAbsent(value, SsaDestruction::variableFor)));
                }
            }
        }
        variables.forEach((value, variable) -> {
            Block block = value.block();
            Builder.before(
                            graph,
                            block.nodes()
                                    .get(
                                            value.is(Op.PHI)
                                                    ? block.phis().size()
                                                    : block.nodes().indexOf(value) + 1))
                    .set(variable, value);
        });
    }

    private static Variable variableFor(Node value) {
        return new Variable(value.type(), value.name(), value.targets());
    }
}
