package io.dotcompute.launch.internal.device;

import io.dotcompute.device.Context;
import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.memory.internal.MemoryPool;
import io.dotcompute.translate.internal.LaunchPlan;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.jspecify.annotations.Nullable;

/**
 * The blocks in which kernels report a fault, or their next stage. A pool of zeroed ones spares a checked launch on
 * resident data its only upload. It takes at most 24 KiB, outside the budget.
 */
public final class StatusBuffers implements AutoCloseable {
    public static final int BYTES = LaunchPlan.STATUS_INTS * Integer.BYTES;
    private static final int MOST = 64;

    private final MemoryPoolManager pool;
    private final Deque<Buffer> clean = new ConcurrentLinkedDeque<>();
    private volatile boolean closed;

    public StatusBuffers(Context context) {
        this.pool = MemoryPoolManager.builder(context)
                .maxBytes(MOST * BYTES)
                .closeTimeout(Duration.ZERO)
                .build();
    }

    static void clear(HostMemory memory, long offset) {
        for (int i = 0; i < BYTES; i += Long.BYTES) {
            memory.putLong(offset + i, 0);
        }
    }

    public static int[] read(HostMemory memory, long offset) {
        int[] status = new int[LaunchPlan.STATUS_INTS];
        memory.slice(offset, BYTES).asIntBuffer().get(status);
        return status;
    }

    /** Null if all are in use. The pool zeroes a new one. */
    public @Nullable Buffer take() {
        for (Buffer buffer = clean.poll(); buffer != null; buffer = clean.poll()) {
            if (!buffer.isLost()) {
                return buffer;
            }
            buffer.close();
        }
        return MemoryPool.of(pool).device().tryAcquire(BYTES);
    }

    public void giveBack(Buffer buffer, boolean stillClean) {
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
