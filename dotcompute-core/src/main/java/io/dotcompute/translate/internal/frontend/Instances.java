package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.RecordLayout;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.ir.Variable;
import io.dotcompute.translate.internal.jdk.Models;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The objects that a kernel makes. Each reference holds a copy of its object, so a write changes every copy, in every
 * frame, that may be of the same object.
 */
final class Instances {
    /** In an exception, the part that says how the host makes it. */
    static final int RECIPE = 1;

    private static final Value.Unusable CYCLE = new Value.Unusable(
            "follow a cycle of references among objects that it makes", "Pass the outer object as a parameter");

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            if (type.isRecord() && !ClassFiles.isJdk(type)) {
                return RecordLayout.fieldsOf(type);
            }
            Class<?> parent = type.getSuperclass();
            if (parent == null || (Throwable.class.isAssignableFrom(type) && ClassFiles.isJdk(type))) {
                return List.of();
            }
            return Stream.concat(
                            get(parent).stream(),
                            Stream.of(type.getDeclaredFields())
                                    .filter(field -> !Modifier.isStatic(field.getModifiers())))
                    .toList();
        }
    };

    private final Translation translation;
    private final Variable latestId = new Variable(Type.LONG, "latest_id", List.of());

    /** For each place that has made an object in this pass, how many had before. */
    private final Map<Object, Integer> sites = new HashMap<>();

    private long fixedIds;

    Instances(Translation translation) {
        this.translation = translation;
    }

    /** Those of the JDK's exceptions are left out. */
    static List<Field> fieldsOf(Class<?> type) {
        return FIELDS.get(type);
    }

    static int firstField(Class<?> type) {
        return Throwable.class.isAssignableFrom(type) ? RECIPE + 1 : Value.Instance.ID + 1;
    }

    static boolean isCycle(Problem problem) {
        return problem.what.equals(CYCLE.problem());
    }

    static boolean isMutable(Class<?> type) {
        return type.isArray() || fieldsOf(type).stream().anyMatch(field -> !Modifier.isFinal(field.getModifiers()));
    }

    /** A test for the places that make their first object after this call. */
    Predicate<Object> madeFromNow() {
        int before = sites.size();
        return source -> sites.getOrDefault(source, Integer.MAX_VALUE) >= before;
    }

    boolean hasMadeAny(Object source) {
        return sites.containsKey(source);
    }

    /** A new object whose fields are zero. */
    Value.Instance allocate(Class<?> type) {
        translation.classes.ensure(type);
        Class<?> modelled = Models.instanceClass(type);
        List<Value> parts = new ArrayList<>(Collections.nCopies(firstField(modelled) - 1, Value.Null.NULL));
        for (Field field : fieldsOf(modelled)) {
            ElementType primitive = ElementType.ofPrimitive(field.getType());
            parts.add(
                    primitive == null
                            ? Value.Null.NULL
                            : new Value.Scalar(translation.graph.constant(Type.of(primitive), 0)));
        }
        return create(modelled, parts);
    }

    /** @param parts all but its id */
    Value.Instance create(Class<?> type, List<Value> parts) {
        Builder builder = translation.builder;
        Node id = translation.graph.constant(Type.LONG, --fixedIds);
        if (translation.isRepeated()) {
            id = builder.binary(Op.ADD, builder.get(latestId), 1);
            builder.set(latestId, id);
        }
        Site site = translation.site();
        sites.putIfAbsent(site, sites.size());
        return new Value.Instance(
                type,
                Stream.concat(Stream.of(new Value.Scalar(id)), parts.stream()).toList(),
                Set.of(new Value.Origin(site, false)));
    }

    Value.Instance copyOf(Value.Instance object) {
        return create(object.type(), object.parts().subList(1, object.parts().size()));
    }

    Value read(Value object, Field field) {
        References references = translation.references;
        Value value = translation.rows.read(
                references.nonNull(object),
                field,
                others -> references.select(others, reference -> {
                    if (reference instanceof Value.Instance instance) {
                        return instance.parts().get(partOf(instance, field));
                    }
                    return reference instanceof Value.Boxed boxed
                            ? new Value.Scalar(boxed.node())
                            : translation.hostValues.field(reference, field);
                }));
        if (value == Value.Absent.ABSENT) {
            throw PathEnd.INSTANCE;
        }
        return value;
    }

    void write(Value object, Field field, Value value) {
        References references = translation.references;
        references.dispatch(references.nonNull(object), Value.Instance.class::isInstance, (isMade, target) -> {
            if (!isMade) {
                translation.rows.write(target, field, value);
                return Value.Null.NULL;
            }
            if (Throwable.class.isAssignableFrom(field.getDeclaringClass())) {
                return references.forEachCase(target, each -> {
                    Value.Instance exception = (Value.Instance) each;
                    write(exception, Map.of(partOf(exception, field), references.truth(true)), part -> value);
                    translation.deferrals.noteWrite(exception, field, value);
                    return Value.Null.NULL;
                });
            }
            for (Value.Reference reference : target.cases()) {
                Value.Instance instance = (Value.Instance) reference;
                Node chosen = references.is(target, other -> other.kind().equals(instance.kind()));
                write(instance, Map.of(partOf(instance, field), chosen), part -> value);
            }
            return Value.Null.NULL;
        });
    }

    private int partOf(Value.Instance object, Field field) {
        int index = fieldsOf(object.type()).indexOf(field);
        if (index < 0) {
            throw translation.refuse("use the field '" + field.getName() + "' of an exception", "Use your own");
        }
        return firstField(object.type()) + index;
    }

    /** Sets each of these parts, if its test holds. */
    void write(Value.Instance target, Map<Integer, Node> parts, IntFunction<Value> values) {
        translation.recursions().forEach(recursion -> recursion.noteWrite(target, parts.keySet()));
        UnaryOperator<Value> withoutCycles = Values.rewriting(copy -> {
            if (!mayBe(copy, target)) {
                return copy;
            }
            List<Value> cut = new ArrayList<>(copy.parts());
            parts.keySet().forEach(part -> cut.set(part, CYCLE));
            return copy.with(cut, copy.origins());
        });
        Map<Integer, Value> stored = new HashMap<>();
        parts.keySet().forEach(part -> stored.put(part, withoutCycles.apply(values.apply(part))));
        translation.frame = translation.frame.map(Values.rewriting(copy -> {
            if (!mayBe(copy, target)) {
                return copy;
            }
            Node isTarget = translation.equality.areSameObject((Value.Instance) copy, target);
            List<Value> changed = new ArrayList<>(copy.parts());
            parts.forEach((part, test) -> changed.set(
                    part,
                    Merger.select(
                            translation,
                            translation.builder.binary(Op.AND, test, isTarget),
                            requireNonNull(stored.get(part)),
                            changed.get(part))));
            return isTarget.isConstant(0) ? copy : copy.with(changed, copy.origins());
        }));
    }

    private static boolean mayBe(Value.Reference copy, Value.Instance target) {
        return copy instanceof Value.Instance object
                && object.type() == target.type()
                && object.parts().size() == target.parts().size()
                && object.parts().get(Value.Instance.ID) instanceof Value.Scalar id
                && !Collections.disjoint(object.origins(), target.origins())
                && !(id.node().isConstant()
                        && target.number(Value.Instance.ID).isConstant()
                        && id.node() != target.number(Value.Instance.ID));
    }

    /** Runs code during which an object may be written, and gives the object as it then is. */
    Value whileHolding(Value object, Runnable code) {
        translation.frame.push(object);
        code.run();
        return translation.frame.pop();
    }
}
