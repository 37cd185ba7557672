package io.dotcompute.translate.internal.frontend;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.ItemKernel2D;
import io.dotcompute.kernel.ItemKernel3D;
import io.dotcompute.translate.internal.host.Lambdas;
import io.dotcompute.translate.internal.ir.Refusal;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;

/**
 * The method that a lambda or named kernel runs.
 *
 * @param context the class whose loader resolves the names in the handle
 * @param argumentTypes of the values that a call supplies: all parameters of a named kernel, or what a lambda captures
 * @param dimensions the number of id parameters that follow them
 */
public record KernelSource(Handle target, Class<?> context, List<Class<?>> argumentTypes, int dimensions) {
    /** The names are those of javac and kotlinc. */
    private static final Pattern LAMBDA_NAME = Pattern.compile("(?:lambda\\$|(?=.*\\$lambda\\$))([^$]+)\\$.*");

    public static KernelSource of(Method method) {
        Class<?> owner = method.getDeclaringClass();
        Handle target = new Handle(
                Opcodes.H_INVOKESTATIC,
                org.objectweb.asm.Type.getInternalName(owner),
                method.getName(),
                org.objectweb.asm.Type.getMethodDescriptor(method),
                false);
        return new KernelSource(target, owner, List.of(method.getParameterTypes()), 0);
    }

    public static KernelSource of(SerializedLambda lambda, Class<?> lambdaClass) {
        return of(
                Lambdas.implementation(lambda),
                ClassFiles.resolve(lambda.getCapturingClass(), lambdaClass),
                lambda.getCapturedArgCount());
    }

    public static KernelSource of(Handle handle, Class<?> context, int captured) {
        // The class file and the running lambda may disagree on how a private method is called.
        int tag = handle.getTag() == Opcodes.H_INVOKESTATIC || handle.getTag() == Opcodes.H_NEWINVOKESPECIAL
                ? handle.getTag()
                : Opcodes.H_INVOKEVIRTUAL;
        Handle target = new Handle(tag, handle.getOwner(), handle.getName(), handle.getDesc(), false);
        List<Class<?>> parameters = CallResolver.typeOf(target, context).parameterList();
        return new KernelSource(
                target, context, List.copyOf(parameters.subList(0, captured)), parameters.size() - captured);
    }

    /** For a class that implements one of the kernel interfaces, as a lambda in Kotlin's inline functions does. */
    public static KernelSource ofClass(Class<?> type) {
        List<Class<?>> interfaces = List.of(ItemKernel.class, ItemKernel2D.class, ItemKernel3D.class);
        List<Class<?>> implemented =
                interfaces.stream().filter(each -> each.isAssignableFrom(type)).toList();
        if (implemented.size() != 1) {
            throw new KernelTranslationException(type.getName() + " must implement just one of ItemKernel,"
                    + " ItemKernel2D and ItemKernel3D. Pass a reference to its method, as in kernel::run.");
        }
        String descriptor = "(" + "I".repeat(interfaces.indexOf(implemented.get(0)) + 1) + ")V";
        return of(
                new Handle(
                        Opcodes.H_INVOKEVIRTUAL,
                        org.objectweb.asm.Type.getInternalName(type),
                        "run",
                        descriptor,
                        false),
                type,
                1);
    }

    public Class<?> owner() {
        return ClassFiles.resolve(target.getOwner(), context);
    }

    /** As in {@code Pricing.scale}. */
    public String name() {
        Class<?> named = owner();
        Method enclosing =
                named.isAnonymousClass() && target.getName().equals("run") ? named.getEnclosingMethod() : null;
        String method = enclosing != null ? enclosing.getName() : target.getName();
        Matcher lambda = LAMBDA_NAME.matcher(method);
        while (named.isAnonymousClass()) {
            named = named.getEnclosingClass();
        }
        return named.getSimpleName() + "." + (lambda.matches() ? lambda.group(1) : method);
    }

    public List<String> parameterNames() {
        return code().parameterNames();
    }

    public KernelTranslationException refuse(String problem, String remedy) {
        return Refusal.at(code().position(0, null), problem, remedy);
    }

    MethodCode code() {
        MethodCode code = MethodCode.find(owner(), target.getName(), target.getDesc());
        if (code != null && !ClassFiles.exists(code.owner)) {
            throw ClassFiles.missing(code.owner);
        }
        if (code == null) {
            throw new KernelTranslationException("The class file of " + owner().getName() + " has no method "
                    + target.getName() + ". It has changed since the class was loaded: restart the application.");
        }
        return code;
    }
}
