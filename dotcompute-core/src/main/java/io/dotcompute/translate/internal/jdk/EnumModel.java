package io.dotcompute.translate.internal.jdk;

import org.jspecify.annotations.Nullable;

/** The JDK finds a constant in a map that it keeps in the class. */
final class EnumModel {
    private EnumModel() {}

    static <T extends Enum<T>> T valueOf(Class<T> type, @Nullable String name) {
        if (name == null) {
            throw new NullPointerException("Name is null");
        }
        for (T constant : type.getEnumConstants()) {
            if (constant.name().equals(name)) {
                return constant;
            }
        }
        T unused = Enum.valueOf(type, name);
        throw new IllegalArgumentException();
    }
}
