package io.dotcompute.memory.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.kernel.internal.SmallFloats;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.Objects;

/** A range of a primitive Java array or of an NIO buffer. */
public final class HostData {
    /** A {@code boolean[]}, {@link KernelElements}, or else an NIO buffer that is only used with absolute indices. */
    private final Object elements;

    private final ElementType type;
    private final int start;
    private final int length;

    HostData(Object elements, ElementType type, int start, int length) {
        this.elements = elements;
        this.type = type;
        this.start = start;
        this.length = length;
    }

    public static HostData ofArray(Object array) {
        return ofArray(array, 0, Array.getLength(requireNonNull(array, "The array is null")));
    }

    public static HostData ofArray(Object array, int start, int length) {
        Objects.checkFromIndexSize(start, length, Array.getLength(requireNonNull(array, "The array is null")));
        ElementType type =
                requireNonNull(ElementType.ofPrimitive(array.getClass().getComponentType()));
        Object elements = switch (type) {
            case BOOLEAN -> array;
            case BYTE -> ByteBuffer.wrap((byte[]) array);
            case CHAR -> CharBuffer.wrap((char[]) array);
            case SHORT -> ShortBuffer.wrap((short[]) array);
            case INT -> IntBuffer.wrap((int[]) array);
            case LONG -> LongBuffer.wrap((long[]) array);
            case FLOAT, HALF, BFLOAT16 -> FloatBuffer.wrap((float[]) array);
            case DOUBLE -> DoubleBuffer.wrap((double[]) array);
        };
        return new HostData(elements, type, start, length);
    }

    public static HostData ofBuffer(java.nio.Buffer buffer) {
        return new HostData(
                requireNonNull(buffer, "The buffer is null"), typeOf(buffer), buffer.position(), buffer.remaining());
    }

    private static ElementType typeOf(java.nio.Buffer buffer) {
        return buffer instanceof ByteBuffer
                ? ElementType.BYTE
                : buffer instanceof CharBuffer
                        ? ElementType.CHAR
                        : buffer instanceof ShortBuffer
                                ? ElementType.SHORT
                                : buffer instanceof IntBuffer
                                        ? ElementType.INT
                                        : buffer instanceof LongBuffer
                                                ? ElementType.LONG
                                                : buffer instanceof FloatBuffer
                                                        ? ElementType.FLOAT
                                                        : ElementType.DOUBLE;
    }

    /** The same range as it is to lie on a device: floats are converted on their way to and from a small format. */
    public HostData storedAs(ElementType stored) {
        return stored == type ? this : new HostData(elements, stored, start, length);
    }

    public ElementType type() {
        return type;
    }

    public int length() {
        return length;
    }

    public long bytes() {
        return (long) length * type.bytes();
    }

    /** A part of this range, given in bytes. */
    public HostData part(long byteOffset, long bytes) {
        Objects.checkFromIndexSize(byteOffset, bytes, bytes());
        return bytes == bytes()
                ? this
                : new HostData(elements, type, start + (int) (byteOffset / type.bytes()), (int) (bytes / type.bytes()));
    }

    /** False if this is a buffer of a confined arena of another thread. Java 17 can only find that out by trying. */
    boolean isAccessible() {
        try {
            if (elements instanceof java.nio.Buffer buffer && buffer.isDirect()) {
                copy(0, ByteBuffer.allocate(type.bytes()), true);
            }
            return true;
        } catch (RuntimeException wrongThread) {
            return false;
        }
    }

    /** Copies as many bytes as the window has, from or to an offset in this range. */
    void copy(long byteOffset, ByteBuffer window, boolean intoWindow) {
        int at = start + (int) (byteOffset / type.bytes());
        int count = window.remaining() / type.bytes();
        if (elements instanceof KernelElements array) {
            if (intoWindow) {
                array.upload(at, count, window);
            } else {
                array.download(at, count, window);
            }
        } else if (elements instanceof boolean[] flags) {
            for (int i = 0; i < count; i++) {
                if (intoWindow) {
                    window.put(i, (byte) (flags[at + i] ? 1 : 0));
                } else {
                    flags[at + i] = window.get(i) != 0;
                }
            }
        } else if (type.isSmallFloat() && elements instanceof FloatBuffer floats) {
            convert(floats, at, window.asShortBuffer(), intoWindow);
        } else if (intoWindow) {
            put(view(type, window), 0, elements, at, count);
        } else {
            put(elements, at, view(type, window), 0, count);
        }
    }

    private void convert(FloatBuffer floats, int at, ShortBuffer window, boolean intoWindow) {
        for (int i = 0; i < window.limit(); i++) {
            if (intoWindow) {
                window.put(i, SmallFloats.toBits(type, floats.get(at + i)));
            } else {
                floats.put(at + i, SmallFloats.fromBits(type, window.get(i)));
            }
        }
    }

    /** The same bytes as elements of a type. */
    public static java.nio.Buffer view(ElementType type, ByteBuffer window) {
        return switch (type) {
            case BOOLEAN, BYTE -> window;
            case CHAR -> window.asCharBuffer();
            case SHORT, HALF, BFLOAT16 -> window.asShortBuffer();
            case INT -> window.asIntBuffer();
            case LONG -> window.asLongBuffer();
            case FLOAT -> window.asFloatBuffer();
            case DOUBLE -> window.asDoubleBuffer();
        };
    }

    private void put(Object target, int to, Object source, int from, int count) {
        switch (type) {
            case BOOLEAN, BYTE -> ((ByteBuffer) target).put(to, (ByteBuffer) source, from, count);
            case CHAR -> ((CharBuffer) target).put(to, (CharBuffer) source, from, count);
            case SHORT, HALF, BFLOAT16 -> ((ShortBuffer) target).put(to, (ShortBuffer) source, from, count);
            case INT -> ((IntBuffer) target).put(to, (IntBuffer) source, from, count);
            case LONG -> ((LongBuffer) target).put(to, (LongBuffer) source, from, count);
            case FLOAT -> ((FloatBuffer) target).put(to, (FloatBuffer) source, from, count);
            case DOUBLE -> ((DoubleBuffer) target).put(to, (DoubleBuffer) source, from, count);
        }
    }
}
