package io.dotcompute.translate.internal.frontend;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.RecordLayout;
import io.dotcompute.translate.internal.ir.Block;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Records of primitives in arrays, where each is a run of ints. See {@link RecordLayout}. */
final class Records {
    private static final Value.Unusable NO_IDENTITY =
            new Value.Unusable("compare a record that it has read from an array with ==", "Use equals");

    private static final Value.Origin ANYWHERE = new Value.Origin(Records.class, false);

    private final Translation translation;
    private final Set<Class<?>> rebuildable = new HashSet<>();

    Records(Translation translation) {
        this.translation = translation;
    }

    /** A record of which only the fields are known. */
    static Value.Instance withoutIdentity(Class<?> type, List<Value> fields) {
        return new Value.Instance(
                type, Stream.concat(Stream.of(NO_IDENTITY), fields.stream()).toList(), Set.of(ANYWHERE));
    }

    /** The fields of a record that is not null. */
    List<Value> fieldsOf(Value record, Class<?> type) {
        Value present = translation.references.nonNull(record);
        return Instances.fieldsOf(type).stream()
                .map(field -> translation.instances.read(present, field))
                .toList();
    }

    Value load(Class<?> type, Node pointer, Node start) {
        Builder builder = translation.builder;
        Iterator<Node> words = IntStream.range(0, RecordLayout.of(type).stride())
                .mapToObj(word -> builder.load(pointer, builder.binary(Op.ADD, start, word)))
                .toList()
                .iterator();
        Node present = builder.compare(words.next(), Relation.NE, RecordLayout.ABSENT);
        return Merger.select(translation, present, assemble(type, words::next), Value.Null.NULL);
    }

    void store(Class<?> type, Node pointer, Node start, Value value) {
        Builder builder = translation.builder;
        Graph graph = translation.graph;
        References references = translation.references;
        if (pointer.target().space() == Memory.Space.GLOBAL) {
            requireRebuildable(type);
        }
        Value record = references.require(value, type, Fault.Kind.ARRAY_STORE, Class::getName);
        List<Node> words = new ArrayList<>();
        words.add(builder.select(
                references.isNull(record), graph.constant(RecordLayout.ABSENT), graph.constant(RecordLayout.STORED)));
        takeApart(
                record == Value.Null.NULL
                        ? assemble(type, () -> graph.constant(0))
                        : references.only(record, each -> each != Value.Null.NULL),
                type,
                words);
        for (int word = 0; word < words.size(); word++) {
            builder.store(pointer, builder.binary(Op.ADD, start, word), words.get(word));
        }
    }

    private Value.Instance assemble(Class<?> type, Supplier<Node> words) {
        Builder builder = translation.builder;
        List<Value> fields = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            ElementType primitive = ElementType.ofPrimitive(component.getType());
            if (primitive == null) {
                fields.add(assemble(component.getType(), words));
                continue;
            }
            Node bits = words.get();
            if (primitive.bytes() == Long.BYTES) {
                Node high =
                        builder.binary(Op.SHL, builder.convert(words.get(), Type.LONG), translation.graph.constant(32));
                bits = builder.binary(
                        Op.OR, high, builder.binary(Op.AND, builder.convert(bits, Type.LONG), 0xFFFFFFFFL));
            }
            fields.add(new Value.Scalar(builder.fromBits(bits, Type.of(primitive))));
        }
        return withoutIdentity(type, fields);
    }

    private void takeApart(Value record, Class<?> type, List<Node> words) {
        Builder builder = translation.builder;
        Iterator<Value> values = fieldsOf(record, type).iterator();
        for (Field field : Instances.fieldsOf(type)) {
            if (!field.getType().isPrimitive()) {
                takeApart(values.next(), field.getType(), words);
                continue;
            }
            Node bits = builder.toBits(translation.number(values.next()));
            words.add(builder.convert(bits, Type.INT));
            if (bits.type() == Type.LONG) {
                words.add(builder.convert(builder.binary(Op.SHR, bits, translation.graph.constant(32)), Type.INT));
            }
        }
    }

    /**
     * The host rebuilds a stored record by calling its constructor again, so the constructor must not change its
     * arguments. It is tried on unknown numbers, in code that nothing reaches.
     */
    private void requireRebuildable(Class<?> type) {
        if (type.isPrimitive() || !rebuildable.add(type)) {
            return;
        }
        Builder builder = translation.builder;
        Branches.Edge resume = translation.branches.here();
        translation.frame = resume.frame().copy();
        builder.continueIn(new Block());
        List<Value> parts = assemble(type, () -> translation.number(translation.placeholder(int.class)))
                .parts();
        List<Value> arguments = new ArrayList<>(parts);
        arguments.set(0, translation.instances.allocate(type));
        boolean changes = false;
        try {
            Value made = translation.instances.whileHolding(
                    arguments.get(0),
                    () -> translation.inline(MethodCode.of(RecordLayout.of(type).constructor()), arguments));
            changes = !fieldsOf(made, type).equals(parts.subList(1, parts.size()));
        } catch (PathEnd alwaysThrows) {
            // Then there is no such record to store.
        }
        translation.branches.join(List.of(resume));
        if (changes) {
            throw translation.refuse(
                    "store a " + type.getSimpleName()
                            + " in an array, since its canonical constructor changes its arguments",
                    "Move that work to a static factory method");
        }
        Arrays.stream(type.getRecordComponents()).forEach(component -> requireRebuildable(component.getType()));
    }
}
