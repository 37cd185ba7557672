package io.dotcompute.translate.internal.frontend;

import io.dotcompute.translate.internal.jdk.Models;
import io.dotcompute.translate.internal.jdk.ReadsField;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** Reaches the fields that the JDK's modules keep closed, through the public methods that give the same values. */
final class ClosedFields {
    private ClosedFields() {}

    /** A method that returns the field: one of its class's model, or a getter that nothing can override. */
    static @Nullable Method readerOf(Field field) {
        Class<?> owner = field.getDeclaringClass();
        Class<?> model = Models.of(owner);
        for (Method method : model == null ? new Method[0] : model.getDeclaredMethods()) {
            ReadsField reads = method.getAnnotation(ReadsField.class);
            if (reads != null
                    && reads.value().equals(field.getName())
                    && fits(method, field)
                    && method.trySetAccessible()) {
                return method;
            }
        }
        return Stream.of(owner.getDeclaredMethods())
                .filter(method -> method.getParameterCount() == 0
                        && Modifier.isFinal(owner.getModifiers() | method.getModifiers())
                        && onlyReturns(method, field)
                        && method.trySetAccessible())
                .min(Comparator.comparing(Method::getName))
                .orElse(null);
    }

    /** One model may serve several classes. */
    private static boolean fits(Method reader, Field field) {
        return reader.getParameterCount() == 0
                ? reader.getReturnType() == field.getType()
                : reader.getParameterTypes()[0] == field.getDeclaringClass();
    }

    private static boolean onlyReturns(Method method, Field field) {
        List<AbstractInsnNode> code = MethodCode.of(method).instructions;
        int read = Modifier.isStatic(field.getModifiers()) ? 0 : 1;
        return code.size() == read + 2
                && code.get(read) instanceof FieldInsnNode access
                && access.name.equals(field.getName());
    }

    /** Whether this is an enum's own copy of its {@code values()}. */
    static boolean holdsConstants(Field field) {
        return field.getDeclaringClass().isEnum()
                && field.getType() == field.getDeclaringClass().arrayType()
                && (field.getName().equals("ENUMS") || field.getName().equals("$VALUES"));
    }
}
