package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Which values may differ between the items of a work-group, and which blocks only some of them may run. */
final class Uniformity {
    private final Set<Node> varying = new HashSet<>();
    private final Set<Block> divergent = new HashSet<>();
    private final Set<Memory> written;

    Uniformity(Graph graph, ConvergencePoints convergence) {
        List<Node> nodes = graph.nodes();
        written = nodes.stream()
                .filter(node -> node.op().writes())
                .flatMap(node -> node.input(0).targets().stream())
                .collect(Collectors.toSet());
        for (boolean changed = true; changed; ) {
            changed = false;
            for (Node node : nodes) {
                if (!varying.contains(node) && varies(node)) {
                    changed = varying.add(node);
                    Block block = node.block();
                    if (node.is(Op.BRANCH) && !convergence.points().contains(block) && !convergence.exitsEarly(block)) {
                        divergent.addAll(Traversals.reachable(
                                block.successors(),
                                Block::successors,
                                later -> !convergence.points().contains(later)));
                    }
                }
            }
        }
    }

    /** Whether all items reach this block's branch, and take the same side. */
    boolean isUniformBranch(Block block) {
        return !divergent.contains(block) && !varying.contains(block.exit());
    }

    private boolean varies(Node node) {
        if (node.inputs().stream().anyMatch(input -> varying.contains(input) || isOwnId(input))) {
            return true;
        }
        if (node.op().reads()) {
            return node.input(0).targets().stream()
                    .anyMatch(memory -> memory.space() != Memory.Space.GLOBAL || written.contains(memory));
        }
        return node.isConvergent()
                || node.is(Op.STOPPED)
                || (node.is(Op.PHI)
                        && divergent.contains(node.block())
                        && node.inputs().stream().distinct().count() > 1);
    }

    private static boolean isOwnId(Node node) {
        return node.detail() instanceof ItemQuery query
                && query.kind().isId()
                && query.kind() != ItemQuery.Kind.GROUP_ID;
    }
}
