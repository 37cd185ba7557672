package io.dotcompute.translate.internal.opencl;

import io.dotcompute.translate.internal.analysis.BarrierShape;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Orders;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gives the code after a kernel's last meeting one way out. With several, PoCL 3.1 sends every item the way that the
 * first one went, and so past its own checks.
 */
final class Tails {
    private final Map<Node, Statement> exits = new HashMap<>();
    private final List<Statement> endings = new ArrayList<>();

    Tails(Graph graph, Names names) {
        if (BarrierShape.isPlain(graph)) {
            return;
        }
        Dominators dominators = new Dominators(graph);
        Set<Block> beforeMeetings = Orders.reachable(
                graph.blocks().stream()
                        .filter(block -> block.has(Node::isMeeting))
                        .flatMap(block -> block.predecessors().stream())
                        .toList(),
                Block::predecessors,
                block -> true);
        for (Block head : dominators.order()) {
            if (!beforeMeetings.contains(head) && beforeMeetings.containsAll(waysInto(head, dominators))) {
                Set<Block> tail = Orders.reachable(List.of(head), Block::successors, block -> !onlyReturns(block));
                if (tail.stream().allMatch(block -> dominators.dominates(head, block))) {
                    join(tail, names);
                }
            }
        }
    }

    /** Tails may share such a block. */
    static boolean onlyReturns(Block block) {
        return block.nodes().size() == 1 && block.exit().is(Op.RETURN);
    }

    private static List<Block> waysInto(Block block, Dominators dominators) {
        return block.predecessors().stream()
                .filter(from -> !dominators.dominates(block, from))
                .toList();
    }

    private void join(Set<Block> tail, Names names) {
        List<Node> leaving = new ArrayList<>();
        for (Block block : tail) {
            for (Node node : block.nodes()) {
                if (node.isMeeting()) {
                    leaving.clear();
                } else if (node.op().isCheck()
                        || node.is(Op.THROW)
                        || node.is(Op.RETURN)
                        || (node == block.exit() && block.successors().stream().anyMatch(Tails::onlyReturns))) {
                    leaving.add(node);
                }
            }
        }
        if (leaving.size() > 1) {
            String label = names.fresh("finish");
            leaving.forEach(node -> exits.put(node, new Statement.Jump("goto " + label)));
            endings.addAll(List.of(new Statement.Target(label), Statements.REGROUP, Statements.RETURN));
        }
    }

    /** How an item leaves the kernel at a return, a throw, a failed check, or a jump to a bare return. */
    Statement exitAt(Node node) {
        return exits.getOrDefault(node, Statements.RETURN);
    }

    /** What follows the kernel's body. */
    List<Statement> endings() {
        return endings;
    }
}
