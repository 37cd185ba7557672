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
    /** Each block's place in a pre-order of the tree, which its subtree follows. */
    private final int[] starts;

    private final int[] sizes;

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
        starts = new int[parents.length];
        sizes = new int[parents.length];
        Arrays.fill(sizes, 1);
        for (int rank = parents.length - 1; rank > 0; rank--) {
            starts[rank] = sizes[parents[rank]];
            sizes[parents[rank]] += sizes[rank];
        }
        for (int rank = 1; rank < parents.length; rank++) {
            starts[rank] += starts[parents[rank]];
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
        int distance = starts[rank(below)] - starts[top];
        return distance >= 0 && distance < sizes[top];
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
