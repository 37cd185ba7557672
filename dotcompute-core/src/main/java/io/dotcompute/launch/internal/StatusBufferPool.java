package io.dotcompute.launch.internal;

import io.dotcompute.device.Context;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.memory.internal.MemoryPool;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * Status buffers that are known to hold zeros, which spares a checked launch on resident data its only upload. They take
 * at most 16 KiB, outside the budget.
 */
final class StatusBufferPool implements AutoCloseable {
    private static final int MOST = 64;

    private final MemoryPoolManager pool;
    private final Deque<Buffer> clean = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    StatusBufferPool(Context context) {
        this.pool = MemoryPoolManager.builder(context)
                .maxBytes(MOST * StatusBuffer.BYTES)
                .closeTimeout(Duration.ZERO)
                .build();
    }

    /** Null if all are in use. The pool zeroes a new one. */
    @Nullable
    Buffer take() {
        for (Buffer buffer = clean.poll(); buffer != null; buffer = clean.poll()) {
            if (!buffer.isLost()) {
                return buffer;
            }
            buffer.close();
        }
        return MemoryPool.of(pool).device().tryAcquire(StatusBuffer.BYTES);
    }

    void giveBack(Buffer buffer, boolean stillClean) {
        if (stillClean) {
            clean.push(buffer);
        }
        if (!stillClean || closed) {
            buffer.close();
        }
    }

    @Override
    public void close() {
        closed = true;
        clean.forEach(Buffer::close);
        pool.close();
    }
}
