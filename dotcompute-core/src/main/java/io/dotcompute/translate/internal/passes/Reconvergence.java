package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.analysis.BarrierShape;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.BlockCopies;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes a group reconverge before it leaves one arm of a branch between barriers. PoCL 3.1 copies the rest of the
 * kernel for each edge out of such an arm, and then sends every item along the edge that the first one took.
 */
final class Reconvergence {
    private final Graph graph;
    private final ConvergencePoints convergence;

    private Reconvergence(Graph graph) {
        this.graph = graph;
        BarrierDivergence.exposeChecks(graph);
        convergence = new ConvergencePoints(graph);
        convergence.addBranches(convergence::exitsEarly);
        SsaDestruction.all(graph);
    }

    /** @param original a graph that {@link BarrierDivergence} has already processed */
    static Graph run(Graph original) {
        if (BarrierShape.isPlain(original)) {
            return original;
        }
        Graph graph = original.copy();
        if (!new Reconvergence(graph).reconvergeArms()) {
            return original;
        }
        SsaConstruction.run(graph);
        return graph;
    }

    /**
     * Visits earlier arms first, so that a block is marked as entered by the whole group only after the arms that lead
     * to it have reconverged.
     */
    private boolean reconvergeArms() {
        Set<Block> enteredTogether = new HashSet<>();
        convergence.points().forEach(point -> enteredTogether.addAll(point.successors()));
        boolean changed = false;
        for (Block head : graph.blocks()) {
            if (enteredTogether.contains(head) && !isPoint(head) && convergence.leadsToBarrier(head)) {
                Dominators dominators = new Dominators(graph);
                Set<Block> arm = upToPoint(List.of(head));
                arm.removeIf(block -> !dominators.dominates(head, block));
                List<Block> exits = arm.stream()
                        .flatMap(block -> block.successors().stream())
                        .filter(block -> !arm.contains(block))
                        .toList();
                Block point = convergence.nextPoint(head);
                if (exits.size() == 1) {
                    enteredTogether.addAll(exits);
                } else if (!dominators.dominates(head, point)) {
                    reconverge(arm, new BlockCopies(upToPoint(exits)), point);
                    changed = true;
                }
            }
        }
        return changed;
    }

    /** Gives the arm its own copy of the path to the next point, with one edge to that point. */
    private void reconverge(Set<Block> arm, BlockCopies shared, Block point) {
        Builder join = new Builder(graph, new Block());
        shared.enterFrom(arm);
        for (Block block : List.copyOf(point.predecessors())) {
            if (arm.contains(block) || shared.blocks().contains(block)) {
                block.redirect(point, join.block());
            }
        }
        join.effect(Op.REGROUP, null);
        join.jump(point);
    }

    private Set<Block> upToPoint(List<Block> starts) {
        return Traversals.reachable(starts, Block::successors, block -> !isPoint(block));
    }

    private boolean isPoint(Block block) {
        return convergence.points().contains(block);
    }
}
