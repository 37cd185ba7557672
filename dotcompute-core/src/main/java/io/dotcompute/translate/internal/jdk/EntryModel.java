package io.dotcompute.translate.internal.jdk;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.AbstractMap.SimpleImmutableEntry;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The view of a captured entry of the JDK's, and the fields of a subclass of {@link SimpleImmutableEntry}. */
final class EntryModel extends ReadOnlyEntry {
    private static final ClassValue<MethodHandle> KEYS = inheritedGetters("getKey");
    private static final ClassValue<MethodHandle> VALUES = inheritedGetters("getValue");

    private final @Nullable Object key;
    private final @Nullable Object value;

    EntryModel(Map.Entry<?, ?> entry) {
        key = entry.getKey();
        value = entry.getValue();
    }

    @Override
    public @Nullable Object getKey() {
        return key;
    }

    @Override
    public @Nullable Object getValue() {
        return value;
    }

    @ReadsField("key")
    static @Nullable Object keyField(SimpleImmutableEntry<?, ?> entry) throws Throwable {
        return KEYS.get(entry.getClass()).invoke(entry);
    }

    @ReadsField("value")
    static @Nullable Object valueField(SimpleImmutableEntry<?, ?> entry) throws Throwable {
        return VALUES.get(entry.getClass()).invoke(entry);
    }

    /** As {@code super.getKey()} would call them, since an override need not return the field. */
    private static ClassValue<MethodHandle> inheritedGetters(String name) {
        return new ClassValue<>() {
            @Override
            protected MethodHandle computeValue(Class<?> type) {
                Class<?> base = SimpleImmutableEntry.class;
                MethodType getter = MethodType.methodType(Object.class);
                if (type != base && type.getSuperclass() != base) {
                    return get(type.getSuperclass());
                }
                try {
                    return type == base
                            ? MethodHandles.lookup().findVirtual(base, name, getter)
                            : MethodHandles.privateLookupIn(type, MethodHandles.lookup())
                                    .findSpecial(base, name, getter, type);
                } catch (ReflectiveOperationException e) {
                    throw new IllegalArgumentException("Cannot read the entries of " + type.getName(), e);
                }
            }
        };
    }
}
