package io.dotcompute.launch.internal.jvm;

import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.launch.internal.scope.ScopeBufferCache;
import io.dotcompute.transfer.internal.ArraySnapshot;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.translate.internal.CheckBudget;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.KernelCall;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The race check of one launch. It runs on the launch's thread before the launch itself, on copies of the arrays. */
public final class RaceCheck implements CheckBudget {
    /** The cap keeps the numbers of the access records within an int. */
    private static final long MAX_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 2, 16L << 30);

    /** Checks that need more take turns, since each may use the whole limit. */
    private static final long SMALL_BYTES = 1 << 20;

    private static final ReentrantLock LARGE_CHECK = new ReentrantLock();
    private static final long LOCK_POLL_MILLIS = 10;
    private static final long BYTES_PER_ACCESS = 16;

    private final CancellationToken token;
    private final long timeoutNanos;
    private final long startedAt = System.nanoTime();
    private long reserved;

    public RaceCheck(CancellationToken token, long timeoutNanos) {
        this.token = token;
        this.timeoutNanos = timeoutNanos;
    }

    /**
     * Throws the first conflict, or the first fault of an item.
     *
     * @param scopeBuffers where the Java arrays' present contents are, if not in the arrays
     */
    public void run(KernelCall call, Grid grid, CommandStream stream, @Nullable ScopeBufferCache scopeBuffers) {
        if (grid.items() > Integer.MAX_VALUE) {
            throw tooLarge("it has more than " + Integer.MAX_VALUE + " items. Check a smaller launch");
        }
        ArraySnapshot snapshot = new ArraySnapshot(
                call.arrays(),
                array -> scopeBuffers == null || array.movesWithEachLaunch() ? null : scopeBuffers.allocate(array));
        long elements = snapshot.writtenElements();
        long likelyShadow = elements * Integer.BYTES + Math.min(elements, grid.items()) * BYTES_PER_ACCESS;
        if (snapshot.bytes() > MAX_BYTES - likelyShadow) {
            throw overLimit();
        }
        // A stream must not keep its queue while it waits for another check.
        stream.drain();
        try {
            reserve(snapshot.bytes());
            call.checkRaces(grid, snapshot.take(stream), this);
        } finally {
            if (LARGE_CHECK.isHeldByCurrentThread()) {
                LARGE_CHECK.unlock();
            }
        }
    }

    @Override
    public void reserve(long bytes) {
        if (bytes > MAX_BYTES - reserved) {
            throw overLimit();
        }
        reserved += bytes;
        try {
            while (reserved > SMALL_BYTES
                    && !LARGE_CHECK.isHeldByCurrentThread()
                    && !LARGE_CHECK.tryLock(LOCK_POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                checkTime();
            }
        } catch (InterruptedException e) {
            throw Waits.interrupted(token.name());
        }
    }

    @Override
    public void checkTime() {
        token.check();
        if (Thread.currentThread().isInterrupted()) {
            throw Waits.interrupted(token.name());
        }
        if (System.nanoTime() - startedAt > timeoutNanos) {
            throw new ComputeTimeoutException("The race check of " + token.name()
                    + " did not end within the kernel time-out of " + Waits.describe(timeoutNanos));
        }
    }

    private RequestTooLargeException overLimit() {
        return tooLarge("that needs more than its limit of " + (MAX_BYTES >> 20)
                + " MB, which is half of the heap and at most 16 GB. Check a smaller launch, or raise -Xmx");
    }

    private RequestTooLargeException tooLarge(String reason) {
        return new RequestTooLargeException("The race checker cannot check " + token.name() + ": " + reason);
    }
}
