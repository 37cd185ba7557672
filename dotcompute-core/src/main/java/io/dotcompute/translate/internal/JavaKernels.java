package io.dotcompute.translate.internal;

import java.util.List;
import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import java.util.Optional;
import java.io.Serializable;

/** The door to the compiler. Translations are cached with the class that holds the code. */
public final class JavaKernels {
    private JavaKernels() {}

    public static KernelCall call(Serializable lambda) { throw new UnsupportedOperationException(); }

    public static KernelCall call(Method kernel, @Nullable Object[] arguments) { throw new UnsupportedOperationException(); }

    public static List<Method> kernelMethods(Class<?> type) { throw new UnsupportedOperationException(); }

    /** Empty if the code depends on its arguments, and so can only be translated when it is called. */
    public static Optional<JavaKernel> translate(Method kernel) { throw new UnsupportedOperationException(); }

    public static List<JavaKernel> lambdasIn(Class<?> type) { throw new UnsupportedOperationException(); }
}
