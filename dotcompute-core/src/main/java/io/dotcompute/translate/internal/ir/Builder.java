package io.dotcompute.translate.internal.ir;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Adds nodes at one place in a graph, folding what it can. */
public final class Builder {
    private final Graph graph;
    private Block block;
    private @Nullable Node before;
    private @Nullable Position position;

    /** Continues a block that has no exit yet. */
    public Builder(Graph graph, Block block) {
        this.graph = graph;
        this.block = block;
    }

    public static Builder before(Graph graph, Node node) {
        Builder builder = new Builder(graph, node.block());
        builder.before = node;
        builder.position = node.position();
        return builder;
    }

    public Graph graph() {
        return graph;
    }

    public Block block() {
        return block;
    }

    public void continueIn(Block next) {
        block = next;
        before = null;
    }

    /** Removes a node of the current block, to build in its place. Returns a new block with what followed it. */
    public Block cutOut(Node node) {
        Block rest = block().splitAt(block().nodes().indexOf(node));
        rest.nodes().remove(node);
        setPosition(node.position());
        return rest;
    }

    public void setPosition(@Nullable Position line) {
        position = line;
    }

    public Node add(Op op, Type type, @Nullable Object detail, Node... inputs) {
        Node node = new Node(op, type, detail, List.of(inputs)).at(position);
        Node folded = Folding.simplify(node, this);
        return folded != null
                ? folded
                : block.insert(
                        before == null ? block.nodes().size() : block.nodes().indexOf(before), node);
    }

    public Node effect(Op op, @Nullable Object detail, Node... inputs) {
        return add(op, Type.VOID, detail, inputs);
    }

    public Node binary(Op op, Node left, Node right) {
        return add(op, left.type(), null, left, right);
    }

    public Node binary(Op op, Node left, long right) {
        return binary(op, left, graph.constant(left.type(), right));
    }

    public Node convert(Node value, Type type) {
        return add(Op.CONVERT, type, null, value);
    }

    public Node compare(Node left, Relation relation, Node right) {
        return add(Op.COMPARE, Type.BOOL, relation, left, right);
    }

    public Node compare(Node left, Relation relation, long right) {
        return compare(left, relation, graph.constant(left.type(), right));
    }

    public Node not(Node test) {
        return add(Op.NOT, Type.BOOL, null, test);
    }

    public Node select(Node test, Node ifTrue, Node ifFalse) {
        return add(Op.SELECT, ifTrue.type(), null, test, ifTrue, ifFalse);
    }

    public Node load(Node pointer, Node index) {
        return add(Op.LOAD, Type.of(pointer.target().element()), null, pointer, index);
    }

    public void store(Node pointer, Node index, Node value) {
        effect(Op.STORE, null, pointer, index, value);
    }

    public Node get(Variable variable) {
        return add(Op.GET, variable.type(), variable);
    }

    public void set(Variable variable, Node value) {
        effect(Op.SET, variable, value);
    }

    /** A number's bits as an int or a long. */
    public Node toBits(Node value) {
        return add(Op.REINTERPRET, value.type().bits() == 64 ? Type.LONG : Type.INT, null, value);
    }

    public Node fromBits(Node bits, Type type) {
        return add(Op.REINTERPRET, type, null, convert(bits, type.bits() == 64 ? Type.LONG : Type.INT));
    }

    /** An id counted over all three dimensions, x varying fastest. */
    public Node linearId(ItemQuery.Kind id, ItemQuery.Kind size, Type type) {
        Node result = convert(graph.item(id, 2), type);
        for (int dimension = 1; dimension >= 0; dimension--) {
            result = binary(
                    Op.ADD,
                    binary(Op.MUL, result, convert(graph.item(size, dimension), type)),
                    convert(graph.item(id, dimension), type));
        }
        return result;
    }

    /** The product of a size over all three dimensions. */
    public Node volume(ItemQuery.Kind size, Type type) {
        Node area = binary(Op.MUL, convert(graph.item(size, 0), type), convert(graph.item(size, 1), type));
        return binary(Op.MUL, area, convert(graph.item(size, 2), type));
    }

    public void jump(Block target) {
        effect(Op.JUMP, null);
        block.linkTo(target);
    }

    public void branch(Node test, Block ifTrue, Block ifFalse) {
        effect(Op.BRANCH, null, test);
        block.linkTo(ifTrue);
        block.linkTo(ifFalse);
    }

    /** Adds {@code for (k = from; k < to; k += step) body(k)}, and continues after it. */
    public void loop(Node from, Node to, Node step, Consumer<Node> body) {
        Block header = new Block();
        Block inside = new Block();
        Block after = new Block();
        jump(header);
        continueIn(header);
        Node counter = header.add(new Node(Op.PHI, from.type(), null, List.of(from)).named("k"));
        branch(compare(counter, Relation.LT, to), inside, after);
        continueIn(inside);
        body.accept(counter);
        counter.inputs().add(binary(Op.ADD, counter, step));
        jump(header);
        continueIn(after);
    }
}
