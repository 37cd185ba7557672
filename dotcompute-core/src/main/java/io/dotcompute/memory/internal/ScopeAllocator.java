package io.dotcompute.memory.internal;

import io.dotcompute.device.internal.LeaseLifetime;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.stream.LongStream;

/**
 * Acquires memory for scopes, which ask for more while they hold some. Two such scopes could wait for each other
 * forever. So only one at a time waits while it holds memory. Any other spills its buffers to the host, and waits until
 * all that it needs is free at once.
 */
final class ScopeAllocator {
    private final BlockPool pool;

    /** The right to wait while holding memory. */
    private final Semaphore holdAndWait = new Semaphore(1);

    ScopeAllocator(BlockPool pool) {
        this.pool = pool;
    }

    Buffer[] acquire(long[] sizes, AllocationGroup group, long timeoutNanos) {
        if (sizes.length == 0) {
            return new Buffer[0];
        }
        long alreadyHeld = group.bytes();
        pool.checkFits(sizes, alreadyHeld);
        MemoryRequest request = new MemoryRequest(sizes, LeaseLifetime.SCOPE, group);
        Buffer[] buffers = alreadyHeld == 0
                ? pool.acquire(request, false, timeoutNanos)
                : acquireMore(request, group, timeoutNanos);
        group.add(buffers);
        return buffers;
    }

    private Buffer[] acquireMore(MemoryRequest request, AllocationGroup group, long timeoutNanos) {
        Buffer[] ready = pool.tryAcquireUrgently(request);
        if (ready != null) {
            return ready;
        }
        // If only the rounding of its own buffers leaves the group no room, waiting cannot help: it must spill them.
        boolean couldFit = request.bytes() <= pool.maxBytes() - group.charges();
        long left = timeoutNanos;
        if (couldFit && holdAndWait.tryAcquire()) {
            long start = System.nanoTime();
            try {
                return pool.acquire(request, true, timeoutNanos);
            } catch (MustSpillException e) {
                left = Math.max(0, timeoutNanos - (System.nanoTime() - start));
            } finally {
                holdAndWait.release();
            }
        }
        try (HostSpill spill = new HostSpill(pool, group)) {
            return restore(spill, request.sizes(), left);
        }
    }

    void whileSpilled(AllocationGroup group, Runnable wait, long timeoutNanos) {
        try (HostSpill spill = new HostSpill(pool, group)) {
            wait.run();
            restore(spill, new long[0], timeoutNanos);
        }
    }

    /** Acquires memory for the spilled buffers and for new ones of these sizes in one request, and returns the new ones. */
    private Buffer[] restore(HostSpill spill, long[] sizes, long timeoutNanos) {
        long[] both = LongStream.concat(LongStream.of(sizes), spill.sizes()).toArray();
        if (both.length == 0) {
            return new Buffer[0];
        }
        Buffer[] buffers =
                pool.acquire(new MemoryRequest(both, LeaseLifetime.SCOPE, null), spill.isPartial(), timeoutNanos);
        try {
            spill.restore(List.of(buffers).subList(sizes.length, buffers.length));
        } catch (RuntimeException e) {
            pool.abandon(buffers);
            throw e;
        }
        return Arrays.copyOf(buffers, sizes.length);
    }
}
