package io.dotcompute.translate.internal.table;

import static java.lang.constant.ConstantDescs.DEFAULT_NAME;

import io.dotcompute.error.internal.Throwables;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Never used as it is. {@link Gathers} defines a copy for each step, in which the step is a constant that the JIT inlines, as
 * it would in a loop written by hand.
 */
final class GatherLoop implements Gather {
    private static final Class<?> OWNER = data(Class.class, 0);
    /** Takes the column, the row and the object. */
    private static final MethodHandle COPY = data(MethodHandle.class, 1);

    private static <T> T data(Class<T> type, int index) {
        try {
            return MethodHandles.classDataAt(MethodHandles.lookup(), DEFAULT_NAME, type, index);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    @Override
    public void run(@Nullable Object[] objects, Object column, int at) {
        try {
            for (int i = 0; i < objects.length; i++) {
                Object object = objects[i];
                if (OWNER.isInstance(object)) {
                    COPY.invokeExact(column, at + i, object);
                } else if (column instanceof Object[] references) {
                    references[at + i] = ABSENT;
                }
            }
        } catch (Throwable e) {
            throw Throwables.rethrow(e);
        }
    }
}
