package io.dotcompute.memory.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.Pool;
import io.dotcompute.device.internal.PoolSettings;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.memory.MemoryStatistics;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One budget of memory, on the device or pinned. A request for several buffers gets all or none, so it never holds and waits. */
public final class BlockPool extends Pool<long[], Buffer[]> {
    /** Drivers round tiny buffers up, so bytes alone are no bound. */
    private static final int MAX_IDLE_BLOCKS = 4096;

    private final MemoryPool owner;
    private final boolean pinned;
    private final long maxBytes;
    private final long maxIdleBytes;
    private final long largestBlock;
    private final Shelf idle = new Shelf();
    private final Tally live = new Tally();

    /** The right to wait while holding memory, which only one claim has at a time. */
    private final Semaphore holdAndWait = new Semaphore(1);

    private long peakBytes;
    private long hits;
    private long misses;

    /** The counts at one moment. */
    record Figures(
            long liveBytes,
            long idleBytes,
            long peakBytes,
            int liveBuffers,
            int idleBuffers,
            long hits,
            long misses,
            int waiting,
            long timeouts,
            long waitNanos,
            List<MemoryStatistics.Tier> tiers) {}

    private record TierFigures(String name, long liveBytes, long idleBytes, int liveBuffers, int idleBuffers)
            implements MemoryStatistics.Tier {}

    BlockPool(
            MemoryPool owner,
            DeviceContext context,
            PoolSettings settings,
            boolean pinned,
            long maxBytes,
            long maxIdleBytes) {
        super(context, pinned ? "pinned memory" : "device memory", settings);
        this.owner = owner;
        this.pinned = pinned;
        this.maxBytes = maxBytes;
        this.maxIdleBytes = maxIdleBytes;
        this.largestBlock = context.device().limits().maxAllocationBytes();
        start();
    }

    MemoryPool owner() {
        return owner;
    }

    public long maxBytes() {
        return maxBytes;
    }

    /** Leases a buffer of each size. With a claim, its earlier buffers may move to other native buffers meanwhile. */
    public Buffer[] acquire(long[] sizes, @Nullable Claim claim, long timeoutNanos) {
        if (sizes.length == 0) {
            return new Buffer[0];
        }
        long held = claim == null ? 0 : claim.bytes();
        checkFits(sizes, held);
        Buffer[] buffers =
                held == 0 ? take(sizes, false, timeoutNanos) : takeMore(sizes, requireNonNull(claim), timeoutNanos);
        if (claim != null) {
            claim.add(buffers);
        }
        return buffers;
    }

    /** Gives null rather than wait. */
    public @Nullable Buffer tryAcquire(long bytes) {
        long[] sizes = {bytes};
        checkFits(sizes, 0);
        Buffer[] buffers = tryTake(sizes, false);
        return buffers == null ? null : buffers[0];
    }

    Buffer acquireForApplication(long bytes) {
        Buffer buffer = acquire(new long[] {bytes}, null, timeoutNanos())[0];
        handOut(buffer, borrower());
        return buffer;
    }

    void watch(Buffer buffer) {
        watchForLeak(buffer, borrower());
    }

    private void checkFits(long[] sizes, long held) {
        checkOpen();
        long total = 0;
        for (long size : sizes) {
            if (size < 0) {
                throw new IllegalArgumentException("The size of a buffer must not be negative, but is " + size);
            }
            if (size > largestBlock && size <= maxBytes) {
                throw new RequestTooLargeException("A buffer of " + size + " bytes can never fit: the largest that "
                        + context.device().name() + " can make is " + largestBlock + " bytes");
            }
            total += Math.max(1, size);
            if (size > maxBytes || total > maxBytes - held) {
                throw new RequestTooLargeException(
                        "A request for " + LongStream.of(sizes).sum() + " bytes"
                                + (held == 0 ? "" : ", on top of the " + held + " that its scope holds,")
                                + " can never fit in the " + (pinned ? "pinned" : "device") + " memory budget of "
                                + maxBytes + " bytes");
            }
        }
    }

    private Buffer[] takeMore(long[] sizes, Claim claim, long timeoutNanos) {
        Buffer[] ready = tryTake(sizes, true);
        if (ready != null) {
            return ready;
        }
        // A claim whose own rounding is in its way has to give that up too.
        boolean couldFit = LongStream.of(sizes).map(size -> Math.max(1, size)).sum() <= maxBytes - claim.charges();
        if (couldFit && holdAndWait.tryAcquire()) {
            try {
                return take(sizes, true, timeoutNanos);
            } finally {
                holdAndWait.release();
            }
        }
        try (Parking parking = new Parking(this, claim)) {
            return unpark(parking, sizes, timeoutNanos);
        }
    }

    /** Runs a wait for something else with the claim's buffers parked. If either wait fails, they stay unusable. */
    public void whileParked(Claim claim, Runnable wait, long timeoutNanos) {
        try (Parking parking = new Parking(this, claim)) {
            wait.run();
            unpark(parking, new long[0], timeoutNanos);
        }
    }

    /** Takes back what is parked, together with new buffers of these sizes. */
    private Buffer[] unpark(Parking parking, long[] sizes, long timeoutNanos) {
        long[] both = LongStream.concat(LongStream.of(sizes), parking.sizes()).toArray();
        if (both.length == 0) {
            return new Buffer[0];
        }
        Buffer[] buffers = take(both, parking.isPartial(), timeoutNanos);
        try {
            parking.restore(List.of(buffers).subList(sizes.length, buffers.length));
        } catch (RuntimeException e) {
            abandon(buffers);
            throw e;
        }
        return Arrays.copyOf(buffers, sizes.length);
    }

    @Override
    protected Buffer @Nullable [] reserve(long[] sizes, Session session) {
        long exact = 0;
        long rounded = 0;
        for (long size : sizes) {
            exact += Math.max(1, size);
            rounded += capacity(size);
        }
        long room = maxBytes - live.bytes();
        if (exact > room) {
            return null;
        }
        Buffer[] buffers = new Buffer[sizes.length];
        for (int i = 0; i < sizes.length; i++) {
            // Rounding must not be what makes a request wait.
            long capacity = rounded <= room ? capacity(sizes[i]) : Math.max(1, sizes[i]);
            Block block = idle.take(capacity, session);
            hits += block == null ? 0 : 1;
            misses += block == null ? 1 : 0;
            buffers[i] = new Buffer(this, session, sizes[i], capacity, block);
            live.add(capacity, 1);
            lend(buffers[i]);
        }
        peakBytes = Math.max(peakBytes, live.bytes());
        if (idle.tally.bytes() > maxBytes - live.bytes()) {
            buffers[0].displaced = idle.shrinkTo(maxBytes - live.bytes(), MAX_IDLE_BLOCKS);
        }
        return buffers;
    }

    private long capacity(long size) {
        return Math.min(SizeClasses.roundUp(Math.max(1, size)), largestBlock);
    }

    @Override
    protected void furnish(Buffer[] buffers) {
        try {
            for (Buffer buffer : buffers) {
                clearDisplaced(buffer);
                if (buffer.block == null) {
                    buffer.block = create(buffer);
                }
            }
        } catch (RuntimeException | Error e) {
            abandon(buffers);
            throw e;
        }
    }

    private static void clearDisplaced(Buffer buffer) {
        if (!buffer.displaced.isEmpty()) {
            buffer.displaced.forEach(Block::destroy);
            buffer.displaced = List.of();
        }
    }

    private Block create(Buffer buffer) {
        for (boolean trimmed = false; ; trimmed = true) {
            try {
                return Block.create(buffer.session(), buffer.charge, pinned, ServiceCommands.PATIENCE_NANOS);
            } catch (DriverException e) {
                if (!e.isOutOfMemory()) {
                    throw e;
                }
                if (trimmed) {
                    throw new ComputeOverloadException(
                            "The driver has no room for " + buffer.charge + " more bytes, though the budget of "
                                    + maxBytes + " has. Another process may be using the device: lower the budget",
                            e);
                }
                owner.trimQuietly();
            }
        }
    }

    @Override
    protected void abandon(Buffer[] buffers) {
        for (Buffer buffer : buffers) {
            clearDisplaced(buffer);
            buffer.end();
        }
    }

    void giveBack(Buffer buffer) {
        if (buffer.claim != null) {
            buffer.claim.remove(buffer);
        }
        takeBack(buffer, () -> shelve(buffer, true), () -> clearDisplaced(buffer));
    }

    /** Takes a buffer off the budget while its lease goes on. */
    void discharge(Buffer buffer, boolean withBlock) {
        lock.lock();
        try {
            shelve(buffer, withBlock);
            serve();
        } finally {
            lock.unlock();
        }
        clearDisplaced(buffer);
    }

    /** Leaves in {@code displaced} the blocks that must be destroyed, and says whether there are any. */
    private boolean shelve(Buffer buffer, boolean withBlock) {
        long charge = buffer.charge;
        if (charge > 0) {
            live.add(charge, -1);
            buffer.charge = 0;
        }
        Block block = buffer.block;
        if (block == null || !withBlock) {
            return false;
        }
        buffer.block = null;
        if (isClosed()
                || block.session.isLost()
                || charge != block.capacity
                || charge > maxIdleBytes
                || SizeClasses.roundUp(charge) != charge) {
            buffer.displaced = List.of(block);
        } else {
            idle.put(block);
            buffer.displaced = idle.shrinkTo(maxIdleBytes, MAX_IDLE_BLOCKS);
        }
        return !buffer.displaced.isEmpty();
    }

    long trim() {
        return release(block -> true);
    }

    @Override
    protected void tidy() {
        long now = System.nanoTime();
        release(block -> isClosed() || block.session.isLost() || hasExpired(block.idleSince, now));
    }

    private long release(Predicate<Block> stale) {
        List<Block> blocks;
        lock.lock();
        try {
            blocks = idle.removeStale(stale);
        } finally {
            lock.unlock();
        }
        blocks.forEach(Block::destroy);
        return blocks.stream().mapToLong(block -> block.capacity).sum();
    }

    @Override
    protected String counts(long @Nullable [] sizes) {
        return (sizes == null ? "" : "requested=" + LongStream.of(sizes).sum() + ", ") + "live=" + live.bytes()
                + ", idle=" + idle.tally.bytes() + ", max=" + maxBytes + " bytes, buffers=" + live.count();
    }

    Figures figures() {
        lock.lock();
        try {
            Tally shelved = idle.tally;
            List<MemoryStatistics.Tier> tiers = IntStream.range(0, Tally.TIERS.size())
                    .<MemoryStatistics.Tier>mapToObj(i -> new TierFigures(
                            Tally.TIERS.get(i),
                            live.tierBytes[i],
                            shelved.tierBytes[i],
                            live.tierCounts[i],
                            shelved.tierCounts[i]))
                    .toList();
            return new Figures(
                    live.bytes(),
                    shelved.bytes(),
                    peakBytes,
                    live.count(),
                    shelved.count(),
                    hits,
                    misses,
                    waiting(),
                    timeouts,
                    waitNanos,
                    tiers);
        } finally {
            lock.unlock();
        }
    }
}
