package io.dotcompute.translate.internal.ir;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** A natural loop. Its blocks are in reverse post-order, the header first. */
public record Loop(Block header, Set<Block> blocks) {
    /** Outer loops come before the loops in them. */
    public static List<Loop> findAll(Dominators dominators) {
        List<Loop> loops = new ArrayList<>();
        for (Block header : dominators.order()) {
            List<Block> latches = header.predecessors().stream()
                    .filter(from -> dominators.dominates(header, from))
                    .toList();
            if (!latches.isEmpty()) {
                List<Block> blocks =
                        new ArrayList<>(Traversals.reachable(latches, Block::predecessors, block -> block != header));
                blocks.add(header);
                blocks.sort(Comparator.comparingInt(dominators::rank));
                loops.add(new Loop(header, new LinkedHashSet<>(blocks)));
            }
        }
        return loops;
    }

    public boolean contains(Block block) {
        return blocks.contains(block);
    }

    public boolean defines(Node node) {
        return !node.isLeaf() && contains(node.block());
    }

    public List<Node> nodes() {
        return blocks.stream().flatMap(block -> block.nodes().stream()).toList();
    }

    public boolean has(Predicate<Node> test) {
        return blocks.stream().anyMatch(block -> block.has(test));
    }

    /** The blocks outside it that lead to the header. */
    public List<Block> entries() {
        return header.predecessors().stream().filter(from -> !contains(from)).toList();
    }

    /** The blocks in it that lead back to the header. */
    public List<Block> latches() {
        return header.predecessors().stream().filter(this::contains).toList();
    }

    /** The blocks just outside it. */
    public List<Block> exits() {
        return blocks.stream()
                .flatMap(block -> block.successors().stream())
                .filter(to -> !contains(to))
                .toList();
    }
}
