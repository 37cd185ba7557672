package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives each loop a single entry again, where a return from recursion jumps into the middle of one. All edges to the entries
 * then set a variable and pass one new header, which branches on it. The graph must have no phis.
 */
final class Reducibility {
    private Reducibility() {}

    static void restore(Graph graph) {
        restoreWithin(graph, new LinkedHashSet<>(graph.blocks()));
    }

    private static void restoreWithin(Graph graph, Set<Block> region) {
        Set<Block> left = new LinkedHashSet<>(region);
        for (Block block : region) {
            if (!left.contains(block)) {
                continue;
            }
            Set<Block> cycle = Traversals.reachable(block.predecessors(), Block::predecessors, left::contains);
            if (!cycle.contains(block)) {
                left.remove(block);
                continue;
            }
            cycle.retainAll(Traversals.reachable(List.of(block), Block::successors, cycle::contains));
            left.removeAll(cycle);
            Set<Block> reachable = new HashSet<>(graph.blocks());
            List<Block> entries = region.stream()
                    .filter(member -> cycle.contains(member)
                            && member.predecessors().stream()
                                    .anyMatch(from -> !cycle.contains(from) && reachable.contains(from)))
                    .toList();
            Set<Block> inner = new LinkedHashSet<>(region);
            inner.retainAll(cycle);
            if (entries.size() > 1) {
                addHeader(graph, entries);
            } else {
                inner.removeAll(entries);
            }
            restoreWithin(graph, inner);
        }
    }

    private static void addHeader(Graph graph, List<Block> entries) {
        Variable target = new Variable(Type.INT, "resume_at", List.of());
        Block header = new Block();
        for (int number = 0; number < entries.size(); number++) {
            Block entry = entries.get(number);
            for (Block from : List.copyOf(entry.predecessors())) {
                Builder edge = new Builder(graph, new Block());
                from.redirect(entry, edge.block());
                edge.set(target, graph.constant(number));
                edge.jump(header);
            }
        }
        Builder builder = new Builder(graph, header);
        for (int number = 0; number < entries.size() - 1; number++) {
            Block other = new Block();
            builder.branch(builder.compare(builder.get(target), Relation.EQ, number), entries.get(number), other);
            builder.continueIn(other);
        }
        builder.jump(entries.get(entries.size() - 1));
    }
}
