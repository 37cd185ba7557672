package io.dotcompute.translate.internal.table;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Generates the loops of one translation, and so holds the user's classes no longer than that does. */
final class Gathers {
    private final Map<Step.Direct, Gather> generated = new ConcurrentHashMap<>();

    Gather of(Step.Direct step) {
        return generated.computeIfAbsent(step, Gathers::generate);
    }

    private static Gather generate(Step.Direct step) {
        Class<?> element = step.type().isPrimitive() ? step.type() : Object.class;
        try (InputStream template = requireNonNull(GatherLoop.class.getResourceAsStream("GatherLoop.class"))) {
            MethodHandle copy = MethodHandles.filterArguments(
                            MethodHandles.arrayElementSetter(element.arrayType()),
                            2,
                            step.handle().asType(MethodType.methodType(element, Object.class)))
                    .asType(MethodType.methodType(void.class, Object.class, int.class, Object.class));
            return (Gather) MethodHandles.lookup()
                    .defineHiddenClassWithClassData(template.readAllBytes(), List.of(step.owner(), copy), true)
                    .lookupClass()
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot generate the code that reads " + step, e);
        }
    }
}
