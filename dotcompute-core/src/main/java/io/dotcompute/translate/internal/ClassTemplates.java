package io.dotcompute.translate.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;

/** Defines hidden copies of a class, in each of which the JIT takes that copy's class data for a constant. */
public final class ClassTemplates {
    private ClassTemplates() {}

    /** An object of a new copy. The lookup must be of the template's package. */
    public static <T> T instantiate(
            MethodHandles.Lookup lookup, Class<? extends T> template, Class<T> type, Object data)
            throws IOException, ReflectiveOperationException {
        try (InputStream file = requireNonNull(template.getResourceAsStream(template.getSimpleName() + ".class"))) {
            Constructor<?> constructor = lookup.defineHiddenClassWithClassData(file.readAllBytes(), data, true)
                    .lookupClass()
                    .getDeclaredConstructor();
            constructor.setAccessible(true);
            return type.cast(constructor.newInstance());
        }
    }
}
