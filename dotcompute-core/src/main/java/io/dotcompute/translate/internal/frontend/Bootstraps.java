package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Graph;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Relation;
import java.io.Serializable;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Translates {@code invokedynamic}: lambdas, concatenation, a record's generated methods and switches on patterns. */
final class Bootstraps {
    private final Translation translation;
    private final Builder builder;

    Bootstraps(Translation translation) {
        this.translation = translation;
        builder = translation.builder;
    }

    Value link(InvokeDynamicInsnNode site, Class<?> caller, MethodType type, List<Value> arguments) {
        List<Object> constants = List.of(site.bsmArgs);
        return switch (site.bsm.getOwner()) {
            case "java/lang/invoke/LambdaMetafactory" ->
                new Value.Closure(
                        (Handle) constants.get(1),
                        caller,
                        interfacesOf(type.returnType(), constants, caller),
                        arguments);
            case "java/lang/invoke/StringConcatFactory" ->
                constants.isEmpty()
                        ? translation.deferrals.concatenation("\1".repeat(arguments.size()), constants, type, arguments)
                        : translation.deferrals.concatenation(
                                (String) constants.get(0), constants.subList(1, constants.size()), type, arguments);
            case "java/lang/runtime/ObjectMethods" -> recordMethod(site.name, type.parameterType(0), arguments);
            case "java/lang/runtime/SwitchBootstraps" ->
                firstMatch(constants, caller, type.parameterType(0), arguments.get(0), arguments.get(1));
            default ->
                throw translation.refuse(
                        "use the dynamic calls of " + site.bsm.getOwner().replace('/', '.'),
                        "Compile this code statically");
        };
    }

    /** After the flags of {@code altMetafactory} come the other interfaces of an intersection cast, with their count. */
    private static List<Class<?>> interfacesOf(Class<?> functional, List<Object> constants, Class<?> caller) {
        List<Class<?>> types = new ArrayList<>(List.of(functional));
        int flags = constants.size() > 3 ? (Integer) constants.get(3) : 0;
        if ((flags & LambdaMetafactory.FLAG_SERIALIZABLE) != 0) {
            types.add(Serializable.class);
        }
        if ((flags & LambdaMetafactory.FLAG_MARKERS) != 0) {
            for (Object marker : constants.subList(5, 5 + (Integer) constants.get(4))) {
                types.add(ClassFiles.resolve(((org.objectweb.asm.Type) marker).getInternalName(), caller));
            }
        }
        return types;
    }

    private Value recordMethod(String name, Class<?> type, List<Value> arguments) {
        Value record = arguments.get(0);
        List<Field> fields = Instances.fieldsOf(type);
        if (name.equals("toString")) {
            return translation.calls.callStatic(
                    String.class, "valueOf", MethodType.methodType(String.class, Object.class), record);
        }
        if (name.equals("hashCode")) {
            Node hash = translation.graph.constant(0);
            for (Field field : fields) {
                Value part = helper("hashCode", int.class, field, translation.instances.read(record, field));
                hash = builder.binary(Op.ADD, builder.binary(Op.MUL, hash, 31), translation.number(part));
            }
            return new Value.Scalar(hash);
        }
        References references = translation.references;
        Value other = arguments.get(1);
        return both(
                references.isInstance(other, type),
                () -> areEqual(
                        fields,
                        record,
                        references.only(other, each -> each != Value.Null.NULL && references.hasType(each, type))));
    }

    private Value both(Node first, Supplier<Value> second) {
        return translation.branches.firstOf(
                List.of(first), List.of(second, () -> new Value.Scalar(translation.graph.constant(0))));
    }

    /** From the last field to the first, as the JDK compares them. */
    private Value areEqual(List<Field> fields, Value a, Value b) {
        if (fields.isEmpty()) {
            return new Value.Scalar(translation.graph.constant(1));
        }
        Field field = fields.get(fields.size() - 1);
        Value x = translation.instances.read(a, field);
        Value y = translation.instances.read(b, field);
        Node equal = field.getType().isPrimitive()
                ? builder.compare(translation.number(helper("compare", int.class, field, x, y)), Relation.EQ, 0)
                : builder.compare(translation.number(helper("equals", boolean.class, field, x, y)), Relation.NE, 0);
        return both(equal, () -> areEqual(fields.subList(0, fields.size() - 1), a, b));
    }

    /** Calls a static method of the field's box, or of {@code Objects}. */
    private Value helper(String name, Class<?> result, Field field, Value... operands) {
        Class<?> type = field.getType().isPrimitive() ? field.getType() : Object.class;
        return translation.calls.callStatic(
                type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : Objects.class,
                name,
                MethodType.methodType(result, Collections.nCopies(operands.length, type)),
                operands);
    }

    /** The number of the first label from {@code restart} on that matches; -1 for null, and one past the last for none. */
    private Value firstMatch(List<Object> labels, Class<?> caller, Class<?> selector, Value value, Value restart) {
        Graph graph = translation.graph;
        Node number = graph.constant(labels.size());
        for (int at = labels.size() - 1; at >= 0; at--) {
            Node allowed = builder.compare(translation.number(restart), Relation.LE, at);
            Node holds = builder.binary(Op.AND, allowed, matches(labels.get(at), caller, selector, value));
            number = builder.select(holds, graph.constant(at), number);
        }
        return new Value.Scalar(builder.select(translation.references.isNull(value), graph.constant(-1), number));
    }

    private Node matches(Object label, Class<?> caller, Class<?> selector, Value value) {
        References references = translation.references;
        if (label instanceof org.objectweb.asm.Type type) {
            return references.isInstance(value, ClassFiles.resolve(type.getInternalName(), caller));
        }
        if (label instanceof Integer number) {
            Value equal = references.select(
                    value,
                    each -> translation.booleanOf(
                            translation.hostValues.concrete(each) instanceof Value.Boxed boxed
                                    ? builder.compare(boxed.node(), Relation.EQ, number)
                                    : references.truth(false)));
            return builder.compare(translation.number(equal), Relation.NE, 0);
        }
        if (label instanceof ConstantDynamic description) {
            // EnumDesc.of(ClassDesc.of(className), constantName)
            ConstantDynamic type = (ConstantDynamic) description.getBootstrapMethodArgument(1);
            return isConstant(
                    value,
                    ClassFiles.resolve((String) type.getBootstrapMethodArgument(1), caller),
                    description.getBootstrapMethodArgument(2));
        }
        if (selector.isEnum()) {
            return isConstant(value, selector, label);
        }
        Value equal = translation.calls.call(
                String.class,
                "equals",
                MethodType.methodType(boolean.class, Object.class),
                List.of(HostValues.constant(((String) label).intern()), value),
                false);
        return builder.compare(translation.number(equal), Relation.NE, 0);
    }

    private Node isConstant(Value value, Class<?> type, Object name) {
        return translation.equality.areSame(value, HostValues.enumConstant(type, name));
    }
}
