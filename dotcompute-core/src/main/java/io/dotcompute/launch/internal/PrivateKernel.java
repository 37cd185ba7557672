package io.dotcompute.launch.internal;

import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.KernelLauncher;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;

/** A static method, of any visibility, that DotCompute's own code launches without giving it a name in any compiler. */
public final class PrivateKernel {
    private final Method method;
    private final Signature signature;

    private PrivateKernel(Method method) {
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
        return new PrivateKernel(found.get(0));
    }

    /** As {@link KernelLauncher#execute}. */
    public void execute(KernelLauncher launcher, ExecutionConfiguration configuration, Object... arguments) {
        Launcher.of(launcher).run(configuration, MethodKernel.bind(method, signature, Signature.arguments(arguments)));
    }
}
