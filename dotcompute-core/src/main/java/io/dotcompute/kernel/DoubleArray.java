package io.dotcompute.kernel;

import java.nio.DoubleBuffer;
import java.util.function.Consumer;

/** A device array of {@code double}. {@link DeviceArray} gives the rules on threads, ranges and closing. */
public interface DoubleArray extends DeviceArray {
    /** Reads one element. Kernels may call it; on the host, each call is a transfer. */
    double get(long index);

    /** Writes one element. Kernels may call it; on the host, each call is a transfer. */
    void set(long index, double value);

    /** Copies every element to a new Java array. */
    double[] download();

    /** Copies {@code length} elements, from {@code index} on, into a Java array. */
    void download(long index, double[] target, int targetIndex, int length);

    /** Fills what remains of a buffer with the elements from {@code index} on. Its position does not move. */
    void download(long index, DoubleBuffer target);

    /** Replaces every element with those of a Java array of the same length. */
    void upload(double[] source);

    /** Replaces {@code length} elements, from {@code index} on. */
    void upload(long index, double[] source, int sourceIndex, int length);

    /** Replaces the elements from {@code index} on with what remains of a buffer. Its position does not move. */
    void upload(long index, DoubleBuffer source);

    /**
     * Lets the host read and write the elements: in place if the array is pinned, and otherwise on a copy that is then
     * uploaded. The buffer is valid only during the call, and the action must use this array in no other way.
     */
    void edit(Consumer<DoubleBuffer> action);

    /** A view of elements {@code from} (inclusive) to {@code to} (exclusive). Closing a view does nothing. */
    DoubleArray slice(long from, long to);

    void fill(double value);

    /** Copies every element to the start of an array of the same runtime. The two may overlap. */
    void copyTo(DoubleArray target);
}
