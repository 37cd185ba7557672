package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.jdk.AnyArrays;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Arrays of references. In one that the kernel makes, each element is a value of its own, and an index chooses among them. */
final class ObjectArrays {
    private static final int MAX_LENGTH = AnyArrays.MAX_REFERENCES;
    private static final int MAX_CONSTANTS = 256;

    private final Translation translation;

    ObjectArrays(Translation translation) {
        this.translation = translation;
    }

    Value.Instance of(Class<?> type, List<Value> elements) {
        return withLength(type, translation.graph.constant(elements.size()), elements);
    }

    private Value.Instance withLength(Class<?> type, Node length, List<Value> elements) {
        return translation.instances.create(
                type,
                Stream.concat(Stream.of(new Value.Scalar(length)), elements.stream())
                        .toList());
    }

    /** An enum's {@code values()}. */
    Value constants(Class<?> type) {
        Object[] constants = type.getEnumConstants();
        if (constants.length > MAX_CONSTANTS) {
            throw translation.refuse(
                    "list an enum of more than " + MAX_CONSTANTS + " constants",
                    "Copy what it needs of them to arrays");
        }
        return of(
                type.arrayType(),
                Stream.of(constants).<Value>map(HostValues::constant).toList());
    }

    /** @param length not negative */
    Value allocate(Class<?> type, Node length, IntFunction<Value> element) {
        if (length.isConstant() && length.bits() > MAX_LENGTH) {
            throw translation.refuseCaller(
                    "make a " + type.getSimpleName() + " of more than " + MAX_LENGTH + " elements",
                    "Use arrays of primitives, or one-dimensional arrays of records that hold only primitives and such records");
        }
        translation.allocations.checkLength(length, MAX_LENGTH, "That is the most for an array of objects or of rows");
        List<Value> elements = new ArrayList<>();
        for (int index = 0; index < (length.isConstant() ? length.bits() : MAX_LENGTH); index++) {
            elements.add(element.apply(index));
        }
        return withLength(type, length, elements);
    }

    Node length(Value.Reference array) {
        return array instanceof Value.Instance
                ? array.number(Value.Instance.LENGTH)
                : translation.rows.length(captured(array));
    }

    private Value.Row captured(Value.Reference array) {
        if (translation.rows.asRow(array) instanceof Value.Row row && row.type().isArray()) {
            return row;
        }
        throw translation.misuse(array);
    }

    private static int capacity(Value.Reference array) {
        return array.parts().size() - Value.Instance.FIRST_ELEMENT;
    }

    /** The elements that an index may be of, once it has passed its check. */
    private List<Integer> candidates(Value.Reference array, Node index) {
        Node length = length(array);
        if (capacity(array) == 0 || (index.isConstant() && (index.bits() < 0 || index.bits() >= capacity(array)))) {
            translation.exceptions.failIf(
                    translation.references.truth(true), Fault.Kind.PARTIAL_INDEX, "", index, length);
        }
        if (!index.isConstant() || !length.isConstant()) {
            translation.exceptions.checkIndex(Fault.Kind.PARTIAL_INDEX, index, length);
        }
        return index.isConstant()
                ? List.of((int) index.bits())
                : IntStream.range(0, capacity(array)).boxed().toList();
    }

    Value load(Value.Reference array, Node index) {
        if (!(array instanceof Value.Instance)) {
            return translation.rows.load(captured(array), index);
        }
        List<Integer> candidates = candidates(array, index);
        Value value = Value.Absent.ABSENT;
        for (int at = candidates.size() - 1; at >= 0; at--) {
            Node chosen = translation.builder.compare(index, Relation.EQ, candidates.get(at));
            value = Merger.select(
                    translation, chosen, array.parts().get(Value.Instance.FIRST_ELEMENT + candidates.get(at)), value);
        }
        if (value == Value.Absent.ABSENT) {
            throw PathEnd.INSTANCE;
        }
        return value;
    }

    void store(Value.Reference array, Node index, Value value) {
        if (!(array instanceof Value.Instance made)) {
            throw translation.refuse(
                    "store in an array of objects that was made before the launch",
                    "Write to an array of primitives, or of records that hold only primitives");
        }
        Map<Integer, Node> parts = new TreeMap<>();
        candidates(array, index)
                .forEach(at -> parts.put(
                        Value.Instance.FIRST_ELEMENT + at, translation.builder.compare(index, Relation.EQ, at)));
        Value stored = value.cases().isEmpty()
                ? value
                : translation.references.require(
                        value, made.type().getComponentType(), Fault.Kind.ARRAY_STORE, Class::getName);
        translation.instances.write(made, parts, part -> stored);
    }
}
