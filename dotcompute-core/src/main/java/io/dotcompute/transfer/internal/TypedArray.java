package io.dotcompute.transfer.internal;

import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.translate.internal.PackedArray;
import java.nio.ReadOnlyBufferException;
import java.util.function.Consumer;

/**
 * The host's methods of a device array, written once for all element types.
 *
 * @param <A> the Java array of that element type
 * @param <B> its NIO buffer
 * @param <D> its device array
 */
abstract class TypedArray<A, B extends java.nio.Buffer, D> extends ArrayView {

    TypedArray(ElementType type, Object storage, long offset, long length, boolean owns) {
        super(type, storage, offset, length, owns);
    }

    @SuppressWarnings("unchecked") // A is the array of type().
    public final A download() {
        Object array = newJavaArray();
        read(0, HostData.ofArray(array).storedAs(type()));
        return (A) array;
    }

    public final void download(long index, A target, int targetIndex, int length) {
        read(index, HostData.ofArray(target, targetIndex, length).storedAs(type()));
    }

    public final void download(long index, B target) {
        if (target.isReadOnly()) {
            throw new ReadOnlyBufferException();
        }
        read(index, HostData.ofBuffer(target).storedAs(type()));
    }

    public final void upload(A source) {
        HostData data = HostData.ofArray(source).storedAs(type());
        if (data.length() != length()) {
            throw new IllegalArgumentException("The device array has " + length() + " elements, but the Java array has "
                    + data.length() + ": upload a range instead");
        }
        write(0, data);
    }

    public final void upload(long index, A source, int sourceIndex, int length) {
        write(index, HostData.ofArray(source, sourceIndex, length).storedAs(type()));
    }

    public final void upload(long index, B source) {
        write(index, HostData.ofBuffer(source).storedAs(type()));
    }

    @SuppressWarnings("unchecked") // B is the buffer of type().
    public void edit(Consumer<B> action) {
        if (bytes() > PackedArray.MAX_LENGTH) {
            throw new IllegalArgumentException(
                    "A buffer cannot hold the " + bytes() + " bytes of this device array: edit it in slices");
        }
        owner().edit(byteOffset(), (int) bytes(), bytes -> action.accept((B) HostData.view(type(), bytes)));
    }

    @SuppressWarnings("unchecked") // D is the device array of type().
    public final D slice(long from, long to) {
        return (D) view(from, to);
    }

    public final void copyTo(D target) {
        copyInto(ArrayView.of(target));
    }
}
