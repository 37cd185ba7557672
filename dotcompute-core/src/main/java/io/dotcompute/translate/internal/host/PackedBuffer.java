package io.dotcompute.translate.internal.host;

import static java.util.Objects.requireNonNull;

import io.dotcompute.translate.internal.PackedArray;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The elements of an NIO buffer below its limit, as an array. Two are equal if they are of the same buffer. */
public final class PackedBuffer implements PackedArray {
    private static final Map<Class<?>, Class<?>> PRIMITIVES = Map.of(
            ByteBuffer.class, byte.class,
            CharBuffer.class, char.class,
            ShortBuffer.class, short.class,
            IntBuffer.class, int.class,
            LongBuffer.class, long.class,
            FloatBuffer.class, float.class,
            DoubleBuffer.class, double.class);

    private final Buffer source;
    private final Buffer elements;
    private @Nullable Object before;

    PackedBuffer(Buffer source) {
        this.source = source;
        // The duplicate of a ByteBuffer forgets its order, which single bytes do not have.
        elements = source.duplicate().rewind();
    }

    /** Null if the class is no buffer. */
    public static @Nullable Class<?> primitiveOf(Class<?> type) {
        return PRIMITIVES.entrySet().stream()
                .filter(entry -> entry.getKey().isAssignableFrom(type))
                .<Class<?>>map(Map.Entry::getValue)
                .findFirst()
                .orElse(null);
    }

    @Override
    public Buffer source() {
        return source;
    }

    /** From the first element to the limit that it had at the call. */
    public Buffer elements() {
        return elements;
    }

    @Override
    public int length() {
        return elements.limit();
    }

    @Override
    public boolean staysInScope() {
        return false;
    }

    @Override
    public Object pack() {
        Object flat = Array.newInstance(requireNonNull(primitiveOf(source.getClass())), length());
        copy(flat, 0, length(), false);
        if (!source.isReadOnly()) {
            before = Array.newInstance(flat.getClass().getComponentType(), length());
            System.arraycopy(flat, 0, before, 0, length());
        }
        return flat;
    }

    @Override
    public void unpack(Object flat) {
        for (int from = 0, to; from < length(); from = to + 1) {
            to = from;
            while (to < length() && RawBits.of(Array.get(flat, to)) != RawBits.of(Array.get(before, to))) {
                to++;
            }
            if (to > from) {
                copy(flat, from, to - from, true);
            }
        }
    }

    private void copy(Object array, int at, int count, boolean intoBuffer) {
        if (elements instanceof ByteBuffer buffer && array instanceof byte[] values) {
            var unused = intoBuffer ? buffer.put(at, values, at, count) : buffer.get(at, values, at, count);
        } else if (elements instanceof CharBuffer buffer && array instanceof char[] values) {
            var unused = intoBuffer ? buffer.put(at, values, at, count) : buffer.get(at, values, at, count);
        } else if (elements instanceof ShortBuffer buffer && array instanceof short[] values) {
            var unused = intoBuffer ? buffer.put(at, values, at, count) : buffer.get(at, values, at, count);
        } else if (elements instanceof IntBuffer buffer && array instanceof int[] values) {
            var unused = intoBuffer ? buffer.put(at, values, at, count) : buffer.get(at, values, at, count);
        } else if (elements instanceof LongBuffer buffer && array instanceof long[] values) {
            var unused = intoBuffer ? buffer.put(at, values, at, count) : buffer.get(at, values, at, count);
        } else if (elements instanceof FloatBuffer buffer && array instanceof float[] values) {
            var unused = intoBuffer ? buffer.put(at, values, at, count) : buffer.get(at, values, at, count);
        } else if (elements instanceof DoubleBuffer buffer && array instanceof double[] values) {
            var unused = intoBuffer ? buffer.put(at, values, at, count) : buffer.get(at, values, at, count);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PackedBuffer buffer && (Object) buffer.source == source;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(source);
    }
}
