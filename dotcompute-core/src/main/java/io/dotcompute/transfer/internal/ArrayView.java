package io.dotcompute.transfer.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.Internals;
import io.dotcompute.device.internal.KernelThreadMarker;
import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.kernel.DeviceArray;
import io.dotcompute.kernel.internal.ArrayStorage;
import io.dotcompute.kernel.internal.CurrentItem;
import io.dotcompute.kernel.internal.ElementType;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.translate.internal.PackedArray;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A device array of any element type: a range of an {@link Allocation}. For a kernel on the JVM it may wrap a Java array
 * instead, and then has only the methods that kernels call.
 */
public abstract class ArrayView implements DeviceArray, ArrayStorage {
    private static final VarHandle INTS = MethodHandles.arrayElementVarHandle(int[].class);
    private static final VarHandle LONGS = MethodHandles.arrayElementVarHandle(long[].class);
    private static final VarHandle FLOATS = MethodHandles.arrayElementVarHandle(float[].class);
    private static final VarHandle DOUBLES = MethodHandles.arrayElementVarHandle(double[].class);

    private final ElementType type;
    private final Object storage;
    private final @Nullable HostMemory host;
    private final long offset;
    private final long length;
    private final boolean owns;

    ArrayView(ElementType type, Object storage, long offset, long length, boolean owns) {
        this.type = type;
        this.storage = storage;
        this.host = storage instanceof Allocation allocation ? allocation.host() : null;
        this.offset = offset;
        this.length = length;
        this.owns = owns;
    }

    public static ArrayView of(Object array) {
        return Internals.unwrap(array, ArrayView.class, "device array");
    }

    public static ArrayView wrap(Object javaArray) {
        HostData data = HostData.ofArray(javaArray);
        return TypedArrays.create(data.type(), javaArray, 0, data.length(), false);
    }

    public final ElementType type() {
        return type;
    }

    public final Allocation owner() {
        return (Allocation) storage;
    }

    @Override
    public final Object allocation() {
        return storage;
    }

    @Override
    public final long offset() {
        return offset;
    }

    @Override
    public final long length() {
        return length;
    }

    public final long byteOffset() {
        return offset * type.bytes();
    }

    public final long bytes() {
        return length * type.bytes();
    }

    public final boolean overlaps(ArrayView other) {
        return storage.equals(other.storage)
                && Math.max(byteOffset(), other.byteOffset())
                        < Math.min(byteOffset() + bytes(), other.byteOffset() + other.bytes());
    }

    /** The driver might crash on an array of another context. */
    public final boolean belongsTo(DeviceResources resources) {
        return owner().resources().context().equals(resources.context());
    }

    public final IllegalArgumentException foreignTo(DeviceResources resources, String what) {
        return new IllegalArgumentException(what + " belongs to another runtime, on the device "
                + owner().resources().context().device().withIndex() + ", and this one is on "
                + resources.context().device().withIndex()
                + ". Use the runtime that made it, or download it and upload it here");
    }

    final long checked(long index) {
        if (index < 0 || index >= length) {
            throw new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
        }
        return offset + index;
    }

    /** The size is a parameter so that the JIT folds it. */
    final long load(long index, int size) {
        long at = checked(index) * size;
        if (host == null || !KernelThreadMarker.isInside()) {
            return loadFromHost(index);
        }
        return size == 4
                ? host.getInt(at)
                : size == 8 ? host.getLong(at) : size == 2 ? host.getShort(at) : host.getByte(at);
    }

    final void store(long index, int size, long bits) {
        long at = checked(index) * size;
        if (host == null || !KernelThreadMarker.isInside()) {
            view(index, index + 1).fillBits(bits);
        } else if (size == 4) {
            host.putInt(at, (int) bits);
        } else if (size == 8) {
            host.putLong(at, bits);
        } else if (size == 2) {
            host.putShort(at, (short) bits);
        } else {
            host.putByte(at, (byte) bits);
        }
    }

    private long loadFromHost(long index) {
        ByteBuffer bytes = ByteBuffer.allocate(type.bytes()).order(ByteOrder.nativeOrder());
        read(index, HostData.ofBuffer(bytes));
        return switch (type.bytes()) {
            case 1 -> bytes.get();
            case 2 -> bytes.getShort();
            case 4 -> bytes.getInt();
            default -> bytes.getLong();
        };
    }

    @Override
    public final int compareAndExchangeInt(long index, int expected, int replacement) {
        long at = checked(index);
        if (storage instanceof int[] ints) {
            return (int) INTS.compareAndExchange(ints, (int) at, expected, replacement);
        }
        if (storage instanceof float[] floats) {
            return Float.floatToRawIntBits((float) FLOATS.compareAndExchange(
                    floats, (int) at, Float.intBitsToFloat(expected), Float.intBitsToFloat(replacement)));
        }
        return kernelMemory().compareAndExchangeInt(at * Integer.BYTES, expected, replacement);
    }

    @Override
    public final long compareAndExchangeLong(long index, long expected, long replacement) {
        long at = checked(index);
        if (storage instanceof double[] doubles) {
            return Double.doubleToRawLongBits((double) DOUBLES.compareAndExchange(
                    doubles, (int) at, Double.longBitsToDouble(expected), Double.longBitsToDouble(replacement)));
        }
        return storage instanceof long[] longs
                ? (long) LONGS.compareAndExchange(longs, (int) at, expected, replacement)
                : kernelMemory().compareAndExchangeLong(at * Long.BYTES, expected, replacement);
    }

    private HostMemory kernelMemory() {
        if (host == null || !KernelThreadMarker.isInside()) {
            throw CurrentItem.outsideKernel("An atomic update of a device array");
        }
        return host;
    }

    /** A Java array of the same type and length. */
    public final Object newJavaArray() {
        if (length > PackedArray.MAX_LENGTH) {
            throw new IllegalArgumentException("A Java array cannot hold the " + length
                    + " elements of this device array: use a slice or a range");
        }
        return Array.newInstance(type.primitive(), (int) length);
    }

    final void read(long index, HostData target) {
        long at = byteOffsetOf(index, target);
        try (CommandStream stream = CommandStream.forTransfer(owner().resources(), "A download")) {
            stream.acquire(new ArrayAccess().on(owner(), false));
            owner().read(stream, at, target, () -> {});
            stream.finish();
        }
    }

    final void write(long index, HostData source) {
        long at = byteOffsetOf(index, source);
        change("An upload", new ArrayAccess(), stream -> owner().write(stream, at, source));
    }

    /** Runs a transfer that writes this array, and that must not run after a deferred launch has faulted. */
    private void change(String name, ArrayAccess others, Consumer<CommandStream> transfer) {
        try (CommandStream stream = CommandStream.forTransfer(owner().resources(), name)) {
            stream.acquire(others.on(owner(), true));
            stream.awaitChecks();
            transfer.accept(stream);
        }
    }

    private long byteOffsetOf(long index, HostData data) {
        return (offset + Objects.checkFromIndexSize(index, data.bytes() / type.bytes(), length)) * type.bytes();
    }

    final ArrayView view(long from, long to) {
        Objects.checkFromToIndex(from, to, length);
        return TypedArrays.create(type, storage, offset + from, to - from, false);
    }

    /**
     * The same bytes as elements of another type, whose size must divide {@link #byteOffset()}. A launch finds overlaps by
     * elements, so it may only read a view whose elements have another size.
     */
    public final ArrayView viewAs(ElementType other) {
        return TypedArrays.create(other, storage, byteOffset() / other.bytes(), bytes() / other.bytes(), false);
    }

    final void fillBits(long bits) {
        change("A fill", new ArrayAccess(), stream -> owner().fill(stream, byteOffset(), bytes(), type.bytes(), bits));
    }

    final void copyInto(ArrayView target) {
        DeviceResources resources = owner().resources();
        if (!target.belongsTo(resources)) {
            throw target.foreignTo(resources, "The target of the copy");
        }
        ArrayView range = target.view(0, length);
        range.change("A copy", new ArrayAccess().on(owner(), false), stream -> {
            if (overlaps(range)) {

                Allocation between = resources.allocate(stream, bytes(), false);
                try {
                    owner().copy(stream, byteOffset(), between, 0, bytes());
                    between.copy(stream, 0, range.owner(), range.byteOffset(), bytes());
                } finally {
                    between.close();
                }
            } else if (length > 0) {
                owner().copy(stream, byteOffset(), range.owner(), range.byteOffset(), bytes());
            }
        });
    }

    @Override
    public final void close() {
        if (owns) {
            owner().close();
        }
    }

    /** Two views are equal when they show the same elements. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof ArrayView that
                && storage.equals(that.storage)
                && type == that.type
                && offset == that.offset
                && length == that.length;
    }

    @Override
    public final int hashCode() {
        return 31 * storage.hashCode() + Long.hashCode(offset);
    }

    @Override
    public final String toString() {
        return requireNonNull(type.deviceArray()).getSimpleName() + "[" + length + "]";
    }
}
