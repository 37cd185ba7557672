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
import java.util.function.Function;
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

    /** Checks for null, and finds what a captured array that is declared as something more general is. */
    Value asArray(Value reference) {
        Value array = translation.references.nonNull(reference);
        return array.cases().stream().anyMatch(Value.Host.class::isInstance)
                ? translation.references.select(array, translation.hostValues::concrete)
                : array;
    }

    Value length(Value reference) {
        return translation.references.select(
                asArray(reference),
                array -> new Value.Scalar(
                        array instanceof Value.ArrayRef flat ? flat.length() : translation.objectArrays.length(array)));
    }

    Value load(Value reference, Node index) {
        return translation.references.forEachCase(asArray(reference), each -> {
            if (!(each instanceof Value.ArrayRef array)) {
                return translation.objectArrays.load(each, index);
            }
            check(array, index);
            return loadUnchecked(array, index);
        });
    }

    Value loadUnchecked(Value.ArrayRef array, Node index) {
        Class<?> part = array.type().getComponentType();
        List<Node> lengths = array.lengths();
        if (lengths.size() > 1) {
            return Value.ArrayRef.of(
                    part,
                    array.pointer(),
                    array.start(),
                    flatten(array, index),
                    lengths.subList(1, lengths.size()),
                    array.origins());
        }
        return holdsRecords(array)
                ? translation.records.load(part, array.pointer(), address(array, index))
                : new Value.Scalar(translation.builder.load(array.pointer(), address(array, index)));
    }

    void store(Value reference, Node index, Value value) {
        translation.references.forEachCase(asArray(reference), each -> {
            if (each instanceof Value.ArrayRef array) {
                store(array, index, value);
            } else {
                translation.objectArrays.store(each, index, value);
            }
            return Value.Null.NULL;
        });
    }

    private void store(Value.ArrayRef array, Node index, Value value) {
        if (array.lengths().size() > 1) {
            if (array.space() == Memory.Space.PRIVATE) {
                array.origins()
                        .forEach(origin -> translation.hints.learned(
                                translation.hints.replacedRows.add((Memory) origin.source())));
            }
            throw translation.refuse(
                    "replace a row of this array", "Make all the rows before the launch, and write their elements");
        }
        translation.rows.requireWritable(array);
        check(array, index);
        if (holdsRecords(array)) {
            translation.records.store(array.type().getComponentType(), array.pointer(), address(array, index), value);
        } else {
            translation.builder.store(array.pointer(), address(array, index), translation.number(value));
        }
    }

    private Value inMemory(Value reference, Function<Value.ArrayRef, Value> access) {
        return translation.references.forEachCase(asArray(reference), each -> {
            if (!(each instanceof Value.ArrayRef array)) {
                throw translation.misuse(each);
            }
            return access.apply(array);
        });
    }

    Value atomic(AtomicUpdate update, Value reference, Node index, List<Node> operands) {
        return inMemory(reference, array -> {
            if (array.space() == Memory.Space.PRIVATE) {
                throw translation.refuse(
                        "use Atomics on an array that only one item can see", "Update the element directly");
            }
            translation.rows.requireWritable(array);
            check(array, index);
            Node[] inputs = Stream.concat(Stream.of(array.pointer(), address(array, index)), operands.stream())
                    .toArray(Node[]::new);
            return new Value.Scalar(
                    translation.builder.add(Op.ATOMIC, operands.get(0).type(), update, inputs));
        });
    }

    /** @param type the record of four numbers */
    Value loadVector(Class<?> type, Value reference, Node index) {
        return inMemory(reference, array -> {
            Node vector = translation.builder.add(
                    Op.LOAD_VECTOR, Type.VECTOR, null, array.pointer(), vectorAddress(array, index));
            return lanesOf(type, Type.of(array.pointer().target().element()), vector);
        });
    }

    /** @param type the record of four numbers */
    Value lanesOf(Class<?> type, Type element, Node vector) {
        return translation.instances.create(
                type,
                IntStream.range(0, LANES)
                        .<Value>mapToObj(
                                lane -> new Value.Scalar(translation.builder.add(Op.LANE, element, lane, vector)))
                        .toList());
    }

    Value storeVector(Value reference, Node index, List<Value> lanes) {
        return inMemory(reference, array -> {
            translation.rows.requireWritable(array);
            Node[] inputs = Stream.concat(
                            Stream.of(array.pointer(), vectorAddress(array, index)),
                            lanes.stream().map(translation::number))
                    .toArray(Node[]::new);
            translation.builder.effect(Op.STORE_VECTOR, null, inputs);
            return Value.Null.NULL;
        });
    }

    private Node vectorAddress(Value.ArrayRef array, Node index) {
        for (int lane = 0; lane < LANES; lane++) {
            translation.exceptions.checkIndex(
                    Fault.Kind.PARTIAL_INDEX, translation.builder.binary(Op.ADD, index, lane), array.length());
        }
        return address(array, index);
    }

    private void check(Value.ArrayRef array, Node index) {
        // A local array may be as long as an argument, whose length then says nothing of which array is meant.
        boolean direct = array.row().isConstant(0)
                && array.start().isConstant(0)
                && Rows.poolsOf(array).isEmpty()
                && array.lengths().size() == 1
                && !holdsRecords(array)
                && (array.space() != Memory.Space.PRIVATE || array.length().isConstant());
        translation.exceptions.checkIndex(direct ? Fault.Kind.INDEX : Fault.Kind.PARTIAL_INDEX, index, array.length());
    }

    private Node address(Value.ArrayRef array, Node index) {
        Builder builder = translation.builder;
        return array.type().isArray()
                ? builder.binary(
                        Op.ADD, array.start(), builder.binary(Op.MUL, flatten(array, index), stride(array.type())))
                : index;
    }

    private Node flatten(Value.ArrayRef array, Node index) {
        Builder builder = translation.builder;
        return builder.binary(Op.ADD, builder.binary(Op.MUL, array.row(), array.length()), index);
    }

    private static boolean holdsRecords(Value.ArrayRef array) {
        return array.type().isArray() && array.type().getComponentType().isRecord();
    }
}
