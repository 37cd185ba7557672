package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.translate.internal.host.HostPath;
import io.dotcompute.translate.internal.host.HostUses;
import io.dotcompute.translate.internal.host.Lambdas;
import io.dotcompute.translate.internal.host.Proxies;
import io.dotcompute.translate.internal.host.RawBits;
import io.dotcompute.translate.internal.ir.Input;
import io.dotcompute.translate.internal.ir.Memory;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Type;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings arguments, captured values and fields into a kernel. Nothing is passed unless the code goes on to use it. */
final class HostValues {

    private static final int MAX_NESTED = 2;
    private static final int MAX_OWNERS = 12;

    private final Translation translation;
    private final Map<Field, Set<HostPath>> ownersOf = new HashMap<>();
    private final Map<Memory, Integer> dimensions = new HashMap<>();

    private final Set<HostPath> receivers = new LinkedHashSet<>();
    private final List<HostPath> shown = new ArrayList<>();

    HostValues(Translation translation) {
        this.translation = translation;
    }

    HostUses uses() {
        return new HostUses(List.copyOf(receivers), List.copyOf(shown));
    }

    void noteReceiver(HostPath path) {
        receivers.add(path);
    }

    /** The place of an object among those that each launch reads for its exceptions. */
    int show(HostPath path) {
        if (!shown.contains(path)) {
            shown.add(path);
        }
        return shown.indexOf(path);
    }

    static Value.Host constant(Object object) {
        return new Value.Host(new HostPath.Constant(object, object.getClass().getSimpleName()), object.getClass());
    }

    static Value.Host enumConstant(Class<?> type, Object name) {
        return constant(Stream.of(type.getEnumConstants())
                .filter(each -> ((Enum<?>) each).name().equals(name))
                .findFirst()
                .orElseThrow());
    }

    Value of(HostPath path, Class<?> type) {
        ElementType primitive = ElementType.ofPrimitive(type);
        if (primitive != null) {
            return new Value.Scalar(number(path, primitive));
        }
        Object constant = path.isConstant() ? path.read(HostPath.NO_ARGUMENTS) : null;
        if (path.isConstant() ? constant == null : translation.hints.nulls.contains(path)) {
            return Value.Null.NULL;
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
        ElementType element = type.isArray() ? ElementAccess.storedAs(type) : null;
        if (element != null && (!type.getComponentType().isArray() || translation.guards.isRectangular(path))) {
            return javaArray(path, type, element);
        }
        // One object is one constant, by whichever field it is reached.
        Value.Host host = constant == null
                ? new Value.Host(path, type)
                : new Value.Host(new HostPath.Constant(constant, path.name()), constant.getClass());
        if (translation.sharing.mayBeRecursive(host.type())) {
            requireKnownNullness(path);
            return translation.sharing.isRecursive(exactClass(host)) ? translation.rows.of(host) : host;
        }
        return host;
    }

    Value staticField(Field field) {
        Class<?> owner = field.getDeclaringClass();
        if (field.getName().equals("$assertionsDisabled")) {
            return new Value.Scalar(translation.graph.constant(
                    !ClassFiles.isJdk(owner) && owner.getNestHost().desiredAssertionStatus() ? 0 : 1));
        }
        translation.classes.ensure(owner);
        if (SwitchTables.isTable(field)) {
            return SwitchTables.ofField(translation, field);
        }
        if (field.isEnumConstant() && !field.trySetAccessible()) {
            return enumConstant(owner, field.getName());
        }
        return ClosedFields.holdsConstants(field) ? translation.objectArrays.constants(owner) : member(null, field);
    }

    Value field(Value.Reference object, Field field) {
        if (object instanceof Value.Row) {
            return translation.instances.read(object, field);
        }
        if (!(object instanceof Value.Host host)) {
            throw translation.misuse(object);
        }
        if (translation.sharing.isWritten(field)) {
            return translation.instances.read(host, field);
        }
        if (!Modifier.isFinal(host.type().getModifiers())) {
            noteReceiver(host.path());
        }
        if (isDeepInStructure(host.path(), field)) {
            translation.sharing.requireRecursive(field.getDeclaringClass());
        }
        // A constant proxy's target need not be constant.
        boolean isConstantProxy = host.path().isConstant() && Proxies.isProxy(host.type());
        return member(isConstantProxy ? new HostPath.Target(host.path()) : host.path(), field);
    }

    /** A few objects are followed one by one, but a list or a tree of them would need a build for each shape. */
    private boolean isDeepInStructure(HostPath owner, Field field) {
        Class<?> type = field.getDeclaringClass();
        Class<?> held = field.getType();
        if (held.isPrimitive()
                || held.isArray()
                || DeviceArray.class.isAssignableFrom(held)
                || type.isEnum()
                || ClassFiles.isJdk(type)) {
            return false;
        }
        // The path to a constant does not show how it was reached.
        Set<HostPath> owners = ownersOf.computeIfAbsent(field, unused -> new HashSet<>());
        owners.add(owner);
        return (owners.size() > MAX_OWNERS && held != Object.class && held.isAssignableFrom(type))
                || Stream.iterate(owner, Objects::nonNull, HostPath::owner)
                                .filter(path -> path instanceof HostPath.Member member
                                        && member.field().getDeclaringClass() == type)
                                .count()
                        >= MAX_NESTED;
    }

    private Value member(@Nullable HostPath owner, Field field) {
        return of(
                field.trySetAccessible()
                        ? new HostPath.Member(owner, field)
                        : new HostPath.Getter(owner, field, readerOf(field)),
                field.getType());
    }

    /** For a field that is not accessible. */
    Method readerOf(Field field) {
        Method reader = ClosedFields.readerOf(field);
        if (reader == null) {
            throw translation.refuse(
                    "read " + field.getDeclaringClass().getName() + "." + field.getName()
                            + ", which its module keeps closed",
                    "Copy the value to a local variable before the launch");
        }
        return reader;
    }

    /** A captured reference is taken not to be null until the code tests it. If it then is, the next pass knows. */
    void requireKnownNullness(HostPath path) {
        if (translation.guards.isNull(path)) {
            translation.hints.learned(translation.hints.nulls.add(path));
            throw PathEnd.INSTANCE;
        }
    }

    /** If the declared type does not determine it, the translation is specialized for the actual class. */
    Class<?> exactClass(Value.Host host) {
        Class<?> part = host.type();
        while (part.isArray()) {
            part = part.getComponentType();
        }
        return host.path().isConstant() || Modifier.isFinal(part.getModifiers())
                ? host.type()
                : translation.guards.fixClass(host.path()).getClass();
    }

    /** Expands a host box, lambda or array that is declared as something more general. */
    Value concrete(Value value) {
        if (!(value instanceof Value.Host host)) {
            return value;
        }
        Class<?> type = exactClass(host);
        if (type.isSynthetic() && Lambdas.isDescribable(translation.guards.fixClass(host.path()))) {
            return closure(
                    translation.guards.fixClass(host.path()),
                    (index, name, held) -> of(new HostPath.Captured(host.path(), index, name), held));
        }
        Value.Closure found = StaticLambdas.find(type);
        if (found != null) {
            return found;
        }
        Class<?> primitive = MethodType.methodType(type).unwrap().returnType();
        if (primitive.isPrimitive()) {
            return new Value.Boxed(primitive, translation.number(of(host.path(), primitive)));
        }
        return type.isArray() || DeviceArray.class.isAssignableFrom(type) ? of(host.path(), type) : value;
    }

    /** See {@link #alignedWith}. */
    List<Value> alignedWithEachOther(List<Value> values) {
        return values.stream().anyMatch(Value.Host.class::isInstance)
                ? values.stream().map(value -> alignedWith(value, values)).toList()
                : values;
    }

    /**
     * Expands a captured record or box into its numbers, if one of the others may be such a value that the kernel has made.
     * A merge then needs no tag.
     */
    Value alignedWith(Value value, List<Value> others) {
        if (!(value instanceof Value.Host host)) {
            return value;
        }
        for (Value other : others) {
            for (Value.Reference reference : other.cases()) {
                Class<?> type = reference instanceof Value.Boxed boxed
                        ? boxed.type()
                        : reference instanceof Value.Instance object
                                        && object.type().isRecord()
                                        && !translation.hints.keepsRecords
                                ? object.type()
                                : null;
                if (type != null && host.type().isAssignableFrom(type)) {
                    requireKnownNullness(host.path());
                    if (exactClass(host) == type) {
                        return type.isRecord() ? record(host.path(), type) : concrete(host);
                    }
                }
            }
        }
        return value;
    }

    private Value record(HostPath path, Class<?> type) {
        return Records.withoutIdentity(
                type,
                Instances.fieldsOf(type).stream()
                        .map(field -> member(path, field))
                        .toList());
    }

    /** Gives one value that a lambda has captured. */
    interface Capture {
        Value of(int index, String name, Class<?> type);
    }

    static Value closure(Object example, Capture capture) {
        KernelSource source = KernelSource.of(Lambdas.describe(example), example.getClass());
        List<String> names = source.parameterNames();
        List<Value> captured = new ArrayList<>();
        for (int i = 0; i < source.argumentTypes().size(); i++) {
            captured.add(capture.of(i, names.get(i), source.argumentTypes().get(i)));
        }
        return new Value.Closure(
                source.target(), source.context(), List.of(example.getClass().getInterfaces()), captured);
    }

    private Node number(HostPath path, ElementType element) {
        Type type = Type.of(element);
        return path.isConstant()
                ? translation.graph.constant(type, RawBits.of(path.require(HostPath.NO_ARGUMENTS)))
                : translation.graph.input(type, new Input.Scalar(path));
    }

    private Value javaArray(HostPath path, Class<?> type, ElementType element) {
        List<Node> lengths = new ArrayList<>();
        for (Class<?> part = type; part.isArray(); part = part.getComponentType()) {
            // The rows of a constant table can be replaced, but the table cannot.
            lengths.add(
                    lengths.isEmpty() && path.isConstant()
                            ? translation.graph.constant(Array.getLength(path.require(HostPath.NO_ARGUMENTS)))
                            : translation.graph.input(Type.INT, new Input.Length(path, lengths.size())));
        }
        return array(path, element, false, lengths, type);
    }

    private Value array(HostPath path, ElementType element, boolean onDevice, List<Node> lengths, Class<?> type) {
        Memory memory =
                translation.hints.memories.computeIfAbsent(path, unused -> Memory.argument(path, element, onDevice));
        dimensions.put(memory, lengths.size());
        return translation.allocations.reference(type, memory, translation.graph.constant(0), lengths);
    }

    int dimensionsOf(Memory argument) {
        return dimensions.getOrDefault(argument, 0);
    }
}
