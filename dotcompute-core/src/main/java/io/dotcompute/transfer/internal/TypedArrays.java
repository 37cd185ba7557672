package io.dotcompute.transfer.internal;

import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.CharArray;
import io.dotcompute.kernel.DoubleArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.ShortArray;
import io.dotcompute.kernel.internal.ElementType;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;
import java.util.function.Consumer;

/** The class of each element type. They add only the types: {@link ArrayView} does the work. */
final class TypedArrays {
    private TypedArrays() {}

    static ArrayView create(ElementType type, Object storage, long offset, long length, boolean owner) {
        return switch (type) {
            case BYTE -> new Bytes(storage, offset, length, owner);
            case CHAR -> new Chars(storage, offset, length, owner);
            case SHORT -> new Shorts(storage, offset, length, owner);
            case INT -> new Ints(storage, offset, length, owner);
            case LONG -> new Longs(storage, offset, length, owner);
            case FLOAT -> new Floats(storage, offset, length, owner);
            case DOUBLE -> new Doubles(storage, offset, length, owner);
            case BOOLEAN -> throw new IllegalArgumentException("There is no device array of booleans");
        };
    }

    private static final class Bytes extends ArrayView implements ByteArray {
        Bytes(Object storage, long offset, long length, boolean owner) {
            super(ElementType.BYTE, storage, offset, length, owner);
        }

        @Override
        public byte get(long index) {
            return allocation() instanceof byte[] heap ? heap[(int) checked(index)] : (byte) load(index, Byte.BYTES);
        }

        @Override
        public void set(long index, byte value) {
            if (allocation() instanceof byte[] heap) {
                heap[(int) checked(index)] = value;
            } else {
                store(index, Byte.BYTES, value);
            }
        }

        @Override
        public byte[] download() {
            return (byte[]) toJavaArray();
        }

        @Override
        public void download(long index, byte[] target, int targetIndex, int length) {
            read(index, HostData.ofArray(target, targetIndex, length));
        }

        @Override
        public void download(long index, ByteBuffer target) {
            read(index, HostData.ofWritableBuffer(target));
        }

        @Override
        public void upload(byte[] source) {
            replace(HostData.ofArray(source));
        }

        @Override
        public void upload(long index, byte[] source, int sourceIndex, int length) {
            write(index, HostData.ofArray(source, sourceIndex, length));
        }

        @Override
        public void upload(long index, ByteBuffer source) {
            write(index, HostData.ofBuffer(source));
        }

        @Override
        public void edit(Consumer<ByteBuffer> action) {
            editBytes(action);
        }

        @Override
        public ByteArray slice(long from, long to) {
            return (ByteArray) view(from, to);
        }

        @Override
        public void fill(byte value) {
            fillBits(value);
        }

        @Override
        public void copyTo(ByteArray target) {
            copyInto(ArrayView.of(target));
        }
    }

    private static final class Chars extends ArrayView implements CharArray {
        Chars(Object storage, long offset, long length, boolean owner) {
            super(ElementType.CHAR, storage, offset, length, owner);
        }

        @Override
        public char get(long index) {
            return allocation() instanceof char[] heap
                    ? heap[(int) checked(index)]
                    : (char) load(index, Character.BYTES);
        }

        @Override
        public void set(long index, char value) {
            if (allocation() instanceof char[] heap) {
                heap[(int) checked(index)] = value;
            } else {
                store(index, Character.BYTES, value);
            }
        }

        @Override
        public char[] download() {
            return (char[]) toJavaArray();
        }

        @Override
        public void download(long index, char[] target, int targetIndex, int length) {
            read(index, HostData.ofArray(target, targetIndex, length));
        }

        @Override
        public void download(long index, CharBuffer target) {
            read(index, HostData.ofWritableBuffer(target));
        }

        @Override
        public void upload(char[] source) {
            replace(HostData.ofArray(source));
        }

        @Override
        public void upload(long index, char[] source, int sourceIndex, int length) {
            write(index, HostData.ofArray(source, sourceIndex, length));
        }

        @Override
        public void upload(long index, CharBuffer source) {
            write(index, HostData.ofBuffer(source));
        }

        @Override
        public void edit(Consumer<CharBuffer> action) {
            editBytes(bytes -> action.accept(bytes.asCharBuffer()));
        }

        @Override
        public CharArray slice(long from, long to) {
            return (CharArray) view(from, to);
        }

        @Override
        public void fill(char value) {
            fillBits(value);
        }

        @Override
        public void copyTo(CharArray target) {
            copyInto(ArrayView.of(target));
        }
    }

    private static final class Shorts extends ArrayView implements ShortArray {
        Shorts(Object storage, long offset, long length, boolean owner) {
            super(ElementType.SHORT, storage, offset, length, owner);
        }

        @Override
        public short get(long index) {
            return allocation() instanceof short[] heap ? heap[(int) checked(index)] : (short) load(index, Short.BYTES);
        }

        @Override
        public void set(long index, short value) {
            if (allocation() instanceof short[] heap) {
                heap[(int) checked(index)] = value;
            } else {
                store(index, Short.BYTES, value);
            }
        }

        @Override
        public short[] download() {
            return (short[]) toJavaArray();
        }

        @Override
        public void download(long index, short[] target, int targetIndex, int length) {
            read(index, HostData.ofArray(target, targetIndex, length));
        }

        @Override
        public void download(long index, ShortBuffer target) {
            read(index, HostData.ofWritableBuffer(target));
        }

        @Override
        public void upload(short[] source) {
            replace(HostData.ofArray(source));
        }

        @Override
        public void upload(long index, short[] source, int sourceIndex, int length) {
            write(index, HostData.ofArray(source, sourceIndex, length));
        }

        @Override
        public void upload(long index, ShortBuffer source) {
            write(index, HostData.ofBuffer(source));
        }

        @Override
        public void edit(Consumer<ShortBuffer> action) {
            editBytes(bytes -> action.accept(bytes.asShortBuffer()));
        }

        @Override
        public ShortArray slice(long from, long to) {
            return (ShortArray) view(from, to);
        }

        @Override
        public void fill(short value) {
            fillBits(value);
        }

        @Override
        public void copyTo(ShortArray target) {
            copyInto(ArrayView.of(target));
        }
    }

    private static final class Ints extends ArrayView implements IntArray {
        Ints(Object storage, long offset, long length, boolean owner) {
            super(ElementType.INT, storage, offset, length, owner);
        }

        @Override
        public int get(long index) {
            return allocation() instanceof int[] heap ? heap[(int) checked(index)] : (int) load(index, Integer.BYTES);
        }

        @Override
        public void set(long index, int value) {
            if (allocation() instanceof int[] heap) {
                heap[(int) checked(index)] = value;
            } else {
                store(index, Integer.BYTES, value);
            }
        }

        @Override
        public int[] download() {
            return (int[]) toJavaArray();
        }

        @Override
        public void download(long index, int[] target, int targetIndex, int length) {
            read(index, HostData.ofArray(target, targetIndex, length));
        }

        @Override
        public void download(long index, IntBuffer target) {
            read(index, HostData.ofWritableBuffer(target));
        }

        @Override
        public void upload(int[] source) {
            replace(HostData.ofArray(source));
        }

        @Override
        public void upload(long index, int[] source, int sourceIndex, int length) {
            write(index, HostData.ofArray(source, sourceIndex, length));
        }

        @Override
        public void upload(long index, IntBuffer source) {
            write(index, HostData.ofBuffer(source));
        }

        @Override
        public void edit(Consumer<IntBuffer> action) {
            editBytes(bytes -> action.accept(bytes.asIntBuffer()));
        }

        @Override
        public IntArray slice(long from, long to) {
            return (IntArray) view(from, to);
        }

        @Override
        public void fill(int value) {
            fillBits(value);
        }

        @Override
        public void copyTo(IntArray target) {
            copyInto(ArrayView.of(target));
        }
    }

    private static final class Longs extends ArrayView implements LongArray {
        Longs(Object storage, long offset, long length, boolean owner) {
            super(ElementType.LONG, storage, offset, length, owner);
        }

        @Override
        public long get(long index) {
            return allocation() instanceof long[] heap ? heap[(int) checked(index)] : load(index, Long.BYTES);
        }

        @Override
        public void set(long index, long value) {
            if (allocation() instanceof long[] heap) {
                heap[(int) checked(index)] = value;
            } else {
                store(index, Long.BYTES, value);
            }
        }

        @Override
        public long[] download() {
            return (long[]) toJavaArray();
        }

        @Override
        public void download(long index, long[] target, int targetIndex, int length) {
            read(index, HostData.ofArray(target, targetIndex, length));
        }

        @Override
        public void download(long index, LongBuffer target) {
            read(index, HostData.ofWritableBuffer(target));
        }

        @Override
        public void upload(long[] source) {
            replace(HostData.ofArray(source));
        }

        @Override
        public void upload(long index, long[] source, int sourceIndex, int length) {
            write(index, HostData.ofArray(source, sourceIndex, length));
        }

        @Override
        public void upload(long index, LongBuffer source) {
            write(index, HostData.ofBuffer(source));
        }

        @Override
        public void edit(Consumer<LongBuffer> action) {
            editBytes(bytes -> action.accept(bytes.asLongBuffer()));
        }

        @Override
        public LongArray slice(long from, long to) {
            return (LongArray) view(from, to);
        }

        @Override
        public void fill(long value) {
            fillBits(value);
        }

        @Override
        public void copyTo(LongArray target) {
            copyInto(ArrayView.of(target));
        }
    }

    private static final class Floats extends ArrayView implements FloatArray {
        Floats(Object storage, long offset, long length, boolean owner) {
            super(ElementType.FLOAT, storage, offset, length, owner);
        }

        @Override
        public float get(long index) {
            return allocation() instanceof float[] heap
                    ? heap[(int) checked(index)]
                    : Float.intBitsToFloat((int) load(index, Float.BYTES));
        }

        @Override
        public void set(long index, float value) {
            if (allocation() instanceof float[] heap) {
                heap[(int) checked(index)] = value;
            } else {
                store(index, Float.BYTES, Float.floatToRawIntBits(value));
            }
        }

        @Override
        public float[] download() {
            return (float[]) toJavaArray();
        }

        @Override
        public void download(long index, float[] target, int targetIndex, int length) {
            read(index, HostData.ofArray(target, targetIndex, length));
        }

        @Override
        public void download(long index, FloatBuffer target) {
            read(index, HostData.ofWritableBuffer(target));
        }

        @Override
        public void upload(float[] source) {
            replace(HostData.ofArray(source));
        }

        @Override
        public void upload(long index, float[] source, int sourceIndex, int length) {
            write(index, HostData.ofArray(source, sourceIndex, length));
        }

        @Override
        public void upload(long index, FloatBuffer source) {
            write(index, HostData.ofBuffer(source));
        }

        @Override
        public void edit(Consumer<FloatBuffer> action) {
            editBytes(bytes -> action.accept(bytes.asFloatBuffer()));
        }

        @Override
        public FloatArray slice(long from, long to) {
            return (FloatArray) view(from, to);
        }

        @Override
        public void fill(float value) {
            fillBits(Float.floatToRawIntBits(value));
        }

        @Override
        public void copyTo(FloatArray target) {
            copyInto(ArrayView.of(target));
        }
    }

    private static final class Doubles extends ArrayView implements DoubleArray {
        Doubles(Object storage, long offset, long length, boolean owner) {
            super(ElementType.DOUBLE, storage, offset, length, owner);
        }

        @Override
        public double get(long index) {
            return allocation() instanceof double[] heap
                    ? heap[(int) checked(index)]
                    : Double.longBitsToDouble(load(index, Double.BYTES));
        }

        @Override
        public void set(long index, double value) {
            if (allocation() instanceof double[] heap) {
                heap[(int) checked(index)] = value;
            } else {
                store(index, Double.BYTES, Double.doubleToRawLongBits(value));
            }
        }

        @Override
        public double[] download() {
            return (double[]) toJavaArray();
        }

        @Override
        public void download(long index, double[] target, int targetIndex, int length) {
            read(index, HostData.ofArray(target, targetIndex, length));
        }

        @Override
        public void download(long index, DoubleBuffer target) {
            read(index, HostData.ofWritableBuffer(target));
        }

        @Override
        public void upload(double[] source) {
            replace(HostData.ofArray(source));
        }

        @Override
        public void upload(long index, double[] source, int sourceIndex, int length) {
            write(index, HostData.ofArray(source, sourceIndex, length));
        }

        @Override
        public void upload(long index, DoubleBuffer source) {
            write(index, HostData.ofBuffer(source));
        }

        @Override
        public void edit(Consumer<DoubleBuffer> action) {
            editBytes(bytes -> action.accept(bytes.asDoubleBuffer()));
        }

        @Override
        public DoubleArray slice(long from, long to) {
            return (DoubleArray) view(from, to);
        }

        @Override
        public void fill(double value) {
            fillBits(Double.doubleToRawLongBits(value));
        }

        @Override
        public void copyTo(DoubleArray target) {
            copyInto(ArrayView.of(target));
        }
    }
}
