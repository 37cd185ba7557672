package io.dotcompute.translate.internal.frontend;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.kernel.internal.ItemIndex;
import io.dotcompute.translate.internal.ir.Node;
import io.dotcompute.translate.internal.ir.Type;
import io.dotcompute.translate.internal.jdk.Constructs;
import io.dotcompute.translate.internal.jdk.Models;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;

/** Finds the methods that a call can reach, and inlines them, each behind a test of the receiver's kind. */
final class CallResolver {
    private final Translation translation;
    private final Intrinsics intrinsics;
    private final ObjectIntrinsics objectIntrinsics;
    private final ReflectionIntrinsics reflection;
    private final CapturedCalls captured;
    private final Buffers buffers;

    CallResolver(Translation translation) {
        this.translation = translation;
        intrinsics = new Intrinsics(translation);
        objectIntrinsics = new ObjectIntrinsics(translation);
        reflection = new ReflectionIntrinsics(translation);
        captured = new CapturedCalls(translation);
        buffers = new Buffers(translation);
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

    /** Calls a lambda's method, converting between the types that its interface and its target declare. */
    Value apply(Handle target, Class<?> context, List<Value> bound, MethodType given, List<Value> passed) {
        MethodType wanted = typeOf(target, context);
        MethodType declared = ClassFiles.methodType(target.getDesc(), context);
        Class<?> owner = ClassFiles.resolve(target.getOwner(), context);
        List<Value> arguments = new ArrayList<>(bound);
        for (int i = 0; i < passed.size(); i++) {
            arguments.add(adapt(passed.get(i), given.parameterType(i), wanted.parameterType(bound.size() + i)));
        }
        Value result;
        if (target.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            result = newObject(owner, declared, arguments);
        } else {
            boolean direct = target.getTag() == Opcodes.H_INVOKESTATIC || target.getTag() == Opcodes.H_INVOKESPECIAL;
            result = call(owner, target.getName(), declared, arguments, direct);
        }
        return given.returnType() == void.class ? result : adapt(result, wanted.returnType(), given.returnType());
    }

    private Value adapt(Value value, Class<?> from, Class<?> to) {
        if (!to.isPrimitive()) {
            return from.isPrimitive()
                    ? new Value.Boxed(from, translation.number(value))
                    : translation.references.cast(value, to);
        }
        Type type = Type.of(requireNonNull(ElementType.ofPrimitive(to)));
        return from.isPrimitive()
                ? new Value.Scalar(translation.builder.convert(translation.number(value), type))
                : translation.references.select(translation.references.nonNull(value), reference -> {
                    Value box = translation.hostValues.concrete(reference);
                    Node number = box instanceof Value.Boxed boxed ? boxed.node() : translation.number(box);
                    return new Value.Scalar(translation.builder.convert(number, type));
                });
    }

    Value callStatic(Class<?> owner, String name, MethodType type, Value... arguments) {
        return call(owner, name, type, List.of(arguments), true);
    }

    /** @param direct whether the call is not virtual */
    Value call(Class<?> owner, String name, MethodType type, List<Value> given, boolean direct) {
        Value known = intrinsics.call(owner, name, type, given);
        known = known != null ? known : captured.call(owner, name, given);
        known = known != null ? known : buffers.call(owner, name, type, given);
        known = known != null ? known : objectIntrinsics.call(owner, name, type, given);
        known = known != null ? known : reflection.call(owner, name, type, given);
        if (known != null) {
            return known;
        }
        MethodCode code =
                MethodCode.find(owner.isArray() ? Object.class : owner, name, type.toMethodDescriptorString());
        if (code == null) {
            throw CallRefusals.cannotCall(translation, owner, name);
        }
        if (code.isConstructor()) {
            return construct(code, given);
        }
        if (Models.isModel(owner) && code.isMarked(Constructs.class)) {
            return newObject(type.returnType(), type.changeReturnType(void.class), given);
        }
        if (code.has(Opcodes.ACC_STATIC)) {
            return owner == ItemIndex.class
                    ? translation.exceptions.atIndex(translation.number(given.get(0)), () -> inline(owner, code, given))
                    : translation.deferrals.callOrDefer(code, given, () -> inline(owner, code.orModel(), given));
        }
        List<Value> arguments = withReceiver(translation.references.nonNull(given.get(0)), given);
        return direct
                ? inline(owner, code, arguments)
                : translation.deferrals.callOrDefer(code, arguments, () -> dispatch(owner, code, type, arguments));
    }

    private static List<Value> withReceiver(Value receiver, List<Value> arguments) {
        List<Value> replaced = new ArrayList<>(arguments);
        replaced.set(0, receiver);
        return replaced;
    }

    private Value newObject(Class<?> type, MethodType constructor, List<Value> arguments) {
        List<Value> all = new ArrayList<>(arguments);
        all.add(0, translation.instances.allocate(type));
        return translation.instances.whileHolding(all.get(0), () -> call(type, "<init>", constructor, all, true));
    }

    private Value construct(MethodCode code, List<Value> arguments) {
        if (!(arguments.get(0) instanceof Value.Instance object)) {
            throw translation.misuse(arguments.get(0));
        }
        if (Throwable.class.isAssignableFrom(object.type())) {
            translation.exceptions.construct(object, code, arguments);
        } else if (Models.replaces(object.type(), code.owner)) {
            // A model's own call of its superclass's constructor does nothing.
            if (translation.stack.element().code.owner != object.type()) {
                MethodCode model = code.replacementIn(object.type());
                if (model == null) {
                    throw CallRefusals.cannotCall(translation, code.owner, code.method.name);
                }
                inline(code.owner, model, arguments);
            }
        } else if (code.owner != Object.class && code.owner != Record.class) {
            inline(code.owner, code, arguments);
        }
        return Value.Null.NULL;
    }

    private Value dispatch(Class<?> owner, MethodCode code, MethodType type, List<Value> arguments) {
        boolean isFixed = code.has(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL);
        Value receiver = arguments.get(0);
        if (!isFixed && receiver.cases().stream().anyMatch(Value.Host.class::isInstance)) {
            receiver = translation.references.select(receiver, each -> translation.proxies.receiver(each, code));
        }
        if (!isFixed) {
            receiver = captured.receiver(receiver, code);
        }
        Value result =
                translation.references.dispatch(receiver, each -> targetFor(each, code, isFixed), (target, group) -> {
                    Value hash = target instanceof MethodCode method ? captured.identityHash(method, group) : null;
                    if (hash != null) {
                        return hash;
                    }
                    List<Value> all = withReceiver(group, arguments);
                    return target instanceof MethodCode method
                            ? inline(owner, method.orModel(), all)
                            : apply(
                                    ((Value.Closure) group).target(),
                                    ((Value.Closure) group).context(),
                                    ((Value.Closure) group).parts(),
                                    type,
                                    all.subList(1, all.size()));
                });
        return translation.proxies.returnedThrough(arguments.get(0), result);
    }

    /** The method that runs, or the kind of a lambda whose body does. */
    private Object targetFor(Value.Reference receiver, MethodCode code, boolean isFixed) {
        MethodCode model = receiver instanceof Value.Instance object && Models.isModel(object.type())
                ? code.replacementIn(object.type())
                : null;
        if (receiver instanceof Value.Row view
                && Models.isModel(view.type())
                && !code.owner.isAssignableFrom(view.type())) {
            // The call names the class of the collection itself.
            model = MethodCode.find(view.type(), code.method.name, code.method.desc);
            if (model == null) {
                throw CallRefusals.cannotCall(translation, code.owner, code.method.name);
            }
        }
        if (model != null || isFixed) {
            return model != null ? model : code;
        }
        Class<?> exact = receiver instanceof Value.Instance object && code.owner.isAssignableFrom(object.type())
                ? object.type()
                : translation.references.classOf(receiver);
        if (exact.isHidden()) {
            throw CallRefusals.cannotReadLambda(translation, code);
        }
        MethodCode target = code.overriddenIn(exact.isArray() ? Object.class : exact);
        return receiver instanceof Value.Closure && target.has(Opcodes.ACC_ABSTRACT) ? receiver.kind() : target;
    }

    /** A problem in the JDK or a library is told as one of the user's call, and without remedies for their code. */
    private Value inline(Class<?> owner, MethodCode code, List<Value> arguments) {
        if (!ClassFiles.exists(code.owner)) {
            throw translation.refuseCaller(
                    "call " + owner.getSimpleName() + "." + code.method.name + ", whose code is in "
                            + code.owner.getName() + ", a generated class with no class file",
                    "Call it before the launch, and capture the result");
        }
        if (code.has(Opcodes.ACC_NATIVE | Opcodes.ACC_ABSTRACT)) {
            throw CallRefusals.cannotCall(translation, owner, code.method.name);
        }
        try {
            return translation.inline(code, arguments);
        } catch (Problem problem) {
            MethodInliner caller = translation.stack.peek();
            // Only the author of the code that has a cycle can remove it.
            if ((problem.concernsCaller && !Instances.isCycle(problem)) || caller == null) {
                throw problem;
            }
            if (isPlatform(code.owner) && !isPlatform(caller.code.owner)) {
                throw CallRefusals.cannotCall(translation, owner, code.method.name);
            }
            throw caller.isUsers() && !translation.problems.isUsers(code.owner)
                    ? CallRefusals.inLibrary(owner, code.method.name, problem)
                    : problem;
        }
    }

    private static boolean isPlatform(Class<?> type) {
        return ClassFiles.isJdk(type) || Models.isModel(type);
    }
}
