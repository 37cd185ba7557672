package io.dotcompute.translate.internal.host;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** The path from a launch's arguments, or from a static field, to one value that a kernel uses. */
public sealed interface HostPath {
    /** The name of the variable or field. */
    String name();

    /**
     * The present value.
     *
     * @throws BadArgumentException if something on the path is null
     */
    @Nullable
    Object read(@Nullable Object[] arguments);

    /** Whether the value could change while the kernel runs. */
    boolean isMutable();

    /** Whether it leads from a static field through final ones, and so is the same in every launch. */
    default boolean isConstant() {
        return !isMutable()
                && (this instanceof Member member
                        ? member.owner() == null || member.owner().isConstant()
                        : this instanceof Captured captured && captured.lambda().isConstant());
    }

    default Object require(@Nullable Object[] arguments) {
        Object value = read(arguments);
        if (value == null) {
            throw new BadArgumentException("'" + name() + "' is null");
        }
        return value;
    }

    record Argument(int index, String name) implements HostPath {
        @Override
        public @Nullable Object read(@Nullable Object[] arguments) {
            return arguments[index];
        }

        @Override
        public boolean isMutable() {
            return false;
        }
    }

    record Captured(HostPath lambda, int index, String name) implements HostPath {
        @Override
        public @Nullable Object read(@Nullable Object[] arguments) {
            return Lambdas.describe(lambda.require(arguments)).getCapturedArg(index);
        }

        @Override
        public boolean isMutable() {
            return lambda.isMutable();
        }
    }

    /** An accessible field; a static one has no owner. */
    record Member(@Nullable HostPath owner, Field field) implements HostPath {
        @Override
        public String name() {
            return field.getName();
        }

        @Override
        public @Nullable Object read(@Nullable Object[] arguments) {
            try {
                return field.get(owner == null ? null : owner.require(arguments));
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public boolean isMutable() {
            return !Modifier.isFinal(field.getModifiers()) || (owner != null && owner.isMutable());
        }
    }
}
