package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the arrays of a kernel: its arguments, its local arrays and its work-group's memory. */
final class Allocations {
    static final int MAX_PRIVATE_BYTES = 8192;
    private static final int MAX_LOCAL_BYTES = 1 << 22;
    private static final String UNNAMED = "array";

    private final Translation translation;
    private final Map<HostPath, Memory> arguments = new HashMap<>();
    private final List<Memory> made = new ArrayList<>();
    private @Nullable Memory shared;

    Allocations(Translation translation) {
        this.translation = translation;
    }

    Node argument(HostPath path, ElementType element, boolean onDevice) {
        return translation.graph.array(
                arguments.computeIfAbsent(path, unused -> Memory.argument(path, element, onDevice)));
    }

    Value.ArrayRef privateArray(Class<?> type, List<Value> sizes) {
        long used = made.stream()
                .filter(memory -> memory.space() == Memory.Space.PRIVATE)
                .mapToLong(Memory::fixedBytes)
                .sum();
        Value.ArrayRef array = allocate(
                Memory.Space.PRIVATE,
                type,
                sizes,
                MAX_PRIVATE_BYTES - used,
                MAX_PRIVATE_BYTES + " bytes of local arrays for each item");
        zero(array.pointer().target(), translation.graph.constant(0), translation.graph.constant(1));
        return array;
    }

    Value groupArray(Class<?> type, Value size) {
        refuseInLoop();
        return allocate(
                Memory.Space.LOCAL,
                type,
                List.of(size),
                MAX_LOCAL_BYTES,
                MAX_LOCAL_BYTES + " bytes of local memory in one array");
    }

    Value sharedArray(Class<?> type) {
        ElementType element = requireNonNull(ElementAccess.storedAs(type));
        if (shared == null) {
            shared = Memory.allocated(UNNAMED, Memory.Space.LOCAL, element, Memory.SIZED_AT_LAUNCH);
            made.add(0, shared);
        } else if (shared.element() != element) {
            throw translation.refuse("use its shared memory as two types", "Give one of the arrays a fixed size");
        }
        return new Value.ArrayRef(
                translation.graph.array(shared), translation.graph.constant(0), List.of(length(shared)), type);
    }

    /** Adds the prologue in which the work-group zeroes its local memory. */
    void clearGroupMemory() {
        List<Memory> memories = made.stream()
                .filter(memory -> memory.space() == Memory.Space.LOCAL)
                .toList();
        if (!memories.isEmpty()) {
            Builder builder = translation.builder;
            Node first = builder.linearId(ItemQuery.Kind.LOCAL_ID, ItemQuery.Kind.LOCAL_SIZE, Type.INT);
            Node step = builder.volume(ItemQuery.Kind.LOCAL_SIZE, Type.INT);
            memories.forEach(memory -> zero(memory, first, step));
            builder.effect(Op.BARRIER, new Fault(Fault.Kind.DIVERGENCE, translation.position()));
        }
    }

    /** The number of private arrays allocated so far. */
    int count() {
        return privateArrays().size();
    }

    boolean isSince(Memory memory, int count) {
        return privateArrays().indexOf(memory) >= count;
    }

    void name(Node pointer, @Nullable String variable) {
        if (!pointer.is(Op.ARRAY)) {
            pointer.named(variable);
        } else if (variable != null
                && made.contains(pointer.target())
                && pointer.target().name().equals(UNNAMED)) {
            pointer.target().rename(variable);
        }
    }

    KernelTranslationException cannotAllocate(Class<?> type) {
        return translation.refuse(
                "allocate a " + type.getSimpleName() + " in this way",
                "Use an array of primitives or of flat records, and give every size, as in new float[3][3], or rows of one length, as in {{1, 2}, {3, 4}}");
    }

    private List<Memory> privateArrays() {
        return made.stream()
                .filter(memory -> memory.space() == Memory.Space.PRIVATE)
                .toList();
    }

    private Value.ArrayRef allocate(Memory.Space space, Class<?> type, List<Value> sizes, long room, String limit) {
        ElementType element = ElementAccess.storedAs(type);
        if (element == null || sizes.size() != type.getName().lastIndexOf('[') + 1) {
            throw cannotAllocate(type);
        }
        List<Node> lengths = sizes.stream().map(translation::number).toList();
        long length = ElementAccess.stride(type);
        for (Node size : lengths) {
            if (!size.isConstant() || size.bits() < 0) {
                throw translation.refuse(
                        "allocate an array whose size is not a constant of 0 or more",
                        "Use a constant or Constant.of(size), or make the array before the launch");
            }
            length *= size.bits();
            if (length * element.bytes() > room) {
                throw translation.refuse(
                        "allocate more than " + limit, "Make the array before the launch, with a part for each item");
            }
        }
        Memory memory = Memory.allocated(UNNAMED, space, element, (int) length);
        memory.setStride(ElementAccess.stride(type));
        made.add(memory);
        return new Value.ArrayRef(translation.graph.array(memory), translation.graph.constant(0), lengths, type);
    }

    private void refuseInLoop() {
        if (translation.isInLoop()) {
            throw translation.refuse("ask for local memory inside a loop", "Ask for it once, before the loop");
        }
    }

    private Node length(Memory memory) {
        return memory.isShared()
                ? translation.graph.input(Type.INT, new Input.SharedLength(memory.element()))
                : translation.graph.constant(memory.length());
    }

    private void zero(Memory memory, Node first, Node step) {
        Graph graph = translation.graph;
        translation.builder.loop(
                first,
                length(memory),
                step,
                index -> translation.builder.store(
                        graph.array(memory), index, graph.constant(Type.of(memory.element()), 0)));
    }
}
