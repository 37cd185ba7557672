package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.jdk.Models;
import io.dotcompute.translate.internal.table.Column;
import io.dotcompute.translate.internal.table.Place;
import io.dotcompute.translate.internal.table.Profile;
import io.dotcompute.translate.internal.table.Schema;
import io.dotcompute.translate.internal.table.Step;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and writes captured objects that lie in tables. See {@link Place}. */
final class Rows {
    private static final int MAX_DEPTH = 40;

    private final Translation translation;
    private final Builder builder;
    private final Profile profile;

    Rows(Translation translation) {
        this.translation = translation;
        builder = translation.builder;
        profile = translation.sharing.profile;
    }

    /** The object in one row of a place. */
    Value at(Place place, Node row) {
        if (place.chain().count() > MAX_DEPTH) {
            throw translation.refuseCaller(
                    "follow collections or arrays that are nested without end, as '" + place.name() + "' is",
                    "Give each level a class of its own");
        }
        List<Class<?>> classes = profile.classesAt(place);
        if (classes.isEmpty()) {
            // No call has had an object here. The first that does will be translated again.
            throw PathEnd.INSTANCE;
        }
        int bits = Schema.classBits(classes.size());
        Node link = read(place, Column.Part.LINK, ElementType.INT, row);
        Node index =
                classes.stream().anyMatch(profile::isShared) ? builder.binary(Op.AND, link, (1L << bits) - 1) : link;
        Node target = builder.binary(Op.USHR, link, bits);
        long tables = classes.stream()
                .flatMap(type -> Stream.ofNullable(profile.tableOf(type, place.snapshot())))
                .distinct()
                .count();
        Value value = Value.Absent.ABSENT;
        for (int at = classes.size() - 1; at >= 0; at--) {
            Class<?> type = classes.get(at);
            Node holds = bits == 0 ? translation.references.truth(true) : builder.compare(index, Relation.EQ, at);
            Place shared = profile.tableOf(type, place.snapshot());
            Value object = shared == null
                    ? of(place, type, row)
                    // Each row must exist even where its case does not hold, since it may be read without a branch.
                    : of(
                            shared,
                            type,
                            tables == 1 ? target : builder.select(holds, target, translation.graph.constant(0)));
            value = value == Value.Absent.ABSENT ? object : Merger.select(translation, holds, object, value);
        }
        return value;
    }

    /** A captured object as a row. */
    Value of(Value.Host host) {
        Place.Root root = new Place.Root(host.path(), false);
        profile.fixClass(root, translation.hostValues.exactClass(host));
        return at(root, translation.graph.constant(0));
    }

    /** The same reference, but as a row if it is a captured object. */
    Value.Reference asRow(Value.Reference reference) {
        return reference instanceof Value.Host host ? (Value.Reference) of(host) : reference;
    }

    private Value of(Place place, Class<?> type, Node row) {
        if (type == Schema.NULL) {
            return Value.Null.NULL;
        }
        Class<?> primitive = MethodType.methodType(type).unwrap().returnType();
        if (primitive.isPrimitive()) {
            Step unbox = new Step.Call("", type, Members.method(type, primitive.getName() + "Value"));
            return new Value.Boxed(primitive, translation.number(step(place, unbox, row)));
        }
        Value.Row object = new Value.Row(place, type, row);
        if (type == String.class) {
            return Strings.whole(translation, object, pooled(place, type, row));
        }
        return type.isArray() && type.getComponentType().isPrimitive() ? pooled(place, type, row) : object;
    }

    private Value.ArrayRef pooled(Place place, Class<?> type, Node row) {
        Column.Pool pool = new Column.Pool(type, place.snapshot());
        return translation.allocations.reference(
                pool.primitive().arrayType(),
                memoryOf(pool, place.name(), requireNonNull(ElementType.ofPrimitive(pool.primitive()))),
                read(place, Column.Part.START, ElementType.INT, row),
                List.of(read(place, Column.Part.LENGTH, ElementType.INT, row)));
    }

    /** The pools in which an array may lie. */
    static List<Column.Pool> poolsOf(Value.ArrayRef array) {
        return array.origins().stream()
                .flatMap(origin -> origin.source() instanceof Memory memory
                                && memory.space() == Memory.Space.GLOBAL
                                && memory.path() instanceof HostPath.Packed packed
                        ? Stream.of((Column.Pool) packed.column())
                        : Stream.empty())
                .toList();
    }

    /** The path to the call's {@link PackedArguments}, which follow its own arguments. */
    HostPath packedArguments() {
        return new HostPath.Argument(translation.sharing.argumentCount, "objects");
    }

    private Memory memoryOf(Column column, String name, ElementType element) {
        return translation.hints.memories.computeIfAbsent(
                column,
                unused -> Memory.argument(new HostPath.Packed(packedArguments(), column, name), element, false));
    }

    private Node read(Place place, Column.Part part, ElementType element, Node row) {
        Column column = new Column.Of(place, part);
        String name = place.name()
                + (part == Column.Part.VALUE ? "" : " " + part.name().toLowerCase(Locale.ROOT));
        return place.isSingle()
                ? translation.graph.input(
                        Type.of(element), new Input.Scalar(new HostPath.Packed(packedArguments(), column, name)))
                : builder.load(translation.graph.array(memoryOf(column, name, element)), row);
    }

    Value step(Place from, Step step, Node row) {
        Place place = new Place.Member(from, step);
        ElementType primitive = ElementType.ofPrimitive(step.type());
        return primitive == null ? at(place, row) : new Value.Scalar(read(place, Column.Part.VALUE, primitive, row));
    }

    /** Translates an action once for the rows of each place, with their number, and once for all other cases. */
    Value byPlace(
            Value value,
            Predicate<Value.Row> included,
            BiFunction<Place, Node, Value> action,
            UnaryOperator<Value> others) {
        References references = translation.references;
        return references.dispatch(
                value,
                each -> Optional.ofNullable(each instanceof Value.Row row && included.test(row) ? row.place() : null),
                (place, group) -> place.isEmpty()
                        ? others.apply(group)
                        : action.apply(
                                place.get(),
                                translation.number(references.select(
                                        group, each -> each.parts().get(0)))));
    }

    /** @param others reads the field of the cases that are not rows */
    Value read(Value object, Field field, UnaryOperator<Value> others) {
        // One load for all cases, so that an update is seen to be one.
        object.cases().forEach(each -> requireNoLibraryState(each, field));
        Value rows = translation.sharing.isWritten(field) ? translation.references.select(object, this::asRow) : object;
        return byPlace(
                translation.proxies.targetOf(rows, null),
                row -> true,
                (place, row) -> step(place, stepTo(place, field), row),
                others);
    }

    /** The user cannot see such a race, and the launch's sizes often cannot prove it. */
    private void requireNoLibraryState(Value.Reference object, Field field) {
        if (object instanceof Value.Host host && translation.sharing.isLibraryState(host.path(), field)) {
            throw translation.refuseCaller(
                    "read the field '" + field.getName() + "' of '"
                            + host.path().name() + "', which all items share and a library writes",
                    "Make that object in the kernel");
        }
    }

    private Step stepTo(Place from, Field field) {
        if (!field.trySetAccessible()) {
            return new Step.Call(field.getName(), field.getDeclaringClass(), translation.hostValues.readerOf(field));
        }
        Step step = new Step.Read(field);
        if (!Models.isModel(field.getDeclaringClass())
                && from.chain()
                        .anyMatch(place -> place instanceof Place.Member member
                                && member.step().equals(step))) {
            translation.sharing.requireRecursive(field.getDeclaringClass());
        }
        return step;
    }

    /** Writes a field of objects that were made before the launch. */
    void write(Value object, Field field, Value value) {
        if (!field.getType().isPrimitive() || !field.trySetAccessible()) {
            throw translation.refuse(
                    "write to the field '" + field.getName() + "' of an object that was made before the launch, "
                            + (field.getType().isPrimitive() ? "since it is the JDK's" : "since it is not a primitive"),
                    "Write to an array element, or make the object in the kernel");
        }
        object.cases()
                .forEach(each -> requireWritable(
                        each instanceof Value.Row row ? row.place().snapshot() : null));
        translation.sharing.requireWritten(field);
        for (Value.Reference each : object.cases()) {
            if (each instanceof Value.Host host && !translation.stack.element().isUsers()) {
                translation.sharing.requireLibraryState(host.path(), field);
            }
        }
        Value rows = translation.references.select(object, this::asRow);
        byPlace(
                translation.proxies.targetOf(rows, null),
                row -> true,
                (place, row) -> {
                    Place member = new Place.Member(place, new Step.Read(field));
                    Memory column = memoryOf(
                            new Column.Of(member, Column.Part.VALUE),
                            member.name(),
                            requireNonNull(ElementType.ofPrimitive(field.getType())));
                    builder.store(translation.graph.array(column), row, translation.number(value));
                    return Value.Null.NULL;
                },
                others -> {
                    throw translation.misuse(others);
                });
    }

    void requireWritable(Value.ArrayRef array) {
        poolsOf(array).forEach(pool -> requireWritable(pool.snapshot()));
    }

    private void requireWritable(@Nullable HostPath snapshot) {
        if (snapshot != null) {
            throw translation.refuseCaller(
                    "write to what lies in the snapshot '" + snapshot.name() + "'",
                    "Write to an array, or capture the original objects");
        }
    }

    /** Of an array of references. */
    Node length(Value.Row array) {
        return read(array.place(), Column.Part.LENGTH, ElementType.INT, array.row());
    }

    Value load(Value.Row array, Node index) {
        translation.exceptions.checkIndex(Fault.Kind.PARTIAL_INDEX, index, length(array));
        Place place = array.place();
        return at(
                new Place.Element(place),
                place.isSingle()
                        ? index
                        : builder.binary(Op.ADD, read(place, Column.Part.START, ElementType.INT, array.row()), index));
    }

    /** If one of two arrays lies in a pool, then the other is put there too, so that their starts can be compared. */
    Value.ArrayRef alignedWith(Value.ArrayRef array, Value.ArrayRef other) {
        if (poolsOf(other).isEmpty()) {
            return array;
        }
        profile.compareArrays(array.type());
        if (array.origins().size() == poolsOf(array).size()) {
            return array;
        }
        if (!array.pointer().isLeaf()
                || translation.hostValues.dimensionsOf(array.pointer().target()) != 1) {
            throw translation.refuse(
                    "compare an array in an object with a row, or with an array chosen at run time",
                    "Compare their elements");
        }
        return (Value.ArrayRef) of(new Value.Host(array.pointer().target().path(), array.type()));
    }
}
