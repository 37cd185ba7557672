package io.dotcompute.translate.internal.ir;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/** The code of one kernel: the blocks that can be reached from its entry. */
public final class Graph {
    private record Leaf(Op op, Type type, Object detail) {}

    private final Map<Leaf, Node> leaves;
    private Block entry = new Block();

    public Graph() {
        this(new ConcurrentHashMap<>());
    }

    private Graph(Map<Leaf, Node> leaves) {
        this.leaves = leaves;
    }

    public Block entry() {
        return entry;
    }

    public void enterAt(Block block) {
        entry = block;
    }

    public Node constant(Type type, long bits) {
        return leaf(Op.CONSTANT, type, type.bits() == 32 ? (long) (int) bits : bits);
    }

    public Node constant(int value) {
        return constant(Type.INT, value);
    }

    public Node input(Type type, Input input) {
        return leaf(Op.INPUT, type, input);
    }

    public Node array(Memory memory) {
        return leaf(Op.ARRAY, Type.POINTER, memory);
    }

    public Node item(ItemQuery.Kind kind, int dimension) {
        return leaf(Op.ITEM, Type.INT, new ItemQuery(kind, dimension));
    }

    public Node onCpu() {
        return leaf(Op.ON_CPU, Type.BOOL, "on_cpu");
    }

    /** In reverse post-order: a block comes after its predecessors, loops aside. */
    public List<Block> blocks() {
        return Traversals.reversePostOrder(entry, Block::successors);
    }

    public List<Node> nodes() {
        return blocks().stream().flatMap(block -> block.nodes().stream()).toList();
    }

    public boolean has(Predicate<Node> test) {
        return blocks().stream().anyMatch(block -> block.has(test));
    }

    /** The leaves in use, in the order of their first use. */
    public List<Node> leaves(Op op) {
        return nodes().stream()
                .flatMap(node -> node.inputs().stream())
                .filter(input -> input.is(op))
                .distinct()
                .toList();
    }

    public List<Memory> memories() {
        return leaves(Op.ARRAY).stream().map(Node::target).toList();
    }

    public Map<Node, List<Node>> users() {
        Map<Node, List<Node>> users = new HashMap<>();
        for (Node node : nodes()) {
            node.inputs()
                    .forEach(input -> users.computeIfAbsent(input, unused -> new ArrayList<>())
                            .add(node));
        }
        return users;
    }

    /** Removes each key node, and makes its users use the mapped node instead. That node may itself be replaced. */
    public void replace(Map<Node, Node> replacements) {
        for (Block block : blocks()) {
            block.nodes().removeIf(replacements::containsKey);
            block.nodes().forEach(node -> node.inputs().replaceAll(input -> resolve(replacements, input)));
        }
    }

    public static Node resolve(Map<Node, Node> replacements, Node node) {
        Node result = node;
        for (Node next = replacements.get(result); next != null; next = replacements.get(result)) {
            result = next;
        }
        return result;
    }

    /**
     * Removes the edges from unreachable blocks and splits critical edges, so that each successor of a branch has one
     * predecessor.
     */
    public void normalizeEdges() {
        List<Block> blocks = blocks();
        Set<Block> reachable = new HashSet<>(blocks);
        for (Block block : blocks) {
            block.predecessors().stream()
                    .filter(from -> !reachable.contains(from))
                    .toList()
                    .forEach(block::dropPredecessor);
        }
        for (Block block : blocks) {
            if (block.successors().size() > 1) {
                block.successors().stream()
                        .filter(to -> to.predecessors().size() > 1)
                        .toList()
                        .forEach(block::splitEdge);
            }
        }
    }

    /** A deep copy that shares the leaves. */
    public Graph copy() {
        Graph copy = new Graph(leaves);
        copy.entry = new BlockCopies(blocks()).of(entry);
        return copy;
    }

    private Node leaf(Op op, Type type, Object detail) {
        return leaves.computeIfAbsent(new Leaf(op, type, detail), unused -> new Node(op, type, detail, List.of()));
    }
}
