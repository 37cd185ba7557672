package io.dotcompute.kernel;

import java.nio.LongBuffer;
import java.util.function.Consumer;

/** A device array of {@code long}. {@link DeviceArray} gives the rules on threads, ranges and closing. */
public interface LongArray extends DeviceArray {
    /** Reads one element. Kernels may call it; on the host, each call is a transfer. */
    long get(long index);

    /** Writes one element. Kernels may call it; on the host, each call is a transfer. */
    void set(long index, long value);

    /** Copies every element to a new Java array. */
    long[] download();

    /** Copies {@code length} elements, from {@code index} on, into a Java array. */
    void download(long index, long[] target, int targetIndex, int length);

    /** Fills what remains of a buffer with the elements from {@code index} on. Its position does not move. */
    void download(long index, LongBuffer target);

    /** Replaces every element with those of a Java array of the same length. */
    void upload(long[] source);

    /** Replaces {@code length} elements, from {@code index} on. */
    void upload(long index, long[] source, int sourceIndex, int length);

    /** Replaces the elements from {@code index} on with what remains of a buffer. Its position does not move. */
    void upload(long index, LongBuffer source);

    /**
     * Lets the host read and write the elements: in place if the array is pinned, and otherwise on a copy that is then
     * uploaded. The buffer is valid only during the call, and the action must use this array in no other way.
     */
    void edit(Consumer<LongBuffer> action);

    /** A view of elements {@code from} (inclusive) to {@code to} (exclusive). Closing a view does nothing. */
    LongArray slice(long from, long to);

    void fill(long value);

    /** Copies every element to the start of an array of the same runtime. The two may overlap. */
    void copyTo(LongArray target);
}
