package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.Constant;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.Float4;
import io.dotcompute.kernel.FloatMath;
import io.dotcompute.kernel.Int4;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.SubGroup;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.kernel.internal.AtomicUpdate;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.kernel.internal.TensorCore;
import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.host.RawBits;
import io.dotcompute.translate.internal.ir.Builder;
import io.dotcompute.translate.internal.ir.Builtin;
import io.dotcompute.translate.internal.ir.Fault;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.ItemQuery;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Op;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.jdk.StrictLog;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The methods that become operations of the IR instead of being inlined. */
final class Intrinsics {
    private static final Set<Class<?>> BOXES = Set.of(
            Integer.class,
            Long.class,
            Short.class,
            Byte.class,
            Character.class,
            Boolean.class,
            Float.class,
            Double.class,
            Number.class);

    private final Translation translation;

    Intrinsics(Translation translation) {
        this.translation = translation;
    }

    /** Null if the method is not one of these. */
    @Nullable
    Value call(Class<?> owner, String name, MethodType type, List<Value> arguments) {
        if (owner == Math.class || owner == StrictMath.class || owner == FloatMath.class) {
            return math(owner, name, type, arguments);
        }
        if (BOXES.contains(owner)) {
            return box(name, type, arguments);
        }
        if (owner == WorkItem.class) {
            return workItem(name, arguments);
        }
        if (owner == LocalMemory.class) {
            return localMemory(name, type, arguments);
        }
        if (owner == SubGroup.class) {
            return subGroup(name, type, arguments);
        }
        if (owner == TensorCore.class) {
            Node[] operands = arguments.stream().map(translation::number).toArray(Node[]::new);
            return translation.elements.lanesOf(
                    Int4.class, Type.INT, translation.number(barrier(Op.TILE_PRODUCT, Type.VECTOR, operands)));
        }
        if (owner == Constant.class) {
            return constant(number(arguments, 0));
        }
        if (owner == Atomics.class) {
            return atomic(name, arguments);
        }
        if (owner == Float4.class || owner == Int4.class) {
            return vector(owner, name, arguments);
        }
        if (DeviceArray.class.isAssignableFrom(owner)) {
            return deviceArray(owner, name, arguments);
        }
        return null;
    }

    private @Nullable Value math(Class<?> owner, String name, MethodType type, List<Value> arguments) {
        Builder builder = translation.builder;
        Builtin builtin = Builtin.named(name);
        if (builtin != null) {
            if (owner == StrictMath.class && builtin == Builtin.LOG) {
                return translation.calls.callStatic(StrictLog.class, name, type, arguments.get(0));
            }
            if (owner == StrictMath.class && !builtin.isExact()) {
                throw translation.refuse("give the exact bits of StrictMath." + name, "Use Math." + name);
            }
            Node[] operands = arguments.stream().map(translation::number).toArray(Node[]::new);
            // The JVM squares by multiplying too.
            return scalar(
                    builtin == Builtin.POW
                                    && operands[1].isConstant(
                                            RawBits.of(owner == FloatMath.class ? (Object) 2f : (Object) 2d))
                            ? builder.binary(Op.MUL, operands[0], operands[0])
                            : builder.add(Op.CALL, resultOf(type), builtin, operands));
        }
        return switch (name) {
            case "abs" -> scalar(builder.add(Op.ABS, resultOf(type), null, number(arguments, 0)));
            case "min" -> scalar(builder.binary(Op.MIN, number(arguments, 0), number(arguments, 1)));
            case "max" -> scalar(builder.binary(Op.MAX, number(arguments, 0), number(arguments, 1)));
            case "floorMod" -> {
                Node divisor = builder.convert(
                        number(arguments, 1), number(arguments, 0).type());
                translation.exceptions.checkNotZero(Fault.Kind.DIVISOR, "", divisor);
                yield scalar(
                        builder.convert(builder.binary(Op.FLOOR_MOD, number(arguments, 0), divisor), resultOf(type)));
            }
            default -> null;
        };
    }

    private @Nullable Value box(String name, MethodType type, List<Value> arguments) {
        Builder builder = translation.builder;
        Builtin builtin = Builtin.named(name);
        if (builtin != null) {
            return scalar(builder.add(Op.CALL, Type.INT, builtin, number(arguments, 0)));
        }
        if (name.equals("valueOf") && type.parameterType(0).isPrimitive()) {
            return new Value.Boxed(type.parameterType(0), number(arguments, 0));
        }
        if (name.endsWith("Value") && type.parameterCount() == 0) {
            // Any other number, or a choice among boxes, takes the virtual call.
            if (!(translation.hostValues.concrete(arguments.get(0)) instanceof Value.Boxed boxed)) {
                return null;
            }
            Node value = builder.convert(boxed.node(), resultOf(type));
            boolean narrows = type.returnType() == byte.class || type.returnType() == short.class;
            return scalar(
                    narrows
                            ? builder.add(Op.NARROW, Type.INT, ElementType.ofPrimitive(type.returnType()), value)
                            : value);
        }
        return switch (name) {
            case "floatToRawIntBits", "intBitsToFloat", "doubleToRawLongBits", "longBitsToDouble" ->
                scalar(builder.add(Op.REINTERPRET, resultOf(type), null, number(arguments, 0)));
            default -> null;
        };
    }

    private Value workItem(String name, List<Value> arguments) {
        if (arguments.isEmpty()) {
            return barrier(name.equals("barrier") ? Op.BARRIER : Op.GRID_BARRIER, Type.VOID);
        }
        translation.usesWorkItem = true;
        Node dimension = number(arguments, 0);
        if (!dimension.isConstant() || dimension.bits() < 0 || dimension.bits() > 2) {
            throw translation.refuse(
                    "ask for a dimension that is not the constant 0, 1 or 2",
                    "Call WorkItem." + name + " once for each dimension");
        }
        ItemQuery.Kind kind = Arrays.stream(ItemQuery.Kind.values())
                .filter(query -> query.javaName().equals(name))
                .findFirst()
                .orElseThrow();
        return scalar(translation.graph.item(kind, (int) dimension.bits()));
    }

    private Value localMemory(String name, MethodType type, List<Value> arguments) {
        if (arguments.isEmpty()) {
            return translation.groupArrays.shared(type.returnType());
        }
        boolean ofRecords = name.equals("records");
        Class<?> array = ofRecords
                ? translation
                        .references
                        .classOf(translation
                                .references
                                .casesOf(translation.references.nonNull(arguments.get(0)))
                                .get(0))
                        .arrayType()
                : type.returnType();
        return translation.groupArrays.allocate(
                array,
                arguments.stream()
                        .skip(ofRecords ? 1 : 0)
                        .map(translation::number)
                        .toList());
    }

    private @Nullable Value subGroup(String name, MethodType type, List<Value> arguments) {
        return switch (name) {
            case "shuffle" ->
                type.returnType() == int.class
                        ? barrier(Op.SHUFFLE, Type.INT, number(arguments, 0), number(arguments, 1))
                        : null;
            case "ballot" -> barrier(Op.BALLOT, Type.INT, number(arguments, 0));
            default -> barrier(Op.LANE_BARRIER, Type.VOID);
        };
    }

    private Value barrier(Op op, Type type, Node... inputs) {
        return scalar(
                translation.builder.add(op, type, new Fault(Fault.Kind.DIVERGENCE, translation.position()), inputs));
    }

    private Value constant(Node value) {
        if (value.isConstant()) {
            return scalar(value);
        }
        if (!(value.detail() instanceof Input.Scalar input) || input.path() instanceof HostPath.Packed) {
            throw translation.refuse(
                    "make a constant of a value that it works out itself",
                    "Give Constant.of an argument, a captured variable or a field of one");
        }
        return scalar(translation.graph.constant(Type.INT, translation.guards.fixValue(input.path())));
    }

    private Value atomic(String name, List<Value> arguments) {
        AtomicUpdate update = name.equals("compareAndExchange")
                ? AtomicUpdate.COMPARE_AND_EXCHANGE
                : AtomicUpdate.valueOf(name.toUpperCase(Locale.ROOT));
        return translation.elements.atomic(
                update,
                arguments.get(0),
                number(arguments, 1),
                arguments.stream().skip(2).map(translation::number).toList());
    }

    private @Nullable Value vector(Class<?> owner, String name, List<Value> arguments) {
        if (name.equals("load")) {
            return translation.elements.loadVector(owner, arguments.get(0), number(arguments, 1));
        }
        return name.equals("store")
                ? translation.elements.storeVector(
                        arguments.get(1), number(arguments, 2), translation.records.fieldsOf(arguments.get(0), owner))
                : null;
    }

    private Value deviceArray(Class<?> owner, String name, List<Value> arguments) {
        return switch (name) {
            case "length" -> translation.elements.length(arguments.get(0));
            case "get" -> translation.elements.load(arguments.get(0), number(arguments, 1));
            case "set" -> {
                translation.elements.store(arguments.get(0), number(arguments, 1), arguments.get(2));
                yield Value.Null.NULL;
            }
            default -> throw CallRefusals.cannotCall(translation, owner, name);
        };
    }

    private Node number(List<Value> arguments, int index) {
        return translation.number(arguments.get(index));
    }

    private static Value scalar(Node node) {
        return new Value.Scalar(node);
    }

    private static Type resultOf(MethodType type) {
        return Type.of(requireNonNull(ElementType.ofPrimitive(type.returnType())));
    }
}
