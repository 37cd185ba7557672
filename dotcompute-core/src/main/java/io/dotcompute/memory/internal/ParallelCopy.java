package io.dotcompute.memory.internal;

import io.dotcompute.device.internal.ParallelTask;
import io.dotcompute.device.internal.WorkerPool;
import io.dotcompute.driver.internal.HostMemory;
import java.util.concurrent.atomic.AtomicLong;

/** Copies between the host's data and native memory. One thread reaches only a fraction of the bus's speed. */
public final class ParallelCopy extends ParallelTask {
    private static final int SMALLEST_PIECE = 64 << 10;
    private static final int LARGEST_PIECE = 256 << 10;
    private static final int SHARED_FROM_BYTES = 4 * SMALLEST_PIECE;
    /** More threads than this only contend for memory. */
    private static final int MOST_WORKERS = 15;

    private final HostData data;
    private final HostMemory memory;
    private final long offset;
    private final boolean intoMemory;
    private final AtomicLong claimed = new AtomicLong();

    private ParallelCopy(WorkerPool workers, HostData data, HostMemory memory, long offset, boolean intoMemory) {
        super(workers);
        this.data = data;
        this.memory = memory;
        this.offset = offset;
        this.intoMemory = intoMemory;
    }

    public static void copy(WorkerPool workers, HostData data, HostMemory memory, long offset, boolean intoMemory) {
        if (data.bytes() < SHARED_FROM_BYTES) {
            data.copy(0, memory.slice(offset, (int) data.bytes()), intoMemory);
            return;
        }
        ParallelCopy task = new ParallelCopy(workers, data, memory, offset, intoMemory);
        task.requestWorkers(Math.min(MOST_WORKERS, data.bytes() / SMALLEST_PIECE - 1));
        task.run();
    }

    @Override
    protected void work(boolean isCaller) {
        if (!isCaller && !data.isAccessible()) {
            return;
        }
        long bytes = data.bytes();
        // A few pieces for each thread, so that all end together.
        long piece = Math.max(SMALLEST_PIECE, Math.min(LARGEST_PIECE, Long.highestOneBit(bytes / 64)));
        for (long at = claimed.getAndAdd(piece); at < bytes; at = claimed.getAndAdd(piece)) {
            data.copy(at, memory.slice(offset + at, (int) Math.min(piece, bytes - at)), intoMemory);
        }
    }
}
