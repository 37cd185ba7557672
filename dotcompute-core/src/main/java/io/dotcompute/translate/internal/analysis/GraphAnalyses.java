package io.dotcompute.translate.internal.analysis;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Dominators;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Loop;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The dominators, loops and path conditions of a graph that no longer changes. Safe from many threads. */
public final class GraphAnalyses {
    final Graph graph;
    final Dominators dominators;
    final List<Loop> loops;
    private final Map<Block, PathConditions> conditions = new HashMap<>();

    public GraphAnalyses(Graph graph) {
        this.graph = graph;
        dominators = new Dominators(graph);
        loops = Loop.findAll(dominators);
        for (Block block : dominators.order()) {
            Block parent = dominators.parent(block);
            PathConditions known = conditions.getOrDefault(parent, PathConditions.NONE);
            boolean tested = parent != block
                    && parent.exit().is(Op.BRANCH)
                    && parent.successors().contains(block);
            conditions.put(block, tested ? known.and(parent.exit().input(0), block == parent.successor(0)) : known);
        }
    }

    PathConditions conditionsAt(Block block) {
        return requireNonNull(conditions.get(block));
    }

    /** The loop that a block is the header of, if any. */
    Optional<Loop> loopAt(Block header) {
        return loops.stream().filter(loop -> loop.header() == header).findFirst();
    }

    List<Node> globalAccesses() {
        return graph.nodes().stream()
                .filter(node ->
                        node.op().accessesMemory() && node.input(0).target().space() == Memory.Space.GLOBAL)
                .toList();
    }

    public boolean hasLoop() {
        return !loops.isEmpty();
    }
}
