package io.dotcompute.translate.internal.table;

import io.dotcompute.translate.internal.ClassTemplates;
import java.io.IOException;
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
        try {
            MethodHandle copy = MethodHandles.filterArguments(
                            MethodHandles.arrayElementSetter(element.arrayType()),
                            2,
                            step.handle().asType(MethodType.methodType(element, Object.class)))
                    .asType(MethodType.methodType(void.class, Object.class, int.class, Object.class));
            return ClassTemplates.instantiate(
                    MethodHandles.lookup(), GatherLoop.class, Gather.class, List.of(step.owner(), copy));
        } catch (IOException | ReflectiveOperationException e) {
            throw new IllegalStateException("Cannot generate the code that reads " + step, e);
        }
    }
}
