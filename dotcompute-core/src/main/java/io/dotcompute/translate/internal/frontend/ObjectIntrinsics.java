package io.dotcompute.translate.internal.frontend;

import io.dotcompute.kernel.KernelLimits;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.jdk.AnyArrays;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods on objects and arrays that have no bytecode, or whose bytecode needs the JVM's own state. */
final class ObjectIntrinsics {
    private static final int MAX_STACK_DEPTH = 4096;

    private final Translation translation;

    ObjectIntrinsics(Translation translation) {
        this.translation = translation;
    }

    /** Null if the method is not one of these. */
    @Nullable
    Value call(Class<?> owner, String name, MethodType type, List<Value> arguments) {
        if (owner == KernelLimits.class) {
            return limit(name, translation.number(arguments.get(0)));
        }
        if (owner == AnyArrays.class) {
            return anyArray(name, arguments);
        }
        if (owner == Objects.class && name.equals("requireNonNull") && arguments.size() == 1) {
            return requireNonNull(arguments.get(0));
        }
        if (arguments.isEmpty()) {
            return owner.isEnum() && name.equals("values")
                    ? translation.objectArrays.constants(owner)
                    : name.startsWith("$SWITCH_TABLE$") ? SwitchTables.ofMethod(translation, owner, name) : null;
        }
        Value receiver = arguments.get(0);
        boolean isNullary = arguments.size() == 1 && type.parameterCount() == 0;
        if (isNullary && name.equals("getClass")) {
            return translation.references.select(
                    translation.references.nonNull(receiver),
                    each -> HostValues.constant(translation.references.classOf(each)));
        }
        if (isNullary && name.equals("clone") && declarerOf(owner, name, type) == Object.class) {
            return translation.references.forEachCase(translation.references.nonNull(receiver), this::copy);
        }
        if (Throwable.class.isAssignableFrom(owner)
                && (name.equals("initCause") || name.equals("addSuppressed"))
                && declarerOf(owner, name, type) == Throwable.class
                && receiver.cases().stream().anyMatch(Value.Instance.class::isInstance)) {
            MethodCode code = Objects.requireNonNull(MethodCode.find(owner, name, type.toMethodDescriptorString()));
            return translation.references.forEachCase(translation.references.nonNull(receiver), each -> {
                if (!(each instanceof Value.Instance exception)) {
                    throw translation.misuse(each);
                }
                return translation.deferrals.change(exception, code, List.of(exception, arguments.get(1)));
            });
        }
        return null;
    }

    private static Class<?> declarerOf(Class<?> owner, String name, MethodType type) {
        MethodCode code = owner.isArray() ? null : MethodCode.find(owner, name, type.toMethodDescriptorString());
        return code == null ? Object.class : code.owner;
    }

    /** javac calls this for a method reference or an inner class. A captured null is refused at the launch. */
    private Value requireNonNull(Value value) {
        return value instanceof Value.Unusable ? value : translation.references.nonNull(value);
    }

    private Value limit(String name, Node value) {
        boolean isDepth = name.equals("stackDepth");
        int most = isDepth ? MAX_STACK_DEPTH : Allocations.MAX_PRIVATE_BYTES;
        if (!value.isConstant() || value.bits() < 1 || value.bits() > most) {
            throw translation.refuse(
                    "give KernelLimits." + name + " anything but a constant from 1 to " + most,
                    "Use a literal, or Constant.of(value)");
        }
        if (isDepth) {
            translation.stackDepth = (int) value.bits();
        } else {
            translation.allocations.limitLength((int) value.bits());
        }
        return Value.Null.NULL;
    }

    private Value anyArray(String name, List<Value> arguments) {
        if (name.equals("compare")) {
            Class<?> box = switch (translation.number(arguments.get(0)).type()) {
                case LONG -> Long.class;
                case FLOAT -> Float.class;
                case DOUBLE -> Double.class;
                default -> Integer.class;
            };
            return translation.calls.callStatic(
                    box,
                    name,
                    MethodType.methodType(Integer.class, box, box).unwrap(),
                    arguments.get(0),
                    arguments.get(1));
        }
        References references = translation.references;
        if (name.equals("perClass")) {
            MethodType type = MethodType.methodType(int.class, Object.class);
            return references.forEachCase(
                    arguments.get(0),
                    each -> translation.calls.call(
                            ToIntFunction.class, "applyAsInt", type, List.of(arguments.get(1), each), false));
        }
        Value array = translation.elements.asArray(arguments.get(0));
        return switch (name) {
            case "newLike" ->
                references.dispatch(
                        array,
                        references::classOf,
                        (type, unused) -> translation.allocations.privateArray(
                                type, List.of(translation.number(arguments.get(1)))));
            case "holdsReferences" -> translation.booleanOf(references.isInstance(array, Object[].class));
            case "elementName" ->
                references.select(array, each -> {
                    Class<?> component = references.classOf(each).getComponentType();
                    return HostValues.constant(component.isPrimitive() ? component.getName() : "object array");
                });
            default -> {
                Value other = translation.elements.asArray(arguments.get(1));
                if (Stream.concat(array.cases().stream(), other.cases().stream())
                                .map(each -> Objects.requireNonNullElse(
                                        ElementType.ofPrimitive(
                                                references.classOf(each).getComponentType()),
                                        "objects"))
                                .distinct()
                                .count()
                        > 1) {
                    throw translation.refuseCaller("copy between arrays of different types", "Convert in a loop");
                }
                yield Value.Null.NULL;
            }
        };
    }

    private Value copy(Value.Reference original) {
        Value value = translation.hostValues.concrete(original);
        if (value instanceof Value.Instance object && Cloneable.class.isAssignableFrom(object.type())) {
            return translation.instances.copyOf(object);
        }
        if (value instanceof Value.ArrayRef nested && nested.lengths().size() > 1) {
            // A clone shares the rows, so it is the same until one of them is replaced.
            return nested;
        }
        Class<?> type = translation.references.classOf(original);
        if (type.isArray()) {
            return translation.calls.callStatic(
                    Arrays.class,
                    "copyOf",
                    MethodType.methodType(Object[].class, Object[].class, int.class),
                    value,
                    translation.elements.length(value));
        }
        if (!Cloneable.class.isAssignableFrom(type)) {
            throw translation.refuse("clone an object that is not Cloneable", "Use a constructor");
        }
        return translation.instances.create(
                type,
                Instances.fieldsOf(type).stream()
                        .map(field -> translation.hostValues.field(original, field))
                        .toList());
    }
}
