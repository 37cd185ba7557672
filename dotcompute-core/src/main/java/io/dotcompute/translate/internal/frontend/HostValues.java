package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.host.Lambdas;
import io.dotcompute.translate.internal.host.RawBits;
import io.dotcompute.translate.internal.host.RecordLayout;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Traversals;
import io.dotcompute.translate.internal.ir.Type;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;

/** Brings arguments, captured values and fields into a kernel. Nothing is passed unless the code goes on to use it. */
final class HostValues {
    private static final Object[] NO_ARGUMENTS = {};

    private final Translation translation;

    HostValues(Translation translation) {
        this.translation = translation;
    }

    Value of(HostPath path, Class<?> type) {
        ElementType primitive = ElementType.ofPrimitive(type);
        if (primitive != null) {
            return new Value.Scalar(number(path, primitive));
        }
        ElementType stored = ElementType.ofDeviceArray(type);
        if (stored != null) {
            return array(
                    path,
                    stored,
                    true,
                    List.of(translation.graph.input(Type.LONG, new Input.Length(path, 0))),
                    requireNonNull(stored.deviceArray()));
        }
        return type.isArray() ? javaArray(path, type) : new Value.Host(path, type);
    }

    Value staticField(Class<?> owner, String name) {
        if (name.equals("$assertionsDisabled")) {
            return new Value.Scalar(translation.graph.constant(
                    !ClassFiles.isJdk(owner) && owner.getNestHost().desiredAssertionStatus() ? 0 : 1));
        }
        Field field = find(owner, name);
        if (!Modifier.isFinal(field.getModifiers())) {
            throw translation.refuse(
                    "read '" + name + "', a static field that is not final",
                    "Make it final, or copy it to a local variable before the launch");
        }
        translation.classes.ensure(field.getDeclaringClass());
        return member(null, field);
    }

    Value field(Value object, Class<?> owner, String name) {
        if (MethodType.methodType(owner).hasWrappers() && concrete(object) instanceof Value.Boxed boxed) {
            return new Value.Scalar(boxed.node());
        }
        if (!(object instanceof Value.Host host)) {
            throw translation.misuse(object);
        }
        return member(host.path(), find(owner, name));
    }

    /** An int that is zero if the reference is null. */
    Node presence(Value value) {
        if (value instanceof Value.Struct struct) {
            return struct.present();
        }
        if (value instanceof Value.Null || value instanceof Value.Boxed || value instanceof Value.Closure) {
            return translation.graph.constant(value instanceof Value.Null ? 0 : 1);
        }
        throw translation.refuse(
                "test an argument or array for null",
                "Test it before the launch; pass an empty array in place of null");
    }

    Value cast(Value value, Class<?> type) {
        if (value instanceof Value.Host && type == Object[].class) {
            return concrete(value);
        }
        if (value instanceof Value.Host host && !type.isAssignableFrom(host.type())) {
            return of(host.path(), checked(host, type));
        }
        Class<?> known = value instanceof Value.Struct struct
                ? struct.type()
                : value instanceof Value.ArrayRef array
                        ? array.type()
                        : value instanceof Value.Boxed boxed ? boxed.type() : type;
        requireCast(known, type);
        return value;
    }

    /** A device would read an array of another type past its end. */
    private Class<?> checked(Value.Host host, Class<?> type) {
        Class<?> actual = translation.guards.fixClass(host.path()).getClass();
        // A Java array may be passed where a device array of the same element type is declared.
        ElementType standsFor =
                host.type() == DeviceArray.class ? ElementType.ofPrimitive(actual.getComponentType()) : null;
        if (standsFor == null || standsFor.deviceArray() != type) {
            requireCast(actual, type);
        }
        return type;
    }

    private void requireCast(Class<?> from, Class<?> to) {
        if (!to.isAssignableFrom(from)) {
            throw translation.refuse(
                    "cast a " + from.getSimpleName() + " to " + to.getSimpleName(), "Remove the cast, which fails");
        }
    }

    /**
     * Expands a host record, box or lambda into its parts. If the declared type does not determine the class, the
     * translation is specialized for the actual class.
     */
    Value concrete(Value value) {
        if (!(value instanceof Value.Host host)) {
            return value;
        }
        HostPath path = host.path();
        Class<?> type = host.type();
        if (type.isInterface() || type == Object.class || type == Record.class || type == Number.class) {
            Object example = translation.guards.fixClass(path);
            if (Lambdas.isDescribable(example)) {
                return closure(path, example);
            }
            type = example.getClass();
        }
        Class<?> primitive = MethodType.methodType(type).unwrap().returnType();
        if (primitive.isPrimitive()) {
            return new Value.Boxed(primitive, translation.number(of(path, primitive)));
        }
        if (type.isRecord() && !refersToItself(type, new HashSet<>())) {
            List<Value> fields = RecordLayout.fieldsOf(type).stream()
                    .map(field -> member(path, field))
                    .toList();
            return new Value.Struct(type, fields, translation.graph.constant(1), new Object());
        }
        return type.isArray() || DeviceArray.class.isAssignableFrom(type) ? of(path, type) : value;
    }

    private static boolean refersToItself(Class<?> type, Set<Class<?>> enclosing) {
        if (!type.isRecord()) {
            return false;
        }
        Set<Class<?>> path = new HashSet<>(enclosing);
        return !path.add(type)
                || Arrays.stream(type.getRecordComponents()).anyMatch(part -> refersToItself(part.getType(), path));
    }

    private Value closure(HostPath path, Object example) {
        SerializedLambda lambda = Lambdas.describe(example);
        KernelSource source = KernelSource.of(lambda, example.getClass());
        List<String> names = source.parameterNames();
        List<Value> captured = new ArrayList<>();
        for (int i = 0; i < source.argumentTypes().size(); i++) {
            captured.add(of(
                    new HostPath.Captured(path, i, names.get(i)),
                    source.argumentTypes().get(i)));
        }
        return new Value.Closure(
                boundTarget(source, captured),
                source.context(),
                ClassFiles.resolve(lambda.getFunctionalInterfaceClass(), example.getClass()),
                captured);
    }

    /** A reference such as {@code this::step} is bound to one object, whose class determines the method. */
    Handle boundTarget(KernelSource source, List<Value> arguments) {
        Handle target = source.target();
        if (source.code().has(Opcodes.ACC_STATIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)
                || arguments.isEmpty()
                || !(arguments.get(0) instanceof Value.Host receiver)
                || Modifier.isFinal(receiver.type().getModifiers())) {
            return target;
        }
        Class<?> actual = translation.guards.fixClass(receiver.path()).getClass();
        return actual.isHidden()
                ? target
                : new Handle(
                        Opcodes.H_INVOKESPECIAL,
                        org.objectweb.asm.Type.getInternalName(actual),
                        target.getName(),
                        target.getDesc(),
                        false);
    }

    private Value member(@Nullable HostPath owner, Field field) {
        if (!field.trySetAccessible()) {
            return new Value.Unusable(
                    "read " + field.getDeclaringClass().getName() + "." + field.getName()
                            + ", which its module keeps closed",
                    "Copy the value to a local variable before the launch");
        }
        return of(new HostPath.Member(owner, field), field.getType());
    }

    private Node number(HostPath path, ElementType element) {
        Type type = Type.of(element);
        return path.isConstant()
                ? translation.graph.constant(type, RawBits.of(path.require(NO_ARGUMENTS)))
                : translation.graph.input(type, new Input.Scalar(path));
    }

    private Value javaArray(HostPath path, Class<?> type) {
        ElementType element = ElementAccess.storedAs(type);
        if (element == null) {
            return new Value.Unusable(
                    "use '" + path.name() + "', a " + type.getSimpleName(),
                    "Use arrays of primitives, or one-dimensional arrays of records that hold only primitives and such records");
        }
        List<Node> lengths = new ArrayList<>();
        for (Class<?> part = type; part.isArray(); part = part.getComponentType()) {
            // The rows of a constant table can be replaced, but the table cannot.
            lengths.add(
                    lengths.isEmpty() && path.isConstant()
                            ? translation.graph.constant(Array.getLength(path.require(NO_ARGUMENTS)))
                            : translation.graph.input(Type.INT, new Input.Length(path, lengths.size())));
        }
        return array(path, element, false, lengths, type);
    }

    private Value array(HostPath path, ElementType element, boolean onDevice, List<Node> lengths, Class<?> type) {
        return new Value.ArrayRef(
                translation.allocations.argument(path, element, onDevice),
                translation.graph.constant(0),
                lengths,
                type);
    }

    private static Field find(Class<?> owner, String name) {
        return Traversals.reachable(
                        List.<Class<?>>of(owner),
                        type -> Stream.<Class<?>>concat(
                                        Arrays.stream(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
                                .toList(),
                        type -> true)
                .stream()
                .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                .filter(field -> field.getName().equals(name))
                .findFirst()
                .orElseThrow(() -> new KernelTranslationException("A kernel cannot read " + owner.getName() + "." + name
                        + ". Copy it to a local variable before the launch."));
    }
}
