package io.dotcompute.translate.internal;

import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.ItemKernel2D;
import io.dotcompute.kernel.ItemKernel3D;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.translate.internal.call.Specializations;
import io.dotcompute.translate.internal.frontend.ClassFiles;
import io.dotcompute.translate.internal.frontend.KernelSource;
import io.dotcompute.translate.internal.host.Lambdas;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The entry point of the compiler. Translations are cached with the class that holds the code, and are dropped when it
 * is unloaded.
 */
public final class JavaKernels {
    private static final Set<String> LOOP_BODIES = Stream.of(ItemKernel.class, ItemKernel2D.class, ItemKernel3D.class)
            .map(Class::getName)
            .collect(Collectors.toSet());

    private static final ClassValue<Map<Object, Specializations>> IN_CLASS = new ClassValue<>() {
        @Override
        protected Map<Object, Specializations> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private static final ClassValue<AtomicReference<@Nullable Specializations>> OF_LAMBDA_CLASS = new ClassValue<>() {
        @Override
        protected AtomicReference<@Nullable Specializations> computeValue(Class<?> type) {
            return new AtomicReference<>();
        }
    };

    private JavaKernels() {}

    public static KernelCall call(Serializable lambda) {
        AtomicReference<@Nullable Specializations> cached = OF_LAMBDA_CLASS.get(lambda.getClass());
        if (cached.get() == null && !Lambdas.isDescribable(lambda)) {
            return specializationsOf(KernelSource.ofClass(lambda.getClass())).call(lambda, new Object[] {lambda});
        }
        SerializedLambda description = Lambdas.describe(lambda);
        Specializations specializations = cached.get();
        if (specializations == null) {
            specializations = specializationsOf(KernelSource.of(description, lambda.getClass()));
            cached.set(specializations);
        }
        Object[] captured = new Object[description.getCapturedArgCount()];
        for (int i = 0; i < captured.length; i++) {
            captured[i] = description.getCapturedArg(i);
        }
        return specializations.call(lambda, captured);
    }

    /**
     * The arguments must have the kernel's parameter types, except that device arrays and Java arrays are
     * interchangeable.
     */
    public static KernelCall call(Method kernel, @Nullable Object[] arguments) {
        @Nullable Object[] own = arguments.clone();
        return specializationsOf(kernel).call(own, own);
    }

    public static List<Method> kernelMethods(Class<?> type) {
        return Arrays.stream(type.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Kernel.class) && !method.isSynthetic())
                .sorted(Comparator.comparing(Method::getName).thenComparing(Method::toString))
                .map(JavaKernels::requireStaticVoid)
                .toList();
    }

    /** The names in the class file, which has them if it was compiled with {@code -parameters} or {@code -g}. */
    public static List<String> parameterNames(Method kernel) {
        return KernelSource.of(kernel).parameterNames();
    }

    /** Empty if the code depends on its arguments, and so can only be translated when it is called. */
    public static Optional<JavaKernel> translate(Method kernel) {
        return specializationsOf(kernel).translateEarly();
    }

    /**
     * The kernels that a class declares as lambdas or method references, except those that cannot be translated until
     * their arguments are known.
     */
    public static List<JavaKernel> lambdasIn(Class<?> type) {
        List<JavaKernel> kernels = new ArrayList<>();
        for (MethodNode method : ClassFiles.of(type).methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof InvokeDynamicInsnNode site
                        && LOOP_BODIES.contains(
                                org.objectweb.asm.Type.getReturnType(site.desc).getClassName())) {
                    KernelSource source = KernelSource.of(
                            (Handle) site.bsmArgs[1], type, org.objectweb.asm.Type.getArgumentCount(site.desc));
                    specializationsOf(source).translateEarly().ifPresent(kernels::add);
                }
            }
        }
        return kernels.stream().distinct().toList();
    }

    private static Specializations specializationsOf(KernelSource lambda) {
        return IN_CLASS.get(lambda.context()).computeIfAbsent(lambda, unused -> new Specializations(lambda, null));
    }

    private static Specializations specializationsOf(Method kernel) {
        Map<Object, Specializations> inClass = IN_CLASS.get(kernel.getDeclaringClass());
        Specializations known = inClass.get(kernel);
        return known != null
                ? known
                : inClass.computeIfAbsent(
                        kernel, unused -> new Specializations(KernelSource.of(requireStaticVoid(kernel)), kernel));
    }

    private static Method requireStaticVoid(Method kernel) {
        if (!Modifier.isStatic(kernel.getModifiers()) || kernel.getReturnType() != void.class) {
            throw KernelSource.of(kernel)
                    .refuse(
                            "be an instance method or return a value",
                            "Make " + kernel.getName()
                                    + " static void, pass what it needs as parameters, and write its results to an array");
        }
        return kernel;
    }
}
