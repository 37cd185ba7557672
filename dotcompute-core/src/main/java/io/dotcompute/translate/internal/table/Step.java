package io.dotcompute.translate.internal.table;

import io.dotcompute.translate.internal.host.BadArgumentException;
import io.dotcompute.translate.internal.host.Lambdas;
import io.dotcompute.translate.internal.host.Proxies;
import io.dotcompute.translate.internal.jdk.Models;
import io.dotcompute.translate.internal.jdk.Views;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What leads from an object to a number or to another object. */
public sealed interface Step {
    /** Empty if the user's code does not show the step. */
    default String name() {
        return "";
    }

    default Class<?> type() {
        return Object.class;
    }

    boolean appliesTo(Class<?> type);

    /** May throw a {@link BadArgumentException} whose text follows the object's name. */
    @Nullable
    Object apply(Object object) throws ReflectiveOperationException;

    /** As {@link #apply}, but a failure names the object by its path. */
    default @Nullable Object take(Object object, Supplier<String> path) {
        try {
            return apply(object);
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw BadArgumentException.at(path.get(), e);
        }
    }

    /** A step that any thread may take, for the instances of its owner. */
    sealed interface Direct extends Step {
        Class<?> owner();

        MethodHandle handle() throws ReflectiveOperationException;

        @Override
        default boolean appliesTo(Class<?> type) {
            return owner().isAssignableFrom(type);
        }
    }

    /** An accessible field. */
    record Read(Field field) implements Direct {
        @Override
        public String name() {
            return Models.isModel(owner()) ? "" : field.getName();
        }

        @Override
        public Class<?> type() {
            return field.getType();
        }

        @Override
        public Class<?> owner() {
            return field.getDeclaringClass();
        }

        @Override
        public MethodHandle handle() throws IllegalAccessException {
            return MethodHandles.lookup().unreflectGetter(field);
        }

        @Override
        public @Nullable Object apply(Object object) throws IllegalAccessException {
            return field.get(object);
        }
    }

    /** An accessible method with no effects: one of the object, or a static one that takes it. */
    record Call(String name, Class<?> owner, Method method) implements Direct {
        @Override
        public Class<?> type() {
            return method.getReturnType();
        }

        @Override
        public MethodHandle handle() throws IllegalAccessException {
            return MethodHandles.lookup().unreflect(method);
        }

        @Override
        public @Nullable Object apply(Object object) throws ReflectiveOperationException {
            return method.getParameterCount() == 0 ? method.invoke(object) : method.invoke(null, object);
        }
    }

    /** What a lambda has captured. */
    record Captured(String name, Class<?> owner, int index, Class<?> type) implements Direct {
        @Override
        public MethodHandle handle() throws ReflectiveOperationException {
            return MethodHandles.lookup().bind(this, "apply", MethodType.genericMethodType(1));
        }

        @Override
        public @Nullable Object apply(Object lambda) {
            return Lambdas.describe(lambda).getCapturedArg(index);
        }
    }

    /** From a collection to a model with the same contents. */
    record View() implements Step {
        @Override
        public boolean appliesTo(Class<?> type) {
            return Views.modelOf(type) != null;
        }

        @Override
        public Object apply(Object object) {
            return Views.of(object);
        }
    }

    /**
     * From a proxy to its target.
     *
     * @param called the method that the kernel calls on it, or null if it reads a field
     */
    record Target(@Nullable Method called) implements Step {
        @Override
        public boolean appliesTo(Class<?> type) {
            return Proxies.isProxy(type)
                    && (called == null || called.getDeclaringClass().isAssignableFrom(type));
        }

        @Override
        public Object apply(Object proxy) {
            List<String> advice = called == null ? List.of() : Proxies.advice(proxy, called);
            if (called != null && !advice.isEmpty()) {
                throw new BadArgumentException("is a proxy that would run " + String.join(", ", advice) + " around "
                        + called.getName() + ". Call that method before the launch");
            }
            return Proxies.targetOf(proxy);
        }
    }
}
