package io.dotcompute.kernel.internal;

import io.dotcompute.kernel.BFloat16Array;
import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.CharArray;
import io.dotcompute.kernel.DoubleArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.HalfArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.ShortArray;
import org.jspecify.annotations.Nullable;

/** A primitive type as it lies in device memory. A boolean is one byte, 0 or 1. */
public enum ElementType {
    BOOLEAN(boolean.class, 1, "uchar", null),
    BYTE(byte.class, 1, "char", ByteArray.class),
    CHAR(char.class, 2, "ushort", CharArray.class),
    SHORT(short.class, 2, "short", ShortArray.class),
    INT(int.class, 4, "int", IntArray.class),
    LONG(long.class, 8, "long", LongArray.class),
    FLOAT(float.class, 4, "float", FloatArray.class),
    DOUBLE(double.class, 8, "double", DoubleArray.class),
    /** Only device arrays hold this and the next. They are converted at each access. */
    HALF(float.class, 2, "ushort", HalfArray.class),
    BFLOAT16(float.class, 2, "ushort", BFloat16Array.class);

    private static final ElementType[] ALL = values();

    private final Class<?> primitive;
    private final int bytes;
    private final String openClName;
    private final @Nullable Class<?> deviceArray;

    ElementType(Class<?> primitive, int bytes, String openClName, @Nullable Class<?> deviceArray) {
        this.primitive = primitive;
        this.bytes = bytes;
        this.openClName = openClName;
        this.deviceArray = deviceArray;
    }

    public static @Nullable ElementType ofPrimitive(@Nullable Class<?> type) {
        for (ElementType element : ALL) {
            if (element.primitive == type) {
                return element;
            }
        }
        return null;
    }

    public static @Nullable ElementType ofDeviceArray(Class<?> type) {
        for (ElementType element : ALL) {
            if (element.deviceArray != null && element.deviceArray.isAssignableFrom(type)) {
                return element;
            }
        }
        return null;
    }

    public Class<?> primitive() {
        return primitive;
    }

    public boolean isSmallFloat() {
        return this == HALF || this == BFLOAT16;
    }

    /** The type whose Java array holds the same bits. */
    public ElementType raw() {
        return isSmallFloat() ? SHORT : this;
    }

    public int bytes() {
        return bytes;
    }

    public String openClName() {
        return openClName;
    }

    /** {@code FloatArray} or the equivalent for this type; there is none for booleans. */
    public @Nullable Class<?> deviceArray() {
        return deviceArray;
    }
}
