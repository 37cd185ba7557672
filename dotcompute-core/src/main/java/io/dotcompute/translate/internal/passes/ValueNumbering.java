package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Folding;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Folds constants, and drops each phi, calculation or check that an earlier one makes redundant. */
final class ValueNumbering {
    private record Key(Op op, Type type, @Nullable Object detail, List<Node> inputs) {}

    private ValueNumbering() {}

    static boolean run(Graph graph) {
        Dominators dominators = new Dominators(graph);
        Map<Node, Node> replacements = new HashMap<>();
        Map<Key, List<Node>> seen = new HashMap<>();
        for (Node node : graph.nodes()) {
            node.inputs().replaceAll(input -> Graph.resolve(replacements, input));
            Node same = node.is(Op.PHI) ? onlyInput(node) : Folding.simplify(node, Builder.before(graph, node));
            if (same == null && (node.op().kind() == Op.Kind.PURE || node.op().isCheck())) {
                Object detail = node.detail() instanceof Fault fault ? fault.kind() : node.detail();
                List<Node> equivalents = seen.computeIfAbsent(
                        new Key(node.op(), node.type(), detail, List.copyOf(node.inputs())),
                        unused -> new ArrayList<>());
                same = equivalents.stream()
                        .filter(earlier -> dominators.dominates(earlier.block(), node.block()))
                        .findFirst()
                        .orElse(null);
                if (same == null) {
                    equivalents.add(node);
                }
            }
            if (same != null) {
                replacements.put(node, same.isConstant() ? same : same.named(node.name()));
            }
        }
        graph.replace(replacements);
        return !replacements.isEmpty();
    }

    private static @Nullable Node onlyInput(Node phi) {
        List<Node> others =
                phi.inputs().stream().filter(input -> input != phi).distinct().toList();
        return others.size() == 1 ? others.get(0) : null;
    }
}
