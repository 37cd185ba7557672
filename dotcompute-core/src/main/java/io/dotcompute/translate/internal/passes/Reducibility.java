package io.dotcompute.translate.internal.passes;

import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Gives each loop a single entry again, where a return from recursion jumps into the middle of one. All edges to the entries
 * then set a variable and pass one new header, which branches on it. The graph must have no phis.
 */
final class Reducibility {
    private Reducibility() {}

    static void restore(Graph graph) {
        graph.normalizeEdges();
        restoreWithin(graph, List.of(graph.entry()), new HashSet<>(graph.blocks()));
    }

    /** Finds the strongly connected parts of a region, as Kosaraju's algorithm does, and then those within each. */
    private static void restoreWithin(Graph graph, List<Block> starts, Set<Block> region) {
        Block root = new Block();
        List<Block> order = Traversals.reversePostOrder(
                root,
                block -> (block == root ? starts : block.successors())
                        .stream().filter(region::contains).toList());
        Set<Block> left = new HashSet<>(region);
        for (Block block : order) {
            Set<Block> cycle = left.contains(block)
                    ? Traversals.reachable(block.predecessors(), Block::predecessors, left::contains)
                    : Set.of();
            left.remove(block);
            if (cycle.contains(block)) {
                cycle.forEach(left::remove);
                List<Block> entries = cycle.stream()
                        .filter(member -> !cycle.containsAll(member.predecessors()))
                        .toList();
                if (entries.size() > 1) {
                    addHeader(graph, entries);
                    restoreWithin(graph, entries, cycle);
                } else {
                    cycle.remove(block);
                    restoreWithin(graph, block.successors(), cycle);
                }
            }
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
