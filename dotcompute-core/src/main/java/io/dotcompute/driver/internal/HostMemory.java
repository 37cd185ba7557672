package io.dotcompute.driver.internal;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;

/**
 * A view of native memory of any size, in native byte order. Offsets are in bytes, and a value must be aligned to its
 * size. The view does not own the memory: whoever uses it must hold the buffer that it came from.
 */
public final class HostMemory {
    private static final int CHUNK_SHIFT = 30;
    private static final int CHUNK_BYTES = 1 << CHUNK_SHIFT;
    private static final VarHandle INTS = MethodHandles.byteBufferViewVarHandle(int[].class, ByteOrder.nativeOrder());
    private static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private final long address;
    private final long size;
    private final ByteBuffer first;
    private final ByteBuffer[] chunks;

    public HostMemory(long address, long size) {
        this.address = address;
        this.size = size;
        this.chunks = new ByteBuffer[(int) (Math.max(size - 1, 0) >> CHUNK_SHIFT) + 1];
        for (int i = 0; i < chunks.length; i++) {
            long start = (long) i << CHUNK_SHIFT;
            chunks[i] = view(start, (int) Math.min(CHUNK_BYTES, size - start));
        }
        this.first = chunks[0];
    }

    /** The address of a direct buffer's position. */
    public static long addressOf(ByteBuffer direct) {
        return Pointer.nativeValue(Native.getDirectBufferPointer(direct)) + direct.position();
    }

    public long address() {
        return address;
    }

    /** A new buffer over a range. */
    public ByteBuffer slice(long offset, int bytes) {
        Objects.checkFromIndexSize(offset, bytes, size);
        return offset + bytes <= CHUNK_BYTES
                ? first.slice((int) offset, bytes).order(ByteOrder.nativeOrder())
                : view(offset, bytes);
    }

    private ByteBuffer view(long offset, int bytes) {
        return new Pointer(address).getByteBuffer(offset, bytes).order(ByteOrder.nativeOrder());
    }

    /** Repeats the low 1, 2, 4 or 8 bytes of a pattern over a range. */
    public void fill(long offset, long bytes, int patternBytes, long pattern) {
        Objects.checkFromIndexSize(offset, bytes, size);
        if (pattern == 0 || patternBytes == 1) {
            new Pointer(address).setMemory(offset, bytes, (byte) pattern);
            return;
        }
        for (int i = 0; i < Math.min(patternBytes, bytes); i++) {
            putByte(offset + i, (byte) (pattern >> (Byte.SIZE * i)));
        }
        for (long done = patternBytes; done < bytes; done *= 2) {
            copyTo(offset, this, offset + done, Math.min(done, bytes - done));
        }
    }

    /** Copies a range to one that does not overlap it. */
    public void copyTo(long offset, HostMemory target, long targetOffset, long bytes) {
        for (long done = 0; done < bytes; done += CHUNK_BYTES) {
            int step = (int) Math.min(CHUNK_BYTES, bytes - done);
            target.slice(targetOffset + done, step).put(slice(offset + done, step));
        }
    }

    private ByteBuffer chunk(long offset) {
        return offset >>> CHUNK_SHIFT == 0 ? first : chunks[Math.toIntExact(offset >> CHUNK_SHIFT)];
    }

    private static int within(long offset) {
        return (int) offset & (CHUNK_BYTES - 1);
    }

    public byte getByte(long offset) {
        return chunk(offset).get(within(offset));
    }

    public void putByte(long offset, byte value) {
        chunk(offset).put(within(offset), value);
    }

    public short getShort(long offset) {
        return chunk(offset).getShort(within(offset));
    }

    public void putShort(long offset, short value) {
        chunk(offset).putShort(within(offset), value);
    }

    public int getInt(long offset) {
        return chunk(offset).getInt(within(offset));
    }

    public void putInt(long offset, int value) {
        chunk(offset).putInt(within(offset), value);
    }

    public long getLong(long offset) {
        return chunk(offset).getLong(within(offset));
    }

    public void putLong(long offset, long value) {
        chunk(offset).putLong(within(offset), value);
    }

    public int compareAndExchangeInt(long offset, int expected, int replacement) {
        return (int) INTS.compareAndExchange(chunk(offset), within(offset), expected, replacement);
    }

    public long compareAndExchangeLong(long offset, long expected, long replacement) {
        return (long) LONGS.compareAndExchange(chunk(offset), within(offset), expected, replacement);
    }
}
