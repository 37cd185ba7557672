package io.dotcompute.transfer.internal;

import io.dotcompute.kernel.BFloat16Array;
import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.CharArray;
import io.dotcompute.kernel.DoubleArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.HalfArray;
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

/** The class of each element type. They add only what depends on the primitive type. */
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
            case HALF -> new Halves(storage, offset, length, owner);
            case BFLOAT16 -> new BFloat16s(storage, offset, length, owner);
            case BOOLEAN -> throw new IllegalArgumentException("There is no device array of booleans");
        };
    }

    private static final class Bytes extends TypedArray<byte[], ByteBuffer, ByteArray> implements ByteArray {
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
        public void fill(byte value) {
            fillBits(value);
        }
    }

    private static final class Chars extends TypedArray<char[], CharBuffer, CharArray> implements CharArray {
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
        public void fill(char value) {
            fillBits(value);
        }
    }

    private static final class Shorts extends TypedArray<short[], ShortBuffer, ShortArray> implements ShortArray {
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
        public void fill(short value) {
            fillBits(value);
        }
    }

    private static final class Ints extends TypedArray<int[], IntBuffer, IntArray> implements IntArray {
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
        public void fill(int value) {
            fillBits(value);
        }
    }

    private static final class Longs extends TypedArray<long[], LongBuffer, LongArray> implements LongArray {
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
        public void fill(long value) {
            fillBits(value);
        }
    }

    private static final class Floats extends TypedArray<float[], FloatBuffer, FloatArray> implements FloatArray {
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
        public void fill(float value) {
            fillBits(Float.floatToRawIntBits(value));
        }
    }

    private static final class Doubles extends TypedArray<double[], DoubleBuffer, DoubleArray> implements DoubleArray {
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
        public void fill(double value) {
            fillBits(Double.doubleToRawLongBits(value));
        }
    }

    private static final class Halves extends SmallFloatView<HalfArray> implements HalfArray {
        Halves(Object storage, long offset, long length, boolean owner) {
            super(ElementType.HALF, storage, offset, length, owner);
        }
    }

    private static final class BFloat16s extends SmallFloatView<BFloat16Array> implements BFloat16Array {
        BFloat16s(Object storage, long offset, long length, boolean owner) {
            super(ElementType.BFLOAT16, storage, offset, length, owner);
        }
    }
}
