package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.analysis.BarrierShape;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.BlockCopies;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Traversals;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Duplicates the code that paths share after a kernel's last barriers, so that each path can have a single exit. */
final class TailDuplication {
    private TailDuplication() {}

    static Graph run(Graph original) {
        if (BarrierShape.isPlain(original) || headThatShares(original).isEmpty()) {
            return original;
        }
        Graph graph = original.copy();
        SsaDestruction.all(graph);
        for (Optional<Block> head = headThatShares(graph); head.isPresent(); head = headThatShares(graph)) {
            separate(head.get(), new Dominators(graph));
        }
        SsaConstruction.run(graph);
        return graph;
    }

    private static Optional<Block> headThatShares(Graph graph) {
        Dominators dominators = new Dominators(graph);
        return BarrierShape.tailHeads(graph, dominators).stream()
                .filter(head ->
                        !BarrierShape.tailFrom(head).stream().allMatch(block -> dominators.dominates(head, block)))
                .findFirst();
    }

    private static void separate(Block head, Dominators dominators) {
        Set<Block> own =
                Traversals.reachable(List.of(head), Block::successors, block -> dominators.dominates(head, block));
        Set<Block> shared = Traversals.reachable(List.of(head), Block::successors, block -> true);
        shared.removeAll(own);
        new BlockCopies(shared).enterFrom(own);
    }
}
