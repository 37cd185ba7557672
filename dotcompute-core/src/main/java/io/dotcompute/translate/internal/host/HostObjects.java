package io.dotcompute.translate.internal.host;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;

/** Makes, on the host, an object that existed only as numbers in a kernel. */
public final class HostObjects {
    private HostObjects() {}

    /** Runs no constructor, except a record's, whose fields can be set in no other way. The fields must be accessible. */
    public static Object create(Class<?> type, List<Field> fields, @Nullable Object[] values)
            throws ReflectiveOperationException {
        if (type.isRecord()) {
            Constructor<?> canonical = type.getDeclaredConstructor(
                    fields.stream().map(Field::getType).toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return canonical.newInstance(values);
        }
        Object object = new ObjenesisStd(false).newInstance(type);
        for (int at = 0; at < values.length; at++) {
            fields.get(at).set(object, values[at]);
        }
        return object;
    }
}
