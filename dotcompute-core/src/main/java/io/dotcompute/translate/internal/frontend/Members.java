package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.ir.Traversals;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Looks up fields and methods by name. */
final class Members {
    private Members() {}

    /** Null for one of the few that reflection hides. */
    static @Nullable Field field(Class<?> owner, String name) {
        return Traversals.reachable(
                        List.<Class<?>>of(owner),
                        type -> Stream.<Class<?>>concat(
                                        Arrays.stream(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()))
                                .toList(),
                        type -> true)
                .stream()
                .flatMap(type -> Arrays.stream(type.getDeclaredFields()))
                .filter(field -> field.getName().equals(name))
                .findFirst()
                .orElse(null);
    }

    static Method method(Class<?> owner, String name, Class<?>... parameters) {
        try {
            return owner.getMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(e);
        }
    }
}
