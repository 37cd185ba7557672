package io.dotcompute.launch;

import io.dotcompute.kernel.BFloat16Array;
import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.CharArray;
import io.dotcompute.kernel.DoubleArray;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.HalfArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.ShortArray;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import java.nio.ShortBuffer;

/**
 * Makes device arrays. The caller closes each; those still open are closed with the runtime or scope that made them.
 * Only DotCompute implements this interface.
 *
 * <p>{@code upload} copies a Java array, or what remains of a buffer without moving its position. {@code floats} and its
 * kin give zeros. {@code pinnedFloats} and its kin give zeros in host memory that the device can reach directly: the
 * host fills them in place with {@code edit}, and each launch moves them without staging.
 *
 * <p>Each method throws {@link io.dotcompute.error.RequestTooLargeException} if the array can never fit, and
 * {@link io.dotcompute.error.ComputeOverloadException} if no memory comes free in time.
 */
public interface DeviceArrayFactory {
    ByteArray upload(byte[] values);

    ByteArray upload(ByteBuffer values);

    ByteArray bytes(long length);

    ByteArray pinnedBytes(long length);

    CharArray upload(char[] values);

    CharArray upload(CharBuffer values);

    CharArray chars(long length);

    CharArray pinnedChars(long length);

    ShortArray upload(short[] values);

    ShortArray upload(ShortBuffer values);

    ShortArray shorts(long length);

    ShortArray pinnedShorts(long length);

    IntArray upload(int[] values);

    IntArray upload(IntBuffer values);

    IntArray ints(long length);

    IntArray pinnedInts(long length);

    LongArray upload(long[] values);

    LongArray upload(LongBuffer values);

    LongArray longs(long length);

    LongArray pinnedLongs(long length);

    FloatArray upload(float[] values);

    FloatArray upload(FloatBuffer values);

    FloatArray floats(long length);

    FloatArray pinnedFloats(long length);

    DoubleArray upload(double[] values);

    DoubleArray upload(DoubleBuffer values);

    DoubleArray doubles(long length);

    DoubleArray pinnedDoubles(long length);

    /** Rounds each value. */
    HalfArray uploadHalves(float[] values);

    HalfArray uploadHalves(FloatBuffer values);

    /** Takes the raw bits of each element. */
    HalfArray uploadHalves(short[] bits);

    HalfArray uploadHalves(ShortBuffer bits);

    HalfArray halves(long length);

    HalfArray pinnedHalves(long length);

    /** Rounds each value. */
    BFloat16Array uploadBFloat16s(float[] values);

    BFloat16Array uploadBFloat16s(FloatBuffer values);

    /** Takes the raw bits of each element. */
    BFloat16Array uploadBFloat16s(short[] bits);

    BFloat16Array uploadBFloat16s(ShortBuffer bits);

    BFloat16Array bfloat16s(long length);

    BFloat16Array pinnedBFloat16s(long length);
}
