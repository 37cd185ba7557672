package io.dotcompute.translate.internal.frontend;

import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.RecordLayout;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes the elements of arrays, with Java's checks. */
final class ElementAccess {
    private static final int LANES = 4;

    private final Translation translation;

    ElementAccess(Translation translation) {
        this.translation = translation;
    }

    /** The primitive that a Java array is flattened to, or null if it cannot be. */
    static @Nullable ElementType storedAs(Class<?> arrayType) {
        if (RecordLayout.supports(arrayType.getComponentType())) {
            return ElementType.INT;
        }
        Class<?> part = arrayType;
        while (part.isArray()) {
            part = part.getComponentType();
        }
        return ElementType.ofPrimitive(part);
    }

    /** The primitives in each innermost element. */
    static int stride(Class<?> arrayType) {
        return arrayType.getComponentType().isRecord()
                ? RecordLayout.of(arrayType.getComponentType()).stride()
                : 1;
    }

    Value.ArrayRef array(Value value) {
        if (value instanceof Value.ArrayRef array) {
            return array;
        }
        throw translation.misuse(value);
    }

    Value load(Value reference, Node index) {
        Value.ArrayRef array = array(reference);
        Node address = address(array, index);
        Class<?> part = array.type().getComponentType();
        if (array.lengths().size() > 1) {
            return new Value.ArrayRef(
                    array.pointer(),
                    address,
                    array.lengths().subList(1, array.lengths().size()),
                    part);
        }
        return holdsRecords(array)
                ? translation.records.load(part, array.pointer(), address)
                : new Value.Scalar(translation.builder.load(array.pointer(), address));
    }

    void store(Value reference, Node index, Value value) {
        Value.ArrayRef array = array(reference);
        if (array.lengths().size() > 1) {
            throw translation.refuse(
                    "replace a row of an array", "Make all the rows before the launch, and write their elements");
        }
        Node address = address(array, index);
        if (holdsRecords(array)) {
            translation.records.store(array.type().getComponentType(), array.pointer(), address, value);
        } else {
            translation.builder.store(array.pointer(), address, translation.number(value));
        }
    }

    Node atomic(AtomicUpdate update, Value reference, Node index, List<Node> operands) {
        Value.ArrayRef array = array(reference);
        if (array.pointer().target().space() == Memory.Space.PRIVATE) {
            throw translation.refuse(
                    "use Atomics on an array that only one item can see", "Update the element directly");
        }
        Node[] inputs = Stream.concat(Stream.of(array.pointer(), address(array, index)), operands.stream())
                .toArray(Node[]::new);
        return translation.builder.add(Op.ATOMIC, operands.get(0).type(), update, inputs);
    }

    List<Value> loadVector(Value reference, Node index) {
        Value.ArrayRef array = array(reference);
        Node vector = translation.builder.add(
                Op.LOAD_VECTOR, Type.VECTOR, null, array.pointer(), vectorAddress(array, index));
        Type type = Type.of(array.pointer().target().element());
        return IntStream.range(0, LANES)
                .<Value>mapToObj(lane -> new Value.Scalar(translation.builder.add(Op.LANE, type, lane, vector)))
                .toList();
    }

    void storeVector(Value reference, Node index, List<Value> lanes) {
        Value.ArrayRef array = array(reference);
        Node[] inputs = Stream.concat(
                        Stream.of(array.pointer(), vectorAddress(array, index)),
                        lanes.stream().map(translation::number))
                .toArray(Node[]::new);
        translation.builder.effect(Op.STORE_VECTOR, null, inputs);
    }

    private Node vectorAddress(Value.ArrayRef array, Node index) {
        for (int lane = 0; lane < LANES; lane++) {
            translation.check(
                    Op.CHECK_INDEX,
                    Fault.Kind.PARTIAL_INDEX,
                    translation.builder.binary(Op.ADD, index, lane),
                    array.length());
        }
        return flatten(array, index);
    }

    private Node address(Value.ArrayRef array, Node index) {
        boolean direct = array.row().isConstant(0) && array.lengths().size() == 1 && !holdsRecords(array);
        translation.check(Op.CHECK_INDEX, direct ? Fault.Kind.INDEX : Fault.Kind.PARTIAL_INDEX, index, array.length());
        return flatten(array, index);
    }

    private Node flatten(Value.ArrayRef array, Node index) {
        Builder builder = translation.builder;
        return array.type().isArray()
                ? builder.binary(Op.ADD, builder.binary(Op.MUL, array.row(), array.length()), index)
                : index;
    }

    private static boolean holdsRecords(Value.ArrayRef array) {
        return array.type().isArray() && array.type().getComponentType().isRecord();
    }
}
