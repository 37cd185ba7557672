package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.analysis.BarrierShape;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives the code after a kernel's last barrier a single exit. With several, PoCL 3.1 sends every item along the path
 * that the first one took, which skips the item's own checks.
 */
final class SingleExit {
    private final Map<Node, Statement> exits = new HashMap<>();
    private final List<Statement> endings = new ArrayList<>();

    SingleExit(Graph graph, NameAllocator names) {
        if (!BarrierShape.isPlain(graph)) {
            // After the passes, tails share only blocks that do nothing but return.
            BarrierShape.tailHeads(graph, new Dominators(graph))
                    .forEach(head -> join(BarrierShape.tailFrom(head), names));
        }
    }

    private void join(Set<Block> tail, NameAllocator names) {
        List<Node> leaving = new ArrayList<>();
        for (Block block : tail) {
            for (Node node : block.nodes()) {
                if (node.isConvergent()) {
                    leaving.clear();
                } else if (node.op().isCheck()
                        || node.is(Op.THROW)
                        || node.is(Op.RETURN)
                        || (node == block.exit() && block.successors().stream().anyMatch(BarrierShape::onlyReturns))) {
                    leaving.add(node);
                }
            }
        }
        if (leaving.size() > 1) {
            String label = names.fresh("finish");
            leaving.forEach(node -> exits.put(node, new Statement.Jump("goto " + label)));
            endings.addAll(List.of(new Statement.Target(label), StatementWriter.REGROUP, StatementWriter.RETURN));
        }
    }

    /** How an item leaves the kernel at a return, a throw, a failed check, or a jump to a bare return. */
    Statement exitAt(Node node) {
        return exits.getOrDefault(node, StatementWriter.RETURN);
    }

    /** What follows the kernel's body. */
    List<Statement> endings() {
        return endings;
    }
}
