package io.dotcompute.translate.internal.host;

import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import org.objectweb.asm.Handle;

/** Looks inside serializable lambdas, which is the only supported way to find a lambda's code and captured values. */
public final class Lambdas {
    private static final ClassValue<Optional<Method>> WRITE_REPLACE = new ClassValue<>() {
        @Override
        protected Optional<Method> computeValue(Class<?> type) {
            return Arrays.stream(type.getDeclaredMethods())
                    .filter(method ->
                            type.isSynthetic() && method.getName().equals("writeReplace") && method.trySetAccessible())
                    .findFirst();
        }
    };

    private Lambdas() {}

    public static boolean isDescribable(Object value) {
        return WRITE_REPLACE.get(value.getClass()).isPresent();
    }

    public static SerializedLambda describe(Object lambda) {
        try {
            return (SerializedLambda)
                    WRITE_REPLACE.get(lambda.getClass()).orElseThrow().invoke(lambda);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(
                    "Cannot look inside " + lambda.getClass().getName(), e);
        }
    }

    public static Handle implementation(SerializedLambda lambda) {
        return new Handle(
                lambda.getImplMethodKind(),
                lambda.getImplClass(),
                lambda.getImplMethodName(),
                lambda.getImplMethodSignature(),
                false);
    }
}
