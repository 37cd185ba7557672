package io.dotcompute.translate.internal.frontend;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.analysis.RangeArithmetic;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Builtin;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the arrays that an item has in memory of its own. {@link GroupArrays} builds on it for a work-group's. */
final class Allocations {
    static final int MAX_PRIVATE_BYTES = 32 << 10;
    private static final int DEFAULT_MAX_LENGTH = 128;
    private static final int BOUND_DEPTH = 6;
    static final String UNNAMED = "array";

    private final Translation translation;
    private final List<Memory> privateArrays = new ArrayList<>();
    private int maxLength = DEFAULT_MAX_LENGTH;

    Allocations(Translation translation) {
        this.translation = translation;
    }

    void limitLength(int elements) {
        maxLength = elements;
    }

    Value.ArrayRef reference(Class<?> type, Memory memory, Node start, List<Node> lengths) {
        return Value.ArrayRef.of(
                type,
                translation.graph.array(memory),
                start,
                translation.graph.constant(0),
                lengths,
                Set.of(new Value.Origin(memory, false)));
    }

    /** @param sizes of the first dimensions */
    Value privateArray(Class<?> type, List<Node> sizes) {
        refuseNegative(sizes);
        ElementType element = ElementAccess.storedAs(type);
        if (element == null || sizes.size() <= type.getName().lastIndexOf('[')) {
            List<Node> inner = sizes.subList(1, sizes.size());
            return translation.objectArrays.allocate(
                    type,
                    sizes.get(0),
                    index -> inner.isEmpty() ? Value.Null.NULL : privateArray(type.getComponentType(), inner));
        }
        Node count = count(sizes);
        long capacity = count.isConstant()
                ? count.bits()
                : Math.max(
                        0,
                        Math.min(
                                maxLength,
                                RangeArithmetic.of(count, BOUND_DEPTH).high()));
        checkLength(count, capacity, "To allow more, call KernelLimits.arrayLength at the kernel's start");
        Memory memory = memoryHere(Memory.Space.PRIVATE, type, element);
        // Empty arrays take room too, since their starts tell them apart.
        Node start = reserve(memory, Math.max(1, capacity * memory.stride()));
        Builder builder = translation.builder;
        Node length = builder.binary(Op.MUL, builder.convert(count, Type.INT), memory.stride());
        zero(memory, start, builder.binary(Op.ADD, start, length), translation.graph.constant(1));
        Value.ArrayRef array = reference(type, memory, start, sizes);
        return translation.hints.replacedRows.contains(memory)
                ? translation.objectArrays.allocate(
                        type,
                        sizes.get(0),
                        row -> translation.elements.loadUnchecked(array, translation.graph.constant(row)))
                : array;
    }

    void refuseNegative(List<Node> sizes) {
        for (Node size : sizes) {
            translation.exceptions.failIf(
                    translation.builder.compare(size, Relation.LT, 0), Fault.Kind.NEGATIVE_SIZE, "", size, size);
        }
    }

    /** Their product, as a long that does not wrap. */
    Node count(List<Node> sizes) {
        Builder builder = translation.builder;
        Node count = builder.convert(sizes.get(0), Type.LONG);
        for (int at = 1; at < sizes.size(); at++) {
            Node small = at == 1 ? count : builder.binary(Op.MIN, count, Integer.MAX_VALUE);
            count = builder.binary(Op.MUL, small, builder.convert(sizes.get(at), Type.LONG));
        }
        return count;
    }

    void checkLength(Node length, long limit, String remedy) {
        translation.exceptions.failIf(
                translation.builder.compare(length, Relation.GT, limit),
                Fault.Kind.ARRAY_LIMIT,
                remedy,
                length,
                translation.graph.constant(Type.LONG, limit));
    }

    Memory memoryHere(Memory.Space space, Class<?> type, ElementType element) {
        Memory memory = translation.hints.memories.computeIfAbsent(
                translation.site().child(type), unused -> Memory.allocated(UNNAMED, space, element, 0));
        memory.setStride(ElementAccess.stride(type));
        return memory;
    }

    /**
     * Finds the start of a new array in the memory of its place. That has a slot for each reference that may still lead
     * to an earlier array of this place, and one more, so one is always free.
     */
    private Node reserve(Memory memory, long length) {
        Builder builder = translation.builder;
        Graph graph = translation.graph;
        List<Node> taken = Values.arraysIn(translation.frame.slots()).stream()
                .filter(array -> array.origins().contains(new Value.Origin(memory, false))
                        && array.parts().get(1) instanceof Value.Scalar)
                .map(Value.ArrayRef::start)
                .distinct()
                .toList();
        Recursion owner = translation.recursions().stream()
                .filter(recursion -> recursion.site == translation.hints.perLevel.get(memory))
                .findFirst()
                .orElse(null);
        int slots = taken.size() + 1;
        long total = Math.min(length, Integer.MAX_VALUE) * slots * (owner == null ? 1 : owner.subroutine.maxDepth());
        long used = privateArrays.stream().mapToLong(Memory::fixedBytes).sum();
        if (slots > Long.SIZE || used + total * memory.element().bytes() > MAX_PRIVATE_BYTES) {
            throw translation.refuseCaller(
                    "allocate more than " + MAX_PRIVATE_BYTES + " bytes of local arrays for each item"
                            + (owner != null
                                    ? ", counting this one for each of " + owner.subroutine.maxDepth()
                                            + " recursive calls"
                                    : slots > 1
                                            ? ", counting the " + slots + " from this line that it may keep at once"
                                            : ""),
                    (owner == null ? "Make" : "Lower KernelLimits.stackDepth or KernelLimits.arrayLength, or make")
                            + " the array before the launch, with a part for each item");
        }
        memory.setLength((int) total);
        privateArrays.add(memory);
        Node mask = graph.constant(Type.LONG, 0);
        for (Node start : taken) {
            Node slot = builder.binary(Op.DIV, start, length);
            slot = owner == null ? slot : builder.binary(Op.REM, slot, slots);
            mask = builder.binary(Op.OR, mask, builder.binary(Op.SHL, graph.constant(Type.LONG, 1), slot));
        }
        Node free = builder.add(Op.CALL, Type.INT, Builtin.TRAILING_ZEROS, builder.binary(Op.XOR, mask, -1));
        Node slot = builder.binary(Op.MIN, free, slots - 1);
        if (owner != null) {
            // The depth stays 0 if a later pass finds that all calls are tail calls.
            Node level = builder.binary(Op.SUB, builder.binary(Op.MAX, builder.get(owner.subroutine.depth()), 1), 1);
            slot = builder.binary(Op.ADD, builder.binary(Op.MUL, level, slots), slot);
        }
        return builder.binary(Op.MUL, slot, length);
    }

    /** The number of private arrays allocated so far. */
    int count() {
        return privateArrays.size();
    }

    /** Also true for an array that this pass has yet to allocate. */
    boolean isSince(Memory memory, int count) {
        return memory.space() == Memory.Space.PRIVATE
                && !privateArrays.subList(0, count).contains(memory);
    }

    void forgetSince(int count) {
        privateArrays.subList(count, privateArrays.size()).clear();
    }

    void name(Node pointer, @Nullable String variable) {
        if (!pointer.is(Op.ARRAY)) {
            pointer.named(variable);
        } else if (variable != null
                && pointer.target().space() != Memory.Space.GLOBAL
                && pointer.target().name().equals(UNNAMED)) {
            pointer.target().rename(variable);
        }
    }

    void zero(Memory memory, Node from, Node to, Node step) {
        Graph graph = translation.graph;
        translation.builder.loop(
                from,
                to,
                step,
                index -> translation.builder.store(
                        graph.array(memory), index, graph.constant(Type.of(memory.element()), 0)));
    }
}
