package io.dotcompute.translate.internal.ir;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The dominator tree of a graph, or of its reverse. */
public final class Dominators {
    private final List<Block> order;
    private final Map<Block, Integer> ranks = new HashMap<>();
    private final int[] parents;

    public Dominators(Graph graph) {
        this(graph.entry(), Block::successors, Block::predecessors);
    }

    private Dominators(Block root, Function<Block, List<Block>> forward, Function<Block, List<Block>> backward) {
        order = Traversals.reversePostOrder(root, forward);
        order.forEach(block -> ranks.put(block, ranks.size()));
        parents = new int[order.size()];
        Arrays.fill(parents, 1, parents.length, -1);
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int rank = 1; rank < parents.length; rank++) {
                int parent = -1;
                for (Block source : backward.apply(order.get(rank))) {
                    Integer other = ranks.get(source);
                    if (other != null && parents[other] >= 0) {
                        parent = parent < 0 ? other : commonAncestor(parent, other);
                    }
                }
                changed |= parent != parents[rank];
                parents[rank] = parent;
            }
        }
    }

    /** Post-dominators, for paths that end in one of these blocks. The root is a virtual exit block. */
    public static Dominators towards(List<Block> ends) {
        Block root = new Block();
        return new Dominators(
                root,
                block -> block == root ? ends : block.predecessors(),
                block -> ends.contains(block)
                        ? Stream.concat(Stream.of(root), block.successors().stream())
                                .toList()
                        : block.successors());
    }

    /** Parents come before their children. */
    public List<Block> order() {
        return order;
    }

    public boolean contains(Block block) {
        return ranks.containsKey(block);
    }

    public int rank(Block block) {
        return requireNonNull(ranks.get(block));
    }

    /** The root is its own parent. */
    public Block parent(Block block) {
        return order.get(parents[rank(block)]);
    }

    public boolean dominates(Block above, Block below) {
        int top = rank(above);
        int at = rank(below);
        while (at > top) {
            at = parents[at];
        }
        return at == top;
    }

    /** Whether every cycle has a single entry. */
    public boolean isReducible() {
        return order.stream()
                .allMatch(from ->
                        from.successors().stream().allMatch(to -> rank(to) > rank(from) || dominates(to, from)));
    }

    private int commonAncestor(int first, int second) {
        int a = first;
        int b = second;
        while (a != b) {
            if (a > b) {
                a = parents[a];
            } else {
                b = parents[b];
            }
        }
        return a;
    }
}
