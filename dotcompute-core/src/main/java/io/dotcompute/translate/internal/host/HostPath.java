package io.dotcompute.translate.internal.host;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** The path from a launch's arguments, or from a static field, to one value that a kernel uses. */
public sealed interface HostPath {
    /** Enough to read a path that {@link #isStatic() is static}. */
    Object[] NO_ARGUMENTS = {};

    /** The name of the variable or field. */
    String name();

    /**
     * The present value.
     *
     * @throws BadArgumentException if something on the path is null
     */
    @Nullable
    Object read(@Nullable Object[] arguments);

    /** The path to the object that this one leads on from, if any. */
    default @Nullable HostPath owner() {
        return null;
    }

    /** Whether the value could change while the kernel runs. */
    default boolean isMutable() {
        HostPath owner = owner();
        return owner != null && owner.isMutable();
    }

    /** Whether it starts at a static field or a constant, and so needs no arguments. */
    default boolean isStatic() {
        HostPath owner = owner();
        return owner == null ? !(this instanceof Argument) : owner.isStatic();
    }

    /** Whether it leads from a static field through final ones, and so is the same in every launch. */
    default boolean isConstant() {
        return isStatic() && !isMutable();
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
    }

    /** Two are equal if they are of the very same object. */
    record Constant(Object value, String name) implements HostPath {
        @Override
        public Object read(@Nullable Object[] arguments) {
            return value;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Constant constant && constant.value == value;
        }

        @Override
        public int hashCode() {
            return System.identityHashCode(value);
        }
    }

    /** A value that a lambda has captured. */
    record Captured(HostPath owner, int index, String name) implements HostPath {
        @Override
        public @Nullable Object read(@Nullable Object[] arguments) {
            return Lambdas.describe(owner.require(arguments)).getCapturedArg(index);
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
                return field.get(owner == null ? null : Proxies.unwrap(owner.require(arguments), owner.name()));
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public boolean isMutable() {
            return !Modifier.isFinal(field.getModifiers()) || HostPath.super.isMutable();
        }
    }

    /** A field that is not accessible, and a method that returns it: one of the owner, or a static one that takes it. */
    record Getter(@Nullable HostPath owner, Field field, Method method) implements HostPath {
        @Override
        public String name() {
            return owner == null ? field.getName() : owner.name() + "_" + field.getName();
        }

        @Override
        public @Nullable Object read(@Nullable Object[] arguments) {
            Object object = owner == null ? null : owner.require(arguments);
            try {
                return method.getParameterCount() == 0 ? method.invoke(object) : method.invoke(null, object);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("Cannot read " + name(), e);
            }
        }

        @Override
        public boolean isMutable() {
            return !Modifier.isFinal(field.getModifiers()) || HostPath.super.isMutable();
        }
    }

    record BufferElements(HostPath owner) implements HostPath {
        @Override
        public String name() {
            return owner.name();
        }

        @Override
        public Object read(@Nullable Object[] arguments) {
            return new PackedBuffer((Buffer) owner.require(arguments));
        }

        @Override
        public boolean isMutable() {
            return true;
        }
    }

    /** What a call's objects have been packed into. */
    interface Columns {
        Object get(Object column);
    }

    /** One of the {@link Columns} that the owner leads to. */
    record Packed(HostPath owner, Object column, String name) implements HostPath {
        @Override
        public Object read(@Nullable Object[] arguments) {
            return ((Columns) owner.require(arguments)).get(column);
        }

        @Override
        public boolean isMutable() {
            return true;
        }
    }

    /** The object behind a proxy. */
    record Target(HostPath owner) implements HostPath {
        @Override
        public String name() {
            return owner.name();
        }

        @Override
        public Object read(@Nullable Object[] arguments) {
            return Proxies.unwrap(owner.require(arguments), owner.name());
        }

        @Override
        public boolean isMutable() {
            return true;
        }
    }
}
