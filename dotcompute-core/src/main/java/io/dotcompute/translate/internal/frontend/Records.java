package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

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
import io.dotcompute.translate.internal.ir.Variable;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Records and exceptions, the only objects that a kernel may make. A record is just the values of its fields. */
final class Records {
    private static final Value UNSET =
            new Value.Unusable("read a field before its constructor has set it", "Use the constructor's parameter");

    private final Translation translation;
    private final Set<Class<?>> rebuildable = new HashSet<>();

    Records(Translation translation) {
        this.translation = translation;
    }

    Value allocate(Class<?> type) {
        if (Throwable.class.isAssignableFrom(type)) {
            return new Value.Thrown(type, null, null, new Object());
        }
        if (CharSequence.class.isAssignableFrom(type)) {
            throw translation.misuse(new Value.Text(""));
        }
        if (!type.isRecord()) {
            throw translation.refuse(
                    "allocate an object (new " + type.getSimpleName() + ")",
                    "Use a record or local variables, or make the object before the launch");
        }
        return of(type, Collections.nCopies(type.getRecordComponents().length, UNSET));
    }

    Value.Struct of(Class<?> type, List<Value> fields) {
        return new Value.Struct(type, fields, translation.graph.constant(1), new Object());
    }

    /** A null of a flat record type. */
    Value absent(Class<?> type) {
        Node zero = translation.graph.constant(0);
        return assemble(type, zero, () -> zero);
    }

    /** Runs a constructor on a new object, which is the first argument. Null if it always throws. */
    @Nullable
    Value construct(Class<?> owner, String descriptor, List<Value> arguments) {
        if (arguments.get(0) instanceof Value.Thrown thrown) {
            return exception(thrown, ClassFiles.methodType(descriptor, owner), arguments.subList(1, arguments.size()));
        }
        return owner == Record.class
                ? arguments.get(0)
                : translation.inline(requireNonNull(MethodCode.find(owner, "<init>", descriptor)), arguments);
    }

    Value field(Value.Struct struct, String name) {
        return dereference(struct).fields().get(indexOf(struct, name));
    }

    Value.Struct dereference(Value.Struct struct) {
        translation.check(Op.CHECK_NOT_ZERO, Fault.Kind.NULL_ELEMENT, struct.present());
        return struct;
    }

    Value withField(Value.Struct struct, String name, Value value) {
        List<Value> fields = new ArrayList<>(struct.fields());
        fields.set(indexOf(struct, name), value);
        return new Value.Struct(struct.type(), fields, struct.present(), struct.identity());
    }

    Value load(Class<?> type, Node pointer, Node element) {
        Builder builder = translation.builder;
        Node start = builder.binary(Op.MUL, element, RecordLayout.of(type).stride());
        Iterator<Node> words = IntStream.range(0, RecordLayout.of(type).stride())
                .mapToObj(word -> builder.load(pointer, builder.binary(Op.ADD, start, word)))
                .toList()
                .iterator();
        return assemble(type, words.next(), words::next);
    }

    void store(Class<?> type, Node pointer, Node element, Value value) {
        Builder builder = translation.builder;
        Graph graph = translation.graph;
        if (pointer.target().space() == Memory.Space.GLOBAL) {
            requireRebuildable(type);
        }
        Value.Struct struct =
                struct(value instanceof Value.Null ? absent(type) : translation.hostValues.cast(value, type));
        List<Node> words = new ArrayList<>();
        words.add(builder.select(
                builder.compare(struct.present(), Relation.NE, 0),
                graph.constant(RecordLayout.STORED),
                graph.constant(RecordLayout.ABSENT)));
        takeApart(struct, words);
        Node start = builder.binary(Op.MUL, element, words.size());
        for (int word = 0; word < words.size(); word++) {
            builder.store(pointer, builder.binary(Op.ADD, start, word), words.get(word));
        }
    }

    Value.Struct struct(Value value) {
        if (translation.hostValues.concrete(value) instanceof Value.Struct struct) {
            return struct;
        }
        throw translation.misuse(value);
    }

    private Value exception(Value.Thrown thrown, MethodType signature, List<Value> arguments) {
        String text = arguments.size() == 1 && arguments.get(0) instanceof Value.Text constant ? constant.text() : null;
        if (text == null && !arguments.isEmpty()) {
            throw translation.refuse(
                    "give an exception anything but constant text",
                    "Write throw new " + thrown.type().getSimpleName()
                            + "(\"constant text\"), and make the class static if it is nested");
        }
        try {
            Constructor<?> constructor = thrown.type().getDeclaredConstructor(signature.parameterArray());
            if (!constructor.trySetAccessible()) {
                throw translation.refuse("throw an exception that its module keeps closed", "Throw a public one");
            }
            return new Value.Thrown(thrown.type(), constructor, text, thrown.identity());
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }

    private Value.Struct assemble(Class<?> type, Node present, Supplier<Node> words) {
        Builder builder = translation.builder;
        List<Value> fields = new ArrayList<>();
        for (RecordComponent component : type.getRecordComponents()) {
            ElementType primitive = ElementType.ofPrimitive(component.getType());
            if (primitive == null) {
                fields.add(assemble(component.getType(), translation.graph.constant(1), words));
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
        return new Value.Struct(type, fields, present, new Object());
    }

    private void takeApart(Value.Struct struct, List<Node> words) {
        Builder builder = translation.builder;
        for (Value field : struct.fields()) {
            if (!(field instanceof Value.Scalar scalar)) {
                takeApart(dereference(struct(field)), words);
                continue;
            }
            Node bits = builder.toBits(scalar.node());
            words.add(builder.convert(bits, Type.INT));
            if (bits.type() == Type.LONG) {
                words.add(builder.convert(builder.binary(Op.SHR, bits, translation.graph.constant(32)), Type.INT));
            }
        }
    }

    /**
     * The host rebuilds a stored record by calling its constructor again, so the constructor must not change its
     * arguments.
     */
    private void requireRebuildable(Class<?> type) {
        if (type.isPrimitive() || !rebuildable.add(type)) {
            return;
        }
        Builder builder = translation.builder;
        Block resume = builder.block();
        builder.continueIn(new Block());
        List<Value> fields = assemble(
                        type, translation.graph.constant(1), () -> builder.get(new Variable(Type.INT, null, List.of())))
                .fields();
        List<Value> arguments =
                Stream.concat(Stream.of(allocate(type)), fields.stream()).toList();
        Value made = construct(
                type,
                org.objectweb.asm.Type.getConstructorDescriptor(
                        RecordLayout.of(type).constructor()),
                arguments);
        builder.continueIn(resume);
        if (made instanceof Value.Struct struct && !struct.fields().equals(fields)) {
            throw translation.refuse(
                    "store a " + type.getSimpleName()
                            + " in an array, since its canonical constructor changes its arguments",
                    "Move that work to a static factory method");
        }
        Arrays.stream(type.getRecordComponents()).forEach(component -> requireRebuildable(component.getType()));
    }

    private static int indexOf(Value.Struct struct, String name) {
        return Arrays.stream(struct.type().getRecordComponents())
                .map(RecordComponent::getName)
                .toList()
                .indexOf(name);
    }
}
