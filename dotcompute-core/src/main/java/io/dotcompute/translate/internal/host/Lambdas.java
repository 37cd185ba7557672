package io.dotcompute.translate.internal.host;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;

/** Looks inside serializable lambdas, which is the only supported way to find a lambda's code and captured values. */
public final class Lambdas {
    private static final ClassValue<Optional<MethodHandle>> WRITE_REPLACE = new ClassValue<>() {
        @Override
        protected Optional<MethodHandle> computeValue(Class<?> type) {
            return Arrays.stream(type.getDeclaredMethods())
                    .filter(method ->
                            type.isSynthetic() && method.getName().equals("writeReplace") && method.trySetAccessible())
                    .findFirst()
                    .map(Lambdas::handleOf);
        }
    };

    private Lambdas() {}

    public static boolean isDescribable(Object value) {
        return isLambdaClass(value.getClass());
    }

    /** Whether its objects are serializable lambdas. */
    public static boolean isLambdaClass(Class<?> type) {
        return type.isSynthetic() && WRITE_REPLACE.get(type).isPresent();
    }

    /** A lambda of this class that has captured zeros and nulls. */
    public static Object example(Class<?> type) {
        try {
            Constructor<?> constructor = type.getDeclaredConstructors()[0];
            constructor.setAccessible(true);
            return constructor.newInstance(Stream.of(constructor.getParameterTypes())
                    .map(captured -> Array.get(Array.newInstance(captured, 1), 0))
                    .toArray());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot look inside " + type.getName(), e);
        }
    }

    /** JDK 17 calls a lambda's methods through JNI if asked by reflection, which is ten times slower. */
    private static MethodHandle handleOf(Method writeReplace) {
        try {
            return MethodHandles.lookup()
                    .unreflect(writeReplace)
                    .asType(MethodType.methodType(SerializedLambda.class, Object.class));
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(
                    "Cannot look inside " + writeReplace.getDeclaringClass().getName(), e);
        }
    }

    public static SerializedLambda describe(Object lambda) {
        try {
            return (SerializedLambda)
                    WRITE_REPLACE.get(lambda.getClass()).orElseThrow().invokeExact(lambda);
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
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
