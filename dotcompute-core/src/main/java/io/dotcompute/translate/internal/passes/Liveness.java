package io.dotcompute.translate.internal.passes;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The variables that may be read, from the start of each block, before they are next set. */
final class Liveness {
    private final Map<Block, Set<Variable>> live = new HashMap<>();

    Liveness(Graph graph) {
        Map<Block, Set<Variable>> assigned = new HashMap<>();
        Map<Variable, List<Block>> readers = new LinkedHashMap<>();
        for (Block block : graph.blocks()) {
            Set<Variable> set = new HashSet<>();
            assigned.put(block, set);
            for (Node node : block.nodes()) {
                if (node.is(Op.SET)) {
                    set.add(node.detail(Variable.class));
                } else if (node.is(Op.GET) && !set.contains(node.detail(Variable.class))) {
                    readers.computeIfAbsent(node.detail(Variable.class), unused -> new ArrayList<>())
                            .add(block);
                }
            }
        }
        readers.forEach((variable, blocks) -> Traversals.reachable(
                        blocks,
                        block -> block.predecessors().stream()
                                .filter(from ->
                                        !requireNonNull(assigned.get(from)).contains(variable))
                                .toList(),
                        block -> true)
                .forEach(block -> live.computeIfAbsent(block, unused -> new LinkedHashSet<>())
                        .add(variable)));
    }

    Set<Variable> at(Block block) {
        return live.getOrDefault(block, Set.of());
    }
}
