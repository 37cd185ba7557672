package io.dotcompute.translate.internal.jdk;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Numbers in an array of bytes, for a {@code ByteBuffer} and for the handles of {@code byteArrayViewVarHandle}. */
public final class ByteViews {
    /** It differs between JDKs. */
    private static final boolean THROWS_ARRAY_INDEX = throwsArrayIndex();

    private ByteViews() {}

    /** Null if the handle is not a view of bytes. It runs on the host. */
    public static @Nullable ByteOrder orderOf(VarHandle handle) {
        if (!handle.getClass().getName().startsWith("java.lang.invoke.VarHandleByteArrayAs")
                || handle.coordinateTypes().get(0) != byte[].class) {
            return null;
        }
        byte[] one = {1, 0, 0, 0, 0, 0, 0, 0};
        Object little = MethodHandles.byteArrayViewVarHandle(handle.varType().arrayType(), ByteOrder.LITTLE_ENDIAN)
                .get(one, 0);
        return little.equals(handle.withInvokeBehavior().get(one, 0)) ? ByteOrder.LITTLE_ENDIAN : ByteOrder.BIG_ENDIAN;
    }

    private static boolean throwsArrayIndex() {
        try {
            MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN)
                    .set(new byte[0], 0, 0);
            return false;
        } catch (IndexOutOfBoundsException e) {
            return e instanceof ArrayIndexOutOfBoundsException;
        }
    }

    static long read(byte[] bytes, int index, int size, boolean bigEndian) {
        check(bytes, index, size);
        long bits = 0;
        for (int at = 0; at < size; at++) {
            bits |= (bytes[index + at] & 0xFFL) << shift(at, size, bigEndian);
        }
        return bits;
    }

    static void write(byte[] bytes, int index, int size, boolean bigEndian, long bits) {
        check(bytes, index, size);
        for (int at = 0; at < size; at++) {
            bytes[index + at] = (byte) (bits >> shift(at, size, bigEndian));
        }
    }

    private static int shift(int at, int size, boolean bigEndian) {
        return Byte.SIZE * (bigEndian ? size - 1 - at : at);
    }

    private static void check(byte[] bytes, int index, int size) {
        int places = bytes.length - size + 1;
        if (index < 0 || index >= places) {
            String text = "Index " + index + " out of bounds for length " + places;
            throw THROWS_ARRAY_INDEX ? new ArrayIndexOutOfBoundsException(text) : new IndexOutOfBoundsException(text);
        }
    }
}
