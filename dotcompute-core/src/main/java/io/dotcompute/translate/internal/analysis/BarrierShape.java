package io.dotcompute.translate.internal.analysis;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Classifies the control flow around a kernel's barriers, which decides the workarounds that a CPU driver needs. */
public final class BarrierShape {
    private BarrierShape() {}

    /** Whether the barriers form one sequence that no branch skips. One simple counted loop may repeat part of it. */
    public static boolean isPlain(Graph graph) {
        List<Loop> loops = Loop.findAll(new Dominators(graph)).stream()
                .filter(loop -> loop.has(Node::isConvergent))
                .toList();
        if (loops.size() > 1
                || !loops.stream().allMatch(BarrierShape::isSimple)
                || graph.has(node -> node.isConvergent() && !node.is(Op.BARRIER))) {
            return false;
        }
        List<Block> headers = loops.stream().map(Loop::header).toList();
        Predicate<Block> isBoundary = block -> headers.contains(block) || block.has(Node::isConvergent);
        List<List<Block>> regions = new ArrayList<>(List.of(List.of(graph.entry())));
        graph.blocks().stream()
                .filter(block -> block.has(Node::isConvergent))
                .forEach(block -> regions.add(block.successors()));
        headers.forEach(header -> header.successors().forEach(successor -> regions.add(List.of(successor))));
        return regions.stream().allMatch(starts -> hasOneEnd(starts, isBoundary));
    }

    /**
     * The first block of each tail, which is code with no later barrier. Such a block is entered only from blocks that
     * still lead to a barrier, or by its own loop.
     */
    public static List<Block> tailHeads(Graph graph, Dominators dominators) {
        Set<Block> beforeBarriers = Traversals.reachable(
                graph.blocks().stream()
                        .filter(block -> block.has(Node::isConvergent))
                        .flatMap(block -> block.predecessors().stream())
                        .toList(),
                Block::predecessors,
                block -> true);
        return dominators.order().stream()
                .filter(head -> !beforeBarriers.contains(head)
                        && head.predecessors().stream()
                                .allMatch(from -> beforeBarriers.contains(from) || dominators.dominates(head, from)))
                .toList();
    }

    /** The head and every block reachable from it, except blocks that only return. */
    public static Set<Block> tailFrom(Block head) {
        return Traversals.reachable(List.of(head), Block::successors, block -> !onlyReturns(block));
    }

    public static boolean onlyReturns(Block block) {
        return block.nodes().size() == 1 && block.exit().is(Op.RETURN);
    }

    private static boolean isSimple(Loop loop) {
        return CountedLoop.of(loop) != null
                && loop.header().nodes().stream()
                        .allMatch(
                                node -> Stream.of(Op.PHI, Op.COMPARE, Op.BRANCH).anyMatch(node::is));
    }

    /** Whether all paths from these blocks reach the same boundary first, or all reach the kernel's end. */
    private static boolean hasOneEnd(List<Block> starts, Predicate<Block> isBoundary) {
        List<Block> ends = Traversals.reachable(
                        starts, block -> isBoundary.test(block) ? List.of() : block.successors(), block -> true)
                .stream()
                .filter(block -> isBoundary.test(block) || block.successors().isEmpty())
                .toList();
        return ends.size() == 1 || ends.stream().noneMatch(isBoundary);
    }
}
