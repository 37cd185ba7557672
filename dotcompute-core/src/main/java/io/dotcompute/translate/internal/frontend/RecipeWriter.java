package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.HostObjects;
import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.host.HostUses;
import io.dotcompute.translate.internal.host.RawBits;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.HostExpression;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.jdk.Factories;
import io.dotcompute.translate.internal.jdk.Models;
import io.dotcompute.translate.internal.table.PackedArguments;
import io.dotcompute.translate.internal.table.Place;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the deferred value of one throw into an expression for the host, and lists the numbers that the device records. */
final class RecipeWriter {
    private final Translation translation;
    private final List<Node> recorded = new ArrayList<>();
    private final IdentityHashMap<Value, HostExpression> written = new IdentityHashMap<>();

    RecipeWriter(Translation translation) {
        this.translation = translation;
    }

    /** As longs, and none or at least two. */
    List<Node> recorded() {
        Builder builder = translation.builder;
        List<Node> longs = new ArrayList<>();
        recorded.forEach(node -> longs.add(builder.convert(builder.toBits(node), Type.LONG)));
        if (longs.size() == 1) {
            longs.add(translation.graph.constant(Type.LONG, 0));
        }
        return longs;
    }

    HostExpression write(Value value, Class<?> declared) {
        if (value instanceof Value.Scalar scalar) {
            return number(scalar.node(), declared);
        }
        HostExpression known = written.get(value);
        if (known == null) {
            known = HostExpression.once(reference(value));
            written.put(value, known);
        }
        return known;
    }

    private HostExpression reference(Value value) {
        if (value == Value.Null.NULL || value == Value.Absent.ABSENT) {
            return report -> null;
        }
        if (value instanceof Value.Host host) {
            HostPath path = host.path();
            if (path.isConstant()) {
                return report -> path.read(HostPath.NO_ARGUMENTS);
            }
            int slot = translation.hostValues.show(path);
            return report -> HostUses.require(report.shown(slot));
        }
        if (value instanceof Value.Row object) {
            int slot = translation.hostValues.show(translation.rows.packedArguments());
            Place place = object.place();
            HostExpression row = write(object.parts().get(0), int.class);
            return report -> ((PackedArguments) requireNonNull(report.shown(slot)))
                    .objectAt(place, (Integer) requireNonNull(row.evaluate(report)));
        }
        if (value instanceof Value.Boxed boxed) {
            return number(boxed.node(), boxed.primitive());
        }
        if (value instanceof Value.Choice choice) {
            HostExpression tag = number(choice.tag(), int.class);
            Map<Object, HostExpression> cases = new HashMap<>();
            choice.cases()
                    .forEach(each ->
                            cases.put((int) translation.hints.tagOf(each).bits(), write(each, Object.class)));
            return report -> requireNonNull(cases.get(tag.evaluate(report))).evaluate(report);
        }
        if (value instanceof Value.Deferred deferred) {
            return applying(deferred.operation().body, deferred.parts(), deferred.operation().parameters);
        }
        if (value instanceof Value.Instance object) {
            return object.type().isArray() ? array(object) : object(object);
        }
        throw translation.misuse(value);
    }

    private HostExpression number(Node node, Class<?> primitive) {
        ElementType type = requireNonNull(ElementType.ofPrimitive(primitive));
        if (node.isConstant()) {
            Object constant = RawBits.box(type, node.bits());
            return report -> constant;
        }
        if (!recorded.contains(node)) {
            recorded.add(node);
        }
        int slot = recorded.indexOf(node);
        if (slot >= Fault.MAX_VALUES) {
            throw translation.refuse(
                    "give an exception more than " + Fault.MAX_VALUES + " numbers", "Show fewer in its message");
        }
        return report -> RawBits.box(type, report.value(slot));
    }

    private HostExpression applying(HostOperation.Body body, List<Value> operands, List<Class<?>> types) {
        List<HostExpression> expressions = IntStream.range(0, operands.size())
                .mapToObj(at -> write(operands.get(at), types.get(at)))
                .toList();
        return report -> {
            @Nullable Object[] values = new Object[expressions.size()];
            for (int at = 0; at < values.length; at++) {
                values[at] = expressions.get(at).evaluate(report);
            }
            try {
                return body.apply(values);
            } catch (InvocationTargetException e) {
                throw requireNonNull(e.getCause());
            }
        };
    }

    private HostExpression array(Value.Instance array) {
        Class<?> component = array.type().getComponentType();
        List<Value> parts =
                array.parts().subList(Value.Instance.LENGTH, array.parts().size());
        List<Class<?>> types = new ArrayList<>(Collections.nCopies(parts.size(), component));
        types.set(0, int.class);
        return applying(
                values -> {
                    Object made = Array.newInstance(component, (Integer) requireNonNull(values[0]));
                    for (int index = 0; index < Array.getLength(made); index++) {
                        Array.set(made, index, values[index + 1]);
                    }
                    return made;
                },
                parts,
                types);
    }

    private HostExpression object(Value.Instance object) {
        Class<?> type = object.type();
        List<Field> fields = Instances.fieldsOf(type);
        Function<Object[], Object> factory = Factories.of(type);
        if (factory == null && (Models.isModel(type) || !fields.stream().allMatch(Field::trySetAccessible))) {
            throw translation.refuse(
                    "give an exception a " + Models.represented(type).getSimpleName() + " that it has made",
                    "Give it the numbers in that object");
        }
        return applying(
                values -> factory != null ? factory.apply(values) : HostObjects.create(type, fields, values),
                object.parts()
                        .subList(Instances.firstField(type), object.parts().size()),
                fields.stream().<Class<?>>map(Field::getType).toList());
    }
}
