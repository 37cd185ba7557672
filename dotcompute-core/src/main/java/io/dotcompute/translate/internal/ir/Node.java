package io.dotcompute.translate.internal.ir;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.host.HostPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One instruction, and the value that it gives. Compared by identity. */
public final class Node {
    private final Op op;
    private final Type type;
    private final List<Node> inputs;
    private final @Nullable Object detail;
    private @Nullable Block block;
    private @Nullable Position position;
    private @Nullable String name;
    private Proof proof = Proof.NONE;

    public Node(Op op, Type type, @Nullable Object detail, List<Node> inputs) {
        this.op = op;
        this.type = type;
        this.detail = detail;
        this.inputs = new ArrayList<>(inputs);
    }

    public Op op() {
        return op;
    }

    public boolean is(Op expected) {
        return op == expected;
    }

    public Type type() {
        return type;
    }

    /** The mutable list itself. */
    public List<Node> inputs() {
        return inputs;
    }

    public Node input(int index) {
        return inputs.get(index);
    }

    public @Nullable Object detail() {
        return detail;
    }

    public <T> T detail(Class<T> expected) {
        return expected.cast(requireNonNull(detail));
    }

    public boolean isLeaf() {
        return op.kind() == Op.Kind.LEAF;
    }

    public boolean isConvergent() {
        return op.kind() == Op.Kind.CONVERGENT;
    }

    /** The input that gives the item to name in this node's exception, or null if that is the work item. */
    public @Nullable Node faultItem() {
        return detail() instanceof Fault fault && fault.hasItem() ? input(inputs().size() - 1) : null;
    }

    /** Whether an item can raise an exception here. */
    public boolean canFault() {
        return op.isCheck() || op == Op.THROW || op == Op.FAIL;
    }

    public boolean isConstant() {
        return op == Op.CONSTANT;
    }

    public boolean isConstant(long value) {
        return isConstant() && bits() == value;
    }

    /** The value of an integer constant, or the raw bits of a float one. */
    public long bits() {
        return detail(Long.class);
    }

    /** Whether this converts an int to a long. */
    public boolean widens() {
        return op == Op.CONVERT && type == Type.LONG && input(0).type == Type.INT;
    }

    /** The int that this widens, or else this node. */
    public Node unwidened() {
        return widens() ? input(0) : this;
    }

    /** The value that this phi takes when its block is entered from a predecessor. */
    public Node incoming(Block from) {
        return input(block().predecessors().indexOf(from));
    }

    /** Whether this may read or write the array. */
    public boolean accesses(Memory array) {
        return op.accessesMemory() && input(0).targets().contains(array);
    }

    /** For an access to memory, the column of packed objects that it certainly goes to, if any. */
    public HostPath.@Nullable Packed packedColumn() {
        Node pointer = input(0);
        return pointer.isLeaf()
                        && pointer.target().space() == Memory.Space.GLOBAL
                        && pointer.target().path() instanceof HostPath.Packed packed
                ? packed
                : null;
    }

    public Block block() {
        return requireNonNull(block);
    }

    void placeIn(Block owner) {
        block = owner;
    }

    public @Nullable Position position() {
        return position;
    }

    public Node at(@Nullable Position line) {
        position = line;
        return this;
    }

    /** The Java variable that first held it. */
    public @Nullable String name() {
        return name;
    }

    public Node named(@Nullable String variable) {
        if (name == null) {
            name = variable;
        }
        return this;
    }

    public Proof proof() {
        return proof;
    }

    public void prove(Proof strength) {
        proof = strength;
    }

    /** A clone with the same inputs, in no block. */
    public Node copy() {
        Node copy = new Node(op, type, detail, inputs).at(position).named(name);
        copy.proof = proof;
        return copy;
    }

    /** The arrays that this pointer may point to. They all have the same space and element type. */
    public List<Memory> targets() {
        Set<Memory> targets = new LinkedHashSet<>();
        collectTargets(targets, new HashSet<>());
        return List.copyOf(targets);
    }

    /** One of {@link #targets()}. */
    public Memory target() {
        return op == Op.ARRAY ? detail(Memory.class) : targets().get(0);
    }

    private void collectTargets(Set<Memory> targets, Set<Node> seen) {
        if (type != Type.POINTER || !seen.add(this)) {
            return;
        }
        if (op == Op.ARRAY) {
            targets.add(detail(Memory.class));
        } else if (op == Op.GET) {
            targets.addAll(detail(Variable.class).targets());
        }
        inputs.forEach(input -> input.collectTargets(targets, seen));
    }
}
