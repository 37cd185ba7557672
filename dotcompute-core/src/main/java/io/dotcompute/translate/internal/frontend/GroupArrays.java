package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Folding;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes the arrays that a work-group has in local memory. */
final class GroupArrays {
    private static final int MAX_LOCAL_BYTES = 1 << 22;

    /** An array that the group's size decides gets room for the largest of these groups that needs no more than this. */
    private static final int MAX_GROUP_SIZED_ELEMENTS = 4096;

    private static final int[][] LARGE_GROUPS = {
        {1024, 1, 1}, {1, 1024, 1}, {256, 1, 1}, {32, 32, 1}, {16, 16, 1}, {16, 8, 8}, {8, 8, 8}
    };

    private final Translation translation;
    private final Allocations allocations;
    private final List<Memory> arrays = new ArrayList<>();
    private @Nullable Memory shared;

    GroupArrays(Translation translation) {
        this.translation = translation;
        allocations = translation.allocations;
    }

    Value allocate(Class<?> type, List<Node> sizes) {
        if (translation.isRepeated()) {
            throw translation.refuse(
                    "ask for local memory inside a loop or recursion", "Ask for it once, before the loop");
        }
        ElementType element = ElementAccess.storedAs(type);
        if (element == null) {
            throw translation.refuse(
                    "keep a " + type.getSimpleName() + " in local memory", "Use records of primitives");
        }
        allocations.refuseNegative(sizes);
        Node count = allocations.count(sizes);
        long capacity = count.isConstant()
                ? count.bits()
                : Stream.of(LARGE_GROUPS)
                        .mapToLong(group -> evaluate(count, group))
                        .filter(elements -> elements <= MAX_GROUP_SIZED_ELEMENTS)
                        .max()
                        .orElse(MAX_GROUP_SIZED_ELEMENTS);
        allocations.checkLength(count, capacity, "Use smaller work-groups, or give the local memory a constant size");
        Memory memory = allocations.memoryHere(Memory.Space.LOCAL, type, element);
        if (capacity > MAX_LOCAL_BYTES / memory.stride() / element.bytes()) {
            throw translation.refuse(
                    "allocate more than " + MAX_LOCAL_BYTES + " bytes of local memory in one array",
                    "Make the array before the launch, with a part for each item");
        }
        memory.setLength((int) capacity * memory.stride());
        arrays.add(memory);
        return allocations.reference(type, memory, translation.graph.constant(0), sizes);
    }

    private long evaluate(Node size, int[] group) {
        if (size.isConstant()) {
            return size.bits();
        }
        if (size.detail() instanceof ItemQuery query && query.kind() == ItemQuery.Kind.LOCAL_SIZE) {
            return group[query.dimension()];
        }
        if (size.widens()) {
            return evaluate(size.input(0), group);
        }
        if (size.op().kind() != Op.Kind.PURE
                || size.detail() != null
                || size.inputs().size() != 2) {
            throw translation.refuse(
                    "size local memory by anything but constants and WorkItem.localSize",
                    "Use Constant.of(size), or the shared memory that each launch sizes");
        }
        return Folding.evaluate(size.op(), size.type(), evaluate(size.input(0), group), evaluate(size.input(1), group));
    }

    Value shared(Class<?> type) {
        ElementType element = requireNonNull(ElementAccess.storedAs(type));
        if (shared == null) {
            shared = translation.hints.memories.computeIfAbsent(
                    element,
                    unused ->
                            Memory.allocated(Allocations.UNNAMED, Memory.Space.LOCAL, element, Memory.SIZED_AT_LAUNCH));
            arrays.add(0, shared);
        } else if (shared.element() != element) {
            throw translation.refuse("use its shared memory as two types", "Give one of the arrays a fixed size");
        }
        return allocations.reference(type, shared, translation.graph.constant(0), List.of(length(shared)));
    }

    /** Adds the prologue in which the work-group zeroes its local memory. */
    void zeroAtStart() {
        if (!arrays.isEmpty()) {
            Builder builder = translation.builder;
            Node first = builder.linearId(ItemQuery.Kind.LOCAL_ID, ItemQuery.Kind.LOCAL_SIZE, Type.INT);
            Node step = builder.volume(ItemQuery.Kind.LOCAL_SIZE, Type.INT);
            arrays.forEach(memory -> allocations.zero(memory, first, length(memory), step));
            builder.effect(Op.BARRIER, new Fault(Fault.Kind.DIVERGENCE, translation.position()));
        }
    }

    private Node length(Memory memory) {
        return memory.isShared()
                ? translation.graph.input(Type.INT, new Input.SharedLength(memory.element()))
                : translation.graph.constant(memory.length());
    }
}
