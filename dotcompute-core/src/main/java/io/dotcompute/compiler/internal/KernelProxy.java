package io.dotcompute.compiler.internal;

import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.Launcher;
import io.dotcompute.launch.internal.kernel.KernelCatalog;
import io.dotcompute.launch.internal.kernel.NamedKernel;
import io.dotcompute.launch.internal.kernel.Signature;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An interface whose methods launch the kernels of their names. */
final class KernelProxy implements InvocationHandler {
    /** @param configurationAt the index of the configuration among the parameters, or -1 */
    private record Target(NamedKernel kernel, int configurationAt, boolean async) {}

    private final Class<?> type;
    private final Supplier<Launcher> launcher;
    private final Map<Method, Target> targets = new HashMap<>();
    private final Map<Method, MethodHandle> defaults = new HashMap<>();

    private KernelProxy(Class<?> type, KernelCatalog catalog, Supplier<Launcher> launcher) {
        this.type = type;
        this.launcher = launcher;
        for (Method method : type.getMethods()) {
            try {
                if (method.isDefault()) {
                    // InvocationHandler.invokeDefault refuses an interface that is not public.
                    Class<?> owner = method.getDeclaringClass();
                    defaults.put(
                            method,
                            MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                                    .unreflectSpecial(method, owner)
                                    .asFixedArity());
                } else if (!Modifier.isStatic(method.getModifiers()) && !isObjectMethod(method)) {
                    targets.put(method, targetOf(method, catalog));
                }
            } catch (IllegalArgumentException | IllegalAccessException e) {
                throw new IllegalArgumentException(
                        "Cannot implement " + type.getSimpleName() + "." + method.getName() + ": " + e.getMessage(), e);
            }
        }
    }

    static <T> T create(Class<T> type, KernelCatalog catalog, Supplier<Launcher> launcher) {
        if (!type.isInterface()) {
            throw new IllegalArgumentException(type.getName() + " is not an interface");
        }
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, new KernelProxy(type, catalog, launcher)));
    }

    private static boolean isObjectMethod(Method method) {
        return Stream.of(Object.class.getMethods())
                .anyMatch(own -> own.getName().equals(method.getName())
                        && Arrays.equals(own.getParameterTypes(), method.getParameterTypes()));
    }

    private static Target targetOf(Method method, KernelCatalog catalog) {
        boolean async = method.getGenericReturnType() instanceof ParameterizedType future
                && future.getRawType() == CompletableFuture.class
                && (future.getActualTypeArguments()[0] == Void.class
                        || future.getActualTypeArguments()[0].getTypeName().equals("?"));
        if (!async && method.getReturnType() != void.class) {
            throw new IllegalArgumentException("it must return void or CompletableFuture<Void>, not "
                    + method.getGenericReturnType().getTypeName());
        }
        List<Class<?>> types = new ArrayList<>(List.of(method.getParameterTypes()));
        int configurationAt = types.indexOf(ExecutionConfiguration.class);
        if (configurationAt >= 0) {
            types.remove(configurationAt);
        } else if (types.stream()
                .noneMatch(parameter -> parameter.isArray() || DeviceArray.class.isAssignableFrom(parameter))) {
            throw new IllegalArgumentException(
                    "it needs an array, whose length is the number of items, or an ExecutionConfiguration");
        }
        String name = method.getName();
        if (async && name.endsWith("Async") && !catalog.has(name)) {
            name = name.substring(0, name.length() - "Async".length());
        }
        return new Target(fitting(name, catalog.candidates(name), types), configurationAt, async);
    }

    private static NamedKernel fitting(String name, List<NamedKernel> candidates, List<Class<?>> types) {
        List<NamedKernel> fitting = new ArrayList<>();
        List<String> mismatches = new ArrayList<>();
        for (NamedKernel candidate : candidates) {
            try {
                Optional.ofNullable(candidate.signature()).ifPresent(signature -> signature.checkTypes(types));
                fitting.add(candidate);
            } catch (IllegalArgumentException mismatch) {
                mismatches.add(mismatch.getMessage());
            }
        }
        if (fitting.isEmpty()) {
            throw new IllegalArgumentException(String.join("; ", mismatches));
        }
        return KernelCatalog.only(name, fitting);
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] given) throws Throwable {
        Object[] arguments = given == null ? new Object[0] : given;
        Target target = targets.get(method);
        if (target != null) {
            return target.async ? Launcher.neverThrowing(() -> launch(target, arguments)) : launch(target, arguments);
        }
        MethodHandle code = defaults.get(method);
        if (code != null) {
            return code.bindTo(proxy).invokeWithArguments(arguments);
        }
        return switch (method.getName()) {
            case "equals" -> proxy == arguments[0];
            case "hashCode" -> System.identityHashCode(proxy);
            default -> "Kernels of " + type.getName();
        };
    }

    private CompletableFuture<Void> launch(Target target, Object[] given) {
        int at = target.configurationAt;
        Object[] arguments = given;
        if (at >= 0) {
            arguments = Arrays.copyOf(given, given.length - 1);
            System.arraycopy(given, at + 1, arguments, at, arguments.length - at);
        }
        ExecutionConfiguration configuration =
                at >= 0 ? (ExecutionConfiguration) given[at] : Signature.overFirstArray(target.kernel, arguments);
        if (target.async) {
            return launcher.get().executeAsync(target.kernel, configuration, arguments);
        }
        launcher.get().execute(target.kernel, configuration, arguments);
        return CompletableFuture.completedFuture(null);
    }
}
