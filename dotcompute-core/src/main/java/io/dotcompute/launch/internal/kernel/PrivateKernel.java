package io.dotcompute.launch.internal.kernel;

import io.dotcompute.launch.DeviceScope;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.KernelLauncher;
import io.dotcompute.launch.internal.Launcher;
import io.dotcompute.launch.internal.scope.Scope;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A static method, of any visibility, that DotCompute's own code launches without giving it a name in any compiler. */
public final class PrivateKernel {
    private final Method method;
    private final Signature signature;
    private final Set<String> overwritten;

    private PrivateKernel(Method method, Set<String> overwritten) {
        this.overwritten = overwritten;
        this.method = method;
        this.signature = MethodKernel.signatureOf(method);
    }

    /** The one method of this name. */
    public static PrivateKernel of(Class<?> type, String name) {
        List<Method> found = Stream.of(type.getDeclaredMethods())
                .filter(method -> method.getName().equals(name))
                .toList();
        if (found.size() != 1) {
            throw new IllegalArgumentException(type.getName() + " has " + found.size() + " methods named " + name);
        }
        return new PrivateKernel(found.get(0), Set.of());
    }

    /**
     * The same kernel, vouching for what the compiler cannot prove: that it writes every element of these parameters before
     * it reads any. Their arrays are then neither zeroed nor uploaded, so a false promise shows another request's bytes.
     */
    public PrivateKernel overwriting(String... parameters) {
        Set<String> names = Set.of(parameters);
        if (!signature.parameters().stream().map(Parameter::name).toList().containsAll(names)) {
            throw new IllegalArgumentException(signature + " lacks one of the parameters " + names);
        }
        return new PrivateKernel(method, names);
    }

    /** Reads a Java array back from a scope, and frees what the scope holds for it. */
    public static void release(DeviceScope scope, Object array) {
        scope.read(array);
        ((Scope) Launcher.of(scope).target()).buffers().remove(array);
    }

    /** As {@link KernelLauncher#execute}. */
    public void execute(KernelLauncher launcher, ExecutionConfiguration configuration, Object... arguments) {
        @Nullable Object[] given = Signature.arguments(arguments);
        Launcher.of(launcher).run(configuration, MethodKernel.bind(method, signature, given, vouchedFor(given)));
    }

    /** An array that is also passed for another parameter may be read through that. */
    private Set<Object> vouchedFor(@Nullable Object[] given) {
        if (overwritten.isEmpty() || given.length != signature.parameters().size()) {
            return Set.of();
        }
        Set<Object> vouched = new HashSet<>();
        List<@Nullable Object> others = new ArrayList<>();
        for (int i = 0; i < given.length; i++) {
            Object argument = given[i];
            if (argument != null
                    && overwritten.contains(signature.parameters().get(i).name())) {
                vouched.add(argument);
            } else {
                others.add(argument);
            }
        }
        others.forEach(vouched::remove);
        return vouched;
    }
}
