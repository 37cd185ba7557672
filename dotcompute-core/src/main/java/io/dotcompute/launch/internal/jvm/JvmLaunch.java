package io.dotcompute.launch.internal.jvm;

import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.device.internal.KernelThreadMarker;
import io.dotcompute.device.internal.ParallelTask;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.device.internal.WorkerPool;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.translate.internal.JvmWork;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Runs the units of a launch on the caller's thread, with the other cores' help if there is enough to do.
 *
 * <p>HotSpot drops the details of an exception that is thrown often. The item is then run again without its writes to
 * find them. If its control flow depends on an array that the kernel writes, the message has the item and the likely
 * lines, but no index.
 */
public final class JvmLaunch extends ParallelTask {
    /** Chunks grow to about this length, which bounds how late a time-out or a cancellation is noticed. */
    private static final long CHUNK_NANOS = 200_000;
    /** Less work than this is over before a worker has woken. */
    private static final long SHARED_FROM_NANOS = 40_000;

    private static final long LARGEST_FIRST_CHUNK = 1024;

    private final DeviceResources resources;
    private final JvmWork work;
    private final CancellationToken token;
    private final long startedAt;
    private final long timeoutNanos;
    private final long units;
    private final AtomicLong claimed = new AtomicLong();
    private final long firstChunk;
    private boolean shared;
    private double nanosPerUnit;

    private JvmLaunch(
            DeviceResources resources, JvmWork work, CancellationToken token, long startedAt, double nanosPerUnit) {
        super(resources.workers());
        this.resources = resources;
        this.work = work;
        this.token = token;
        this.startedAt = startedAt;
        this.timeoutNanos = resources.timeoutNanos();
        this.units = work.units();
        this.nanosPerUnit = nanosPerUnit;
        this.firstChunk = (long) Math.max(1, Math.min(LARGEST_FIRST_CHUNK, SHARED_FROM_NANOS / 2.0 / nanosPerUnit));
    }

    /** Takes what a unit cost last time, infinity if that is unknown, and returns what one cost now. */
    public static double run(DeviceResources resources, JvmWork work, CancellationToken token, double nanosPerUnit) {
        long startedAt = System.nanoTime();
        double cost = nanosPerUnit;
        do {
            JvmLaunch stage = new JvmLaunch(resources, work, token, startedAt, cost);
            work.pollWith(stage::poll);
            token.guardWrite(() -> KernelThreadMarker.runInside(stage::run));
            cost = stage.nanosPerUnit;
        } while (work.nextStage());
        return cost;
    }

    private void shareIfWorthwhile() {
        long left = units - claimed.get();
        if (left > 1 && left * nanosPerUnit > SHARED_FROM_NANOS) {
            shared = true;
            requestWorkers((long) Math.min(left - 1.0, left * nanosPerUnit / (SHARED_FROM_NANOS / 2.0)));
        }
    }

    @Override
    protected void work(boolean isCaller) {
        long chunk = firstChunk;
        long before = System.nanoTime();
        check(before);
        if (isCaller) {
            // Not earlier: only from here on does the caller wait for its workers, and a cancellation for it.
            shareIfWorthwhile();
        }
        while (!hasFailed()) {
            // Chunks shrink toward the end, so that all threads finish together.
            long count = shared
                    ? Math.min(chunk, Math.max(1, (units - claimed.get()) / (2L * WorkerPool.count() + 2)))
                    : chunk;
            count = Math.min(count, work.largestChunk());
            long from = claimed.getAndAdd(count);
            if (from >= units) {
                return;
            }
            long to = Math.min(units, from + count);
            work.run(from, to);
            long now = System.nanoTime();
            check(now);
            long took = now - before;
            before = now;
            chunk = took < CHUNK_NANOS / 4 ? 4 * count : took > CHUNK_NANOS ? Math.max(1, count / 2) : count;
            if (isCaller) {
                double sample = (took + 1.0) / (to - from);
                nanosPerUnit = shared && from > 0 ? Math.min(nanosPerUnit, sample) : sample;
                if (!shared) {
                    shareIfWorthwhile();
                }
            }
        }
    }

    private void poll() {
        if (hasFailed()) {
            throw new CancellationException("Another item of " + token.name() + " has failed");
        }
        resources.checkOpen(token.name());
        check(System.nanoTime());
    }

    private void check(long now) {
        token.check();
        if (now - startedAt > timeoutNanos) {
            throw Waits.overran(token.name(), timeoutNanos);
        }
        if (isCallerInterrupted()) {
            throw Waits.interruption(token.name());
        }
    }
}
