package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.kernel.internal.ItemIndex;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Type;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Finds the one method that a call can reach, and inlines it. */
final class CallResolver {
    private static final Set<Class<?>> JDK_LIBRARY = Set.of(
            Math.class,
            StrictMath.class,
            Integer.class,
            Long.class,
            Short.class,
            Byte.class,
            Character.class,
            Boolean.class,
            Float.class,
            Double.class,
            Arrays.class,
            Objects.class);

    private final Translation translation;
    private final Intrinsics intrinsics;

    CallResolver(Translation translation) {
        this.translation = translation;
        intrinsics = new Intrinsics(translation);
    }

    /** The type of a handle, with its receiver as the first parameter. */
    static MethodType typeOf(Handle handle, Class<?> context) {
        MethodType type = ClassFiles.methodType(handle.getDesc(), context);
        return switch (handle.getTag()) {
            case Opcodes.H_INVOKESTATIC -> type;
            case Opcodes.H_NEWINVOKESPECIAL -> type.changeReturnType(ClassFiles.resolve(handle.getOwner(), context));
            default -> type.insertParameterTypes(0, ClassFiles.resolve(handle.getOwner(), context));
        };
    }

    /** False if the call never returns. */
    boolean invoke(MethodInsnNode call, MethodCode caller, Frame frame) {
        Class<?> owner = ClassFiles.resolve(call.owner, caller.owner);
        MethodType type = ClassFiles.methodType(call.desc, caller.owner);
        boolean isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
        List<Value> arguments = frame.pop(type.parameterCount() + (isStatic ? 0 : 1));
        boolean constructs = call.name.equals("<init>");
        Value result = constructs
                ? translation.records.construct(owner, call.desc, arguments)
                : call(owner, call.name, type, arguments, isStatic || call.getOpcode() == Opcodes.INVOKESPECIAL);
        if (result == null) {
            return false;
        }
        if (constructs) {
            frame.update(
                    result instanceof Value.Struct struct ? struct.identity() : ((Value.Thrown) result).identity(),
                    result);
        } else if (type.returnType() != void.class) {
            frame.push(result);
        }
        return true;
    }

    Value link(InvokeDynamicInsnNode site, MethodCode caller, Frame frame) {
        MethodType type = ClassFiles.methodType(site.desc, caller.owner);
        List<Value> arguments = frame.pop(type.parameterCount());
        return switch (site.bsm.getOwner()) {
            case "java/lang/invoke/LambdaMetafactory" ->
                new Value.Closure((Handle) site.bsmArgs[1], caller.owner, type.returnType(), arguments);
            case "java/lang/invoke/StringConcatFactory" ->
                throw translation.refuse(
                        "build strings", "Use constant text in an exception, and format results after the launch");
            case "java/lang/runtime/ObjectMethods" ->
                throw translation.refuse("call a record's " + site.name, "Use its fields");
            default -> throw translation.refuse("switch on types or enums", "Switch on an int");
        };
    }

    /** Calls a lambda's method, converting between the types that its interface and its target declare. */
    @Nullable
    Value apply(Handle target, Class<?> context, List<Value> captured, MethodType given, List<Value> passed) {
        MethodType wanted = typeOf(target, context);
        Class<?> owner = ClassFiles.resolve(target.getOwner(), context);
        List<Value> arguments = new ArrayList<>(captured);
        for (int i = 0; i < passed.size(); i++) {
            arguments.add(adapt(passed.get(i), given.parameterType(i), wanted.parameterType(captured.size() + i)));
        }
        Value result;
        if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            arguments.add(0, translation.records.allocate(owner));
            result = translation.records.construct(owner, target.getDesc(), arguments);
        } else {
            boolean direct = target.getTag() == Opcodes.H_INVOKESTATIC || target.getTag() == Opcodes.H_INVOKESPECIAL;
            result = call(owner, target.getName(), ClassFiles.methodType(target.getDesc(), context), arguments, direct);
        }
        return result == null || given.returnType() == void.class
                ? result
                : adapt(result, wanted.returnType(), given.returnType());
    }

    private Value adapt(Value value, Class<?> from, Class<?> to) {
        if (!to.isPrimitive()) {
            return from.isPrimitive()
                    ? new Value.Boxed(from, translation.number(value))
                    : translation.hostValues.cast(value, to);
        }
        Node number = translation.hostValues.concrete(value) instanceof Value.Boxed boxed
                ? boxed.node()
                : translation.number(value);
        return new Value.Scalar(
                translation.builder.convert(number, Type.of(requireNonNull(ElementType.ofPrimitive(to)))));
    }

    private @Nullable Value call(Class<?> owner, String name, MethodType type, List<Value> arguments, boolean direct) {
        Value known = intrinsics.call(owner, name, type, arguments);
        if (known != null) {
            return known;
        }
        String descriptor = type.toMethodDescriptorString();
        MethodCode code = owner.isArray() ? null : MethodCode.find(owner, name, descriptor);
        if (code == null) {
            throw cannotCall(owner, name);
        }
        if (code.has(Opcodes.ACC_STATIC)) {
            return owner == ItemIndex.class ? translation.inlineAtIndex(code, arguments) : inline(code, arguments);
        }
        Value receiver = arguments.get(0);
        if (receiver instanceof Value.Unusable || receiver instanceof Value.Null) {
            throw translation.misuse(receiver);
        }
        if (receiver instanceof Value.Host host
                && host.type().isInterface()
                && Serializable.class.isAssignableFrom(host.type())
                && translation.hostValues.concrete(host) instanceof Value.Closure lambda) {
            receiver = lambda;
        }
        if (receiver instanceof Value.Host host
                && host.type().isInterface()
                && translation.hostValues.concrete(host) instanceof Value.Struct record) {
            receiver = record;
        }
        if (receiver instanceof Value.Boxed boxed) {
            return inline(Objects.requireNonNullElse(MethodCode.find(boxed.type(), name, descriptor), code), arguments);
        }
        List<Value> rest = arguments.subList(1, arguments.size());
        if (receiver instanceof Value.Closure closure && code.has(Opcodes.ACC_ABSTRACT)) {
            MethodCode specific = requireNonNull(MethodCode.find(closure.type(), name, descriptor));
            return specific.has(Opcodes.ACC_ABSTRACT)
                    ? apply(closure.target(), closure.context(), closure.captured(), type, rest)
                    : inline(specific, arguments);
        }
        if (receiver instanceof Value.Struct struct) {
            translation.records.dereference(struct);
        }
        if (direct || code.has(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)) {
            return inline(code, arguments);
        }
        Class<?> exact = receiver instanceof Value.Struct struct
                ? struct.type()
                : receiver instanceof Value.Closure closure
                        ? closure.type()
                        : receiver instanceof Value.Host host
                                        && Modifier.isFinal(host.type().getModifiers())
                                ? host.type()
                                : Modifier.isFinal(owner.getModifiers()) ? owner : null;
        if (exact == null) {
            throw cannotDispatch(owner, name);
        }
        return inline(Objects.requireNonNullElse(MethodCode.find(exact, name, descriptor), code), arguments);
    }

    private @Nullable Value inline(MethodCode code, List<Value> arguments) {
        if (code.has(Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT)) {
            throw cannotCall(code.owner, code.method.name);
        }
        if (!ClassFiles.isJdk(code.owner) || code.owner.getPackageName().equals("java.util.function")) {
            return translation.inline(code, arguments);
        }
        if (!JDK_LIBRARY.contains(code.owner)) {
            throw cannotCall(code.owner, code.method.name);
        }
        MethodCode substitute = code.has(Opcodes.ACC_STATIC)
                ? MethodCode.find(Substitutes.class, code.method.name, code.method.desc)
                : null;
        try {
            return translation.inline(substitute != null ? substitute : code, arguments);
        } catch (KernelTranslationException insideJdk) {
            throw cannotCall(code.owner, code.method.name);
        }
    }

    private KernelTranslationException cannotDispatch(Class<?> owner, String name) {
        if (DeviceArray.class.isAssignableFrom(owner)
                || (ClassFiles.isJdk(owner) && !owner.isAnnotationPresent(FunctionalInterface.class))) {
            return cannotCall(owner, name);
        }
        String problem = "make the virtual call " + owner.getSimpleName() + "." + name;
        if (owner.isInterface() && Serializable.class.isAssignableFrom(owner)) {
            return translation.refuse(problem, "Pass a lambda, or a reference to the method, as in object::" + name);
        }
        return translation.refuse(
                problem,
                owner.isInterface()
                        ? "Call a static method; a lambda made outside the kernel needs an interface that extends Serializable"
                        : "Make the method static, private or final");
    }

    private KernelTranslationException cannotCall(Class<?> owner, String name) {
        String call = "call " + owner.getSimpleName() + "." + name;
        if (Enum.class.isAssignableFrom(owner)) {
            return translation.refuse(
                    "use enums (it would " + call + ")", "Capture an int, such as the ordinal, and switch on that");
        }
        if (owner.getPackageName().equals("java.util.concurrent.atomic")) {
            return translation.refuse(call, "Use Atomics on an element of an array; for a total, use Algorithms");
        }
        if (CharSequence.class.isAssignableFrom(owner)) {
            return translation.refuse("use strings (it would " + call + ")", "Pass the text as a char[] or byte[]");
        }
        return translation.refuse(
                call,
                DeviceArray.class.isAssignableFrom(owner)
                        ? "Use only get, set and length"
                        : Iterable.class.isAssignableFrom(owner) || Map.class.isAssignableFrom(owner)
                                ? "Copy the data to an array before the launch"
                                : name.equals("random") || Random.class.isAssignableFrom(owner)
                                        ? "Use Philox, or fill an array before the launch"
                                        : "Call it before or after the launch, or write a static helper on primitives and arrays");
    }
}
