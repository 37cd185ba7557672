package io.dotcompute.launch.internal.array;

import io.dotcompute.kernel.BFloat16Array;
import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.CharArray;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.DoubleArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.HalfArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.ShortArray;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.launch.DeviceArrayFactory;
import io.dotcompute.memory.internal.HostData;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/** Turns the typed factory methods into two untyped ones. */
public interface ArrayFactory extends DeviceArrayFactory {
    DeviceArray zeros(ElementType type, long length, boolean pinned);

    DeviceArray copyOf(HostData values);

    @Override
    default ByteArray upload(byte[] values) {
        return (ByteArray) copyOf(HostData.ofArray(values));
    }

    @Override
    default ByteArray upload(ByteBuffer values) {
        return (ByteArray) copyOf(HostData.ofBuffer(values));
    }

    @Override
    default ByteArray bytes(long length) {
        return (ByteArray) zeros(ElementType.BYTE, length, false);
    }

    @Override
    default ByteArray pinnedBytes(long length) {
        return (ByteArray) zeros(ElementType.BYTE, length, true);
    }

    @Override
    default CharArray upload(char[] values) {
        return (CharArray) copyOf(HostData.ofArray(values));
    }

    @Override
    default CharArray upload(CharBuffer values) {
        return (CharArray) copyOf(HostData.ofBuffer(values));
    }

    @Override
    default CharArray chars(long length) {
        return (CharArray) zeros(ElementType.CHAR, length, false);
    }

    @Override
    default CharArray pinnedChars(long length) {
        return (CharArray) zeros(ElementType.CHAR, length, true);
    }

    @Override
    default ShortArray upload(short[] values) {
        return (ShortArray) copyOf(HostData.ofArray(values));
    }

    @Override
    default ShortArray upload(ShortBuffer values) {
        return (ShortArray) copyOf(HostData.ofBuffer(values));
    }

    @Override
    default ShortArray shorts(long length) {
        return (ShortArray) zeros(ElementType.SHORT, length, false);
    }

    @Override
    default ShortArray pinnedShorts(long length) {
        return (ShortArray) zeros(ElementType.SHORT, length, true);
    }

    @Override
    default IntArray upload(int[] values) {
        return (IntArray) copyOf(HostData.ofArray(values));
    }

    @Override
    default IntArray upload(IntBuffer values) {
        return (IntArray) copyOf(HostData.ofBuffer(values));
    }

    @Override
    default IntArray ints(long length) {
        return (IntArray) zeros(ElementType.INT, length, false);
    }

    @Override
    default IntArray pinnedInts(long length) {
        return (IntArray) zeros(ElementType.INT, length, true);
    }

    @Override
    default LongArray upload(long[] values) {
        return (LongArray) copyOf(HostData.ofArray(values));
    }

    @Override
    default LongArray upload(LongBuffer values) {
        return (LongArray) copyOf(HostData.ofBuffer(values));
    }

    @Override
    default LongArray longs(long length) {
        return (LongArray) zeros(ElementType.LONG, length, false);
    }

    @Override
    default LongArray pinnedLongs(long length) {
        return (LongArray) zeros(ElementType.LONG, length, true);
    }

    @Override
    default FloatArray upload(float[] values) {
        return (FloatArray) copyOf(HostData.ofArray(values));
    }

    @Override
    default FloatArray upload(FloatBuffer values) {
        return (FloatArray) copyOf(HostData.ofBuffer(values));
    }

    @Override
    default FloatArray floats(long length) {
        return (FloatArray) zeros(ElementType.FLOAT, length, false);
    }

    @Override
    default FloatArray pinnedFloats(long length) {
        return (FloatArray) zeros(ElementType.FLOAT, length, true);
    }

    @Override
    default DoubleArray upload(double[] values) {
        return (DoubleArray) copyOf(HostData.ofArray(values));
    }

    @Override
    default DoubleArray upload(DoubleBuffer values) {
        return (DoubleArray) copyOf(HostData.ofBuffer(values));
    }

    @Override
    default DoubleArray doubles(long length) {
        return (DoubleArray) zeros(ElementType.DOUBLE, length, false);
    }

    @Override
    default DoubleArray pinnedDoubles(long length) {
        return (DoubleArray) zeros(ElementType.DOUBLE, length, true);
    }

    @Override
    default HalfArray uploadHalves(float[] values) {
        return (HalfArray) copyOf(HostData.ofArray(values).storedAs(ElementType.HALF));
    }

    @Override
    default HalfArray uploadHalves(FloatBuffer values) {
        return (HalfArray) copyOf(HostData.ofBuffer(values).storedAs(ElementType.HALF));
    }

    @Override
    default HalfArray uploadHalves(short[] bits) {
        return (HalfArray) copyOf(HostData.ofArray(bits).storedAs(ElementType.HALF));
    }

    @Override
    default HalfArray uploadHalves(ShortBuffer bits) {
        return (HalfArray) copyOf(HostData.ofBuffer(bits).storedAs(ElementType.HALF));
    }

    @Override
    default HalfArray halves(long length) {
        return (HalfArray) zeros(ElementType.HALF, length, false);
    }

    @Override
    default HalfArray pinnedHalves(long length) {
        return (HalfArray) zeros(ElementType.HALF, length, true);
    }

    @Override
    default BFloat16Array uploadBFloat16s(float[] values) {
        return (BFloat16Array) copyOf(HostData.ofArray(values).storedAs(ElementType.BFLOAT16));
    }

    @Override
    default BFloat16Array uploadBFloat16s(FloatBuffer values) {
        return (BFloat16Array) copyOf(HostData.ofBuffer(values).storedAs(ElementType.BFLOAT16));
    }

    @Override
    default BFloat16Array uploadBFloat16s(short[] bits) {
        return (BFloat16Array) copyOf(HostData.ofArray(bits).storedAs(ElementType.BFLOAT16));
    }

    @Override
    default BFloat16Array uploadBFloat16s(ShortBuffer bits) {
        return (BFloat16Array) copyOf(HostData.ofBuffer(bits).storedAs(ElementType.BFLOAT16));
    }

    @Override
    default BFloat16Array bfloat16s(long length) {
        return (BFloat16Array) zeros(ElementType.BFLOAT16, length, false);
    }

    @Override
    default BFloat16Array pinnedBFloat16s(long length) {
        return (BFloat16Array) zeros(ElementType.BFLOAT16, length, true);
    }
}
