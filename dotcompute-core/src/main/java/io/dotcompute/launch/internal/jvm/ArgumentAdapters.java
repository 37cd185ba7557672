package io.dotcompute.launch.internal.jvm;

import static java.util.Objects.requireNonNull;

import io.dotcompute.launch.internal.kernel.Signature;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.JavaKernels;
import io.dotcompute.translate.internal.KernelCall;
import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Arguments of a method that are a device array where it declares a Java array, or the reverse. On the JVM the method's
 * own bytecode runs, so it gets a copy of the one and a wrapper around the other.
 */
public final class ArgumentAdapters {
    private final Method method;
    private final Signature signature;
    private final Object[] arguments;
    private final Map<ArrayView, Object> copies = new HashMap<>();
    private final Set<Object> written = new HashSet<>();

    private ArgumentAdapters(Method method, Signature signature, Object[] arguments) {
        this.method = method;
        this.signature = signature;
        this.arguments = arguments;
    }

    /** Null if every argument has its declared type. */
    public static @Nullable ArgumentAdapters among(Method method, Signature signature, Object[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (standsIn(signature, i, arguments[i])) {
                return new ArgumentAdapters(method, signature, arguments);
            }
        }
        return null;
    }

    private static boolean standsIn(Signature signature, int index, Object argument) {
        Class<?> declared = requireNonNull(signature.parameters().get(index).type());
        return !declared.isPrimitive() && !declared.isInstance(argument);
    }

    public KernelCall exactCall(KernelCall given) {
        Set<Object> used = new HashSet<>();
        for (ArrayArgument array : given.arrays()) {
            used.add(array.data());
            if (array.written()) {
                written.add(array.data());
            }
        }
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof ArrayView view && standsIn(signature, i, view) && !copies.containsKey(view)) {
                Object copy = view.newJavaArray();
                if (used.contains(view)) {
                    refuseOverlap(i, view, used);
                    view.owner().copyOnHost(view.byteOffset(), HostData.ofArray(copy), false);
                }
                copies.put(view, copy);
            }
        }
        Object[] exact = new Object[arguments.length];
        for (int i = 0; i < exact.length; i++) {
            Object argument = arguments[i] instanceof ArrayView view ? copies.getOrDefault(view, view) : arguments[i];
            exact[i] = standsIn(signature, i, argument) ? ArrayView.wrap(argument) : argument;
        }
        return JavaKernels.call(method, exact);
    }

    private void refuseOverlap(int index, ArrayView view, Set<Object> used) {
        for (Object data : used) {
            if (data instanceof ArrayView other
                    && !other.equals(view)
                    && other.overlaps(view)
                    && (written.contains(view) || written.contains(other))) {
                throw signature.refusal(
                        index, "overlaps another slice, and one of them is written: declare both as device arrays");
            }
        }
    }

    public void copyBack() {
        copies.forEach((view, copy) -> {
            if (written.contains(view)) {
                view.owner().copyOnHost(view.byteOffset(), HostData.ofArray(copy), true);
            }
        });
    }
}
