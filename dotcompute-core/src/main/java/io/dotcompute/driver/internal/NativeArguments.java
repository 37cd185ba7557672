package io.dotcompute.driver.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Native memory for the pointer arguments of one call. JNA copies each Java array to the native heap and back, which
 * costs more than the rest of the call. Blocks are pooled, not thread-local, since virtual threads come and go.
 */
final class NativeArguments implements AutoCloseable {
    private static final int LONGS = 16;
    private static final int STRIPES = 32;

    /** Keeps the stripes in different cache lines. */
    private static final int SPACING = 16;

    private static final AtomicReferenceArray<@Nullable NativeArguments> IDLE =
            new AtomicReferenceArray<>(STRIPES * SPACING);

    private final ByteBuffer memory =
            ByteBuffer.allocateDirect(LONGS * Long.BYTES).order(ByteOrder.nativeOrder());
    private final long address = HostMemory.addressOf(memory);
    private int stripe;
    private int used;

    private NativeArguments() {}

    static NativeArguments take() {
        int stripe = ((int) Thread.currentThread().getId() & (STRIPES - 1)) * SPACING;
        NativeArguments block = IDLE.getAndSet(stripe, null);
        if (block == null) {
            block = new NativeArguments();
        }
        block.stripe = stripe;
        block.used = Long.BYTES;
        return block;
    }

    /** The address of a copy of at most three values, or 0 for null. */
    long add(long @Nullable [] values) {
        if (values == null) {
            return 0;
        }
        long start = address + used;
        for (long value : values) {
            memory.putLong(used, value);
            used += Long.BYTES;
        }
        return start;
    }

    /** The address of the one word that the driver may also write. */
    long word(long value) {
        memory.putLong(0, value);
        return address;
    }

    long word() {
        return memory.getLong(0);
    }

    @Override
    public void close() {
        IDLE.lazySet(stripe, this);
    }
}
