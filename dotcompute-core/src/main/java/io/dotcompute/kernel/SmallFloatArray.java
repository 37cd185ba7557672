package io.dotcompute.kernel;

import java.nio.FloatBuffer;
import java.util.function.Consumer;

/**
 * A device array of 16-bit floating-point numbers, which are read and written as {@code float}. Every write rounds to the
 * nearest number of the array's format, and a tie to the even one; a NaN stays a NaN. The methods are those of
 * {@link FloatArray}, and {@link DeviceArray} gives the rules on threads, ranges and closing.
 */
public interface SmallFloatArray extends DeviceArray {
    float get(long index);

    void set(long index, float value);

    float[] download();

    void download(long index, float[] target, int targetIndex, int length);

    void download(long index, FloatBuffer target);

    void upload(float[] source);

    void upload(long index, float[] source, int sourceIndex, int length);

    void upload(long index, FloatBuffer source);

    /** As {@link FloatArray#edit}, but always on a copy. To edit a pinned array in place, edit its {@link #bits()}. */
    void edit(Consumer<FloatBuffer> action);

    SmallFloatArray slice(long from, long to);

    void fill(float value);

    /** A view of the same elements as raw bits, through which they move unconverted. Closing a view does nothing. */
    ShortArray bits();
}
