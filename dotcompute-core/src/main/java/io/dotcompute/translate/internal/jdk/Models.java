package io.dotcompute.translate.internal.jdk;

import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Plain Java that a kernel runs in place of JDK code which is native, reads closed fields or is far too long. It is only ever
 * inlined.
 *
 * <ul>
 *   <li>A model's static method replaces the JDK's of the same name and parameters. See also {@link AnyArray}.
 *   <li>Just before a {@code throw}, a model's call of the very method that it replaces is left to the host, which so gets the
 *       JDK's own exception. A handler in the kernel sees the one that the model throws.
 *   <li>A model of {@link #INSTANCES} is what {@code new} makes. Its constructors and methods replace the JDK's of the same
 *       name and parameters, and no constructor of the JDK's runs.
 *   <li>A method with {@link ReadsField} runs on the host.
 * </ul>
 */
public final class Models {
    private static final Map<Class<?>, Class<?>> INSTANCES = Map.of(StringBuilder.class, StringBuilderModel.class);

    private static final Map<Class<?>, Class<?>> STATIC_METHODS = Map.ofEntries(
            Map.entry(Arrays.class, ArraysModel.class),
            Map.entry(Math.class, MathModel.class),
            Map.entry(Objects.class, ObjectsModel.class),
            Map.entry(StrictMath.class, MathModel.class),
            Map.entry(System.class, SystemModel.class));

    private Models() {}

    public static @Nullable Class<?> of(Class<?> jdkClass) {
        return STATIC_METHODS.getOrDefault(jdkClass, INSTANCES.get(jdkClass));
    }

    public static boolean isModel(Class<?> type) {
        return !type.isArray() && type.getPackageName().equals(Models.class.getPackageName());
    }

    public static boolean replaces(Class<?> model, Class<?> jdkClass) {
        return of(jdkClass) == model;
    }

    /** The class of the object that {@code new} makes. */
    public static Class<?> instanceClass(Class<?> type) {
        return INSTANCES.getOrDefault(type, type);
    }

    /** The class that an object has for the kernel's code. */
    public static Class<?> represented(Class<?> type) {
        return INSTANCES.entrySet().stream()
                .filter(entry -> entry.getValue() == type)
                .<Class<?>>map(Map.Entry::getKey)
                .findFirst()
                .orElse(type);
    }
}
