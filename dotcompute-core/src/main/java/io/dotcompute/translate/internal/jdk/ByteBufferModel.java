package io.dotcompute.translate.internal.jdk;

import java.nio.BufferOverflowException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** A buffer over an array, with reads and writes of single numbers. */
public final class ByteBufferModel {
    private final byte[] bytes;
    private int position;
    private int limit;
    private boolean bigEndian = true;

    private ByteBufferModel(byte[] bytes, int position, int limit) {
        this.bytes = bytes;
        this.position = position;
        this.limit = limit;
    }

    static ByteBufferModel allocate(int capacity) {
        if (capacity < 0) {
            throw new IllegalArgumentException("capacity < 0: (" + capacity + " < 0)");
        }
        return wrap(new byte[capacity]);
    }

    static ByteBufferModel wrap(byte[] bytes) {
        return new ByteBufferModel(bytes, 0, bytes.length);
    }

    static ByteBufferModel wrap(byte[] bytes, int from, int length) {
        if ((from | length) < 0 || length > bytes.length - from) {
            throw new IndexOutOfBoundsException();
        }
        return new ByteBufferModel(bytes, from, from + length);
    }

    /** For a captured buffer. */
    static ByteBufferModel wrap(byte[] bytes, boolean bigEndian) {
        ByteBufferModel buffer = wrap(bytes);
        buffer.bigEndian = bigEndian;
        return buffer;
    }

    @ReadsField("bigEndian")
    static boolean isBigEndian(ByteBuffer buffer) {
        return buffer.order().equals(ByteOrder.BIG_ENDIAN);
    }

    byte[] array() {
        return bytes;
    }

    int capacity() {
        return bytes.length;
    }

    int position() {
        return position;
    }

    int limit() {
        return limit;
    }

    int remaining() {
        return limit - position;
    }

    boolean hasRemaining() {
        return position < limit;
    }

    ByteBufferModel order(ByteOrder order) {
        bigEndian = ByteOrder.BIG_ENDIAN.equals(order);
        return this;
    }

    ByteBufferModel position(int next) {
        position = within("newPosition", next, "limit", limit);
        return this;
    }

    ByteBufferModel limit(int next) {
        limit = within("newLimit", next, "capacity", bytes.length);
        position = Math.min(position, limit);
        return this;
    }

    private static int within(String name, int value, String boundName, int bound) {
        if (value < 0) {
            throw new IllegalArgumentException(name + " < 0: (" + value + " < 0)");
        }
        if (value > bound) {
            throw new IllegalArgumentException(name + " > " + boundName + ": (" + value + " > " + bound + ")");
        }
        return value;
    }

    ByteBufferModel flip() {
        return limit(position).position(0);
    }

    ByteBufferModel clear() {
        return limit(bytes.length).position(0);
    }

    ByteBufferModel compact() {
        int left = remaining();
        System.arraycopy(bytes, position, bytes, 0, left);
        return clear().position(left);
    }

    @SuppressWarnings({"ByteBufferBackingArray", "ReferenceEquality"}) // The source is a model too.
    ByteBufferModel put(ByteBuffer source) {
        if (source == (Object) this) {
            throw new IllegalArgumentException("The source buffer is this buffer");
        }
        int length = source.remaining();
        System.arraycopy(source.array(), source.position(), bytes, advance(length, true), length);
        source.position(source.limit());
        return this;
    }

    byte get() {
        return get(advance(1, false));
    }

    byte get(int index) {
        return (byte) read(index, 1);
    }

    ByteBufferModel put(byte value) {
        return put(advance(1, true), value);
    }

    ByteBufferModel put(int index, byte value) {
        return write(index, 1, value);
    }

    short getShort() {
        return getShort(advance(Short.BYTES, false));
    }

    short getShort(int index) {
        return (short) read(index, Short.BYTES);
    }

    ByteBufferModel putShort(short value) {
        return putShort(advance(Short.BYTES, true), value);
    }

    ByteBufferModel putShort(int index, short value) {
        return write(index, Short.BYTES, value);
    }

    char getChar() {
        return getChar(advance(Character.BYTES, false));
    }

    char getChar(int index) {
        return (char) read(index, Character.BYTES);
    }

    ByteBufferModel putChar(char value) {
        return putChar(advance(Character.BYTES, true), value);
    }

    ByteBufferModel putChar(int index, char value) {
        return write(index, Character.BYTES, value);
    }

    int getInt() {
        return getInt(advance(Integer.BYTES, false));
    }

    int getInt(int index) {
        return (int) read(index, Integer.BYTES);
    }

    ByteBufferModel putInt(int value) {
        return putInt(advance(Integer.BYTES, true), value);
    }

    ByteBufferModel putInt(int index, int value) {
        return write(index, Integer.BYTES, value);
    }

    long getLong() {
        return getLong(advance(Long.BYTES, false));
    }

    long getLong(int index) {
        return read(index, Long.BYTES);
    }

    ByteBufferModel putLong(long value) {
        return putLong(advance(Long.BYTES, true), value);
    }

    ByteBufferModel putLong(int index, long value) {
        return write(index, Long.BYTES, value);
    }

    float getFloat() {
        return getFloat(advance(Float.BYTES, false));
    }

    float getFloat(int index) {
        return Float.intBitsToFloat((int) read(index, Float.BYTES));
    }

    ByteBufferModel putFloat(float value) {
        return putFloat(advance(Float.BYTES, true), value);
    }

    ByteBufferModel putFloat(int index, float value) {
        return write(index, Float.BYTES, Float.floatToRawIntBits(value));
    }

    double getDouble() {
        return getDouble(advance(Double.BYTES, false));
    }

    double getDouble(int index) {
        return Double.longBitsToDouble(read(index, Double.BYTES));
    }

    ByteBufferModel putDouble(double value) {
        return putDouble(advance(Double.BYTES, true), value);
    }

    ByteBufferModel putDouble(int index, double value) {
        return write(index, Double.BYTES, Double.doubleToRawLongBits(value));
    }

    private int advance(int size, boolean writes) {
        if (size > remaining()) {
            throw writes ? new BufferOverflowException() : new BufferUnderflowException();
        }
        position += size;
        return position - size;
    }

    private long read(int index, int size) {
        return ByteViews.read(bytes, checked(index, size), size, bigEndian);
    }

    private ByteBufferModel write(int index, int size, long bits) {
        ByteViews.write(bytes, checked(index, size), size, bigEndian, bits);
        return this;
    }

    private int checked(int index, int size) {
        if (index < 0 || size > limit - index) {
            throw new IndexOutOfBoundsException();
        }
        return index;
    }
}
