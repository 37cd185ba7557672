package io.dotcompute.translate.internal.frontend;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.jdk.ByteViews;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The reflection that generic code does on its way: on a {@code Class} that the kernel can name, on arrays and on views of bytes. */
final class ReflectionIntrinsics {
    private final Translation translation;

    ReflectionIntrinsics(Translation translation) {
        this.translation = translation;
    }

    /** Null if the method is not one of these. */
    @Nullable
    Value call(Class<?> owner, String name, MethodType type, List<Value> arguments) {
        References references = translation.references;
        if (owner == Array.class && name.equals("getLength")) {
            Value array = translation.elements.asArray(arguments.get(0));
            return array.cases().stream()
                            .allMatch(each -> references.classOf(each).isArray())
                    ? translation.elements.length(array)
                    : null;
        }
        if (owner == Array.class && name.equals("newInstance") && type.parameterType(1) == int.class) {
            return forEachClass(
                    arguments.get(0),
                    component -> translation.allocations.privateArray(
                            component.arrayType(), List.of(translation.number(arguments.get(1)))));
        }
        if (owner == VarHandle.class && (name.equals("get") || name.equals("set"))) {
            return accessBytes(name.equals("get"), type, arguments);
        }
        Function<Class<?>, Value> method = owner == Class.class ? methodOfClass(name, arguments) : null;
        return method == null ? null : forEachClass(arguments.get(0), method);
    }

    private @Nullable Function<Class<?>, Value> methodOfClass(String name, List<Value> arguments) {
        References references = translation.references;
        return switch (name) {
            case "getComponentType" ->
                type -> type.isArray() ? HostValues.constant(type.getComponentType()) : Value.Null.NULL;
            case "getSuperclass" ->
                type -> type.getSuperclass() == null ? Value.Null.NULL : HostValues.constant(type.getSuperclass());
            case "getEnumConstants" ->
                type -> type.isEnum() ? translation.objectArrays.constants(type) : Value.Null.NULL;
            case "isArray" -> type -> truth(type.isArray());
            case "isPrimitive" -> type -> truth(type.isPrimitive());
            case "isInstance" -> type -> translation.booleanOf(references.isInstance(arguments.get(1), type));
            case "isAssignableFrom" ->
                type -> forEachClass(arguments.get(1), other -> truth(type.isAssignableFrom(other)));
            default -> null;
        };
    }

    /** Null unless the handle is a constant view of a byte array, called with its own types. */
    private @Nullable Value accessBytes(boolean reads, MethodType type, List<Value> arguments) {
        if (!(constantIn(arguments.get(0)) instanceof VarHandle handle)) {
            return null;
        }
        ByteOrder order = ByteViews.orderOf(handle);
        ElementType element = ElementType.ofPrimitive(handle.varType());
        if (order == null
                || element == null
                || !type.equals(handle.accessModeType(reads ? VarHandle.AccessMode.GET : VarHandle.AccessMode.SET))) {
            return null;
        }
        Builder builder = translation.builder;
        MethodType read = MethodType.methodType(long.class, byte[].class, int.class, int.class, boolean.class);
        Value size = new Value.Scalar(translation.graph.constant(element.bytes()));
        Value isBig = truth(order.equals(ByteOrder.BIG_ENDIAN));
        if (!reads) {
            Node bits = builder.convert(builder.toBits(translation.number(arguments.get(3))), Type.LONG);
            MethodType write = read.appendParameterTypes(long.class).changeReturnType(void.class);
            return translation.calls.callStatic(
                    ByteViews.class,
                    "write",
                    write,
                    arguments.get(1),
                    arguments.get(2),
                    size,
                    isBig,
                    new Value.Scalar(bits));
        }
        Type result = Type.of(element);
        Node bits = builder.convert(
                translation.number(translation.calls.callStatic(
                        ByteViews.class, "read", read, arguments.get(1), arguments.get(2), size, isBig)),
                result.bits() == Long.SIZE ? Type.LONG : Type.INT);
        return new Value.Scalar(
                !result.isIntegral()
                        ? builder.add(Op.REINTERPRET, result, null, bits)
                        : element == ElementType.SHORT ? builder.add(Op.NARROW, Type.INT, element, bits) : bits);
    }

    private static @Nullable Object constantIn(Value value) {
        return value instanceof Value.Host host && host.path() instanceof HostPath.Constant constant
                ? constant.value()
                : null;
    }

    private Value truth(boolean holds) {
        return translation.booleanOf(translation.references.truth(holds));
    }

    private Value forEachClass(Value value, Function<Class<?>, Value> action) {
        return translation.references.forEachCase(translation.references.nonNull(value), each -> {
            if (constantIn(each) instanceof Class<?> type) {
                return action.apply(type);
            }
            throw translation.misuse(each);
        });
    }
}
