package io.dotcompute.memory.internal;

import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.device.internal.Pool;
import io.dotcompute.device.internal.PoolSettings;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.RequestTooLargeException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One budget of memory, on the device or pinned. A request for several buffers gets all or none, so it never holds and waits. */
public final class BlockPool extends Pool<MemoryRequest, Buffer[], Buffer> {
    /** Drivers round tiny buffers up, so bytes alone are no bound. */
    private static final int MAX_IDLE_BLOCKS = 4096;

    private final MemoryPool owner;
    private final boolean pinned;
    private final long maxIdleBytes;
    private final long largestBlock;
    private final FreeList idle = new FreeList();
    private final MemoryBudget budget;
    private final MemoryWaitPolicy waitPolicy;
    private final ScopeAllocator scopes = new ScopeAllocator(this);

    private long hits;
    private long misses;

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
        this.budget = new MemoryBudget(maxBytes);
        this.waitPolicy = new MemoryWaitPolicy(budget, timeoutNanos());
        this.maxIdleBytes = maxIdleBytes;
        this.largestBlock = context.device().limits().maxAllocationBytes();
        start();
    }

    MemoryPool owner() {
        return owner;
    }

    public long maxBytes() {
        return budget.maxBytes;
    }

    /** The budget, less the leases that may outlast a wait. It is read without the lock, so it is only an estimate. */
    public long roomForCommands() {
        return budget.roomForCommands();
    }

    /** Leases a buffer of each size. */
    public Buffer[] acquire(long[] sizes, LeaseLifetime lifetime, long timeoutNanos) {
        checkFits(sizes, 0);
        Buffer[] ready = sizes.length == 0 ? new Buffer[0] : tryAcquire(sizes, lifetime);
        return ready != null ? ready : take(new MemoryRequest(sizes, lifetime, null), false, timeoutNanos);
    }

    /** As {@link #tryTake}, but in the usual case it allocates no {@link MemoryRequest}. */
    private Buffer @Nullable [] tryAcquire(long[] sizes, LeaseLifetime lifetime) {
        Buffer[] buffers;
        lock.lock();
        try {
            checkOpen();
            buffers = waiting() == 0 ? reserve(sizes, lifetime, context.session()) : null;
        } finally {
            lock.unlock();
        }
        if (buffers != null) {
            initialize(buffers);
        }
        return buffers;
    }

    /** Leases a buffer of each size for a scope, whose earlier buffers may move to other native buffers meanwhile. */
    public Buffer[] acquire(long[] sizes, AllocationGroup group, long timeoutNanos) {
        return scopes.acquire(sizes, group, timeoutNanos);
    }

    /** Runs a wait for something else with the group's buffers spilled. If either wait fails, they stay unusable. */
    public void whileSpilled(AllocationGroup group, Runnable wait, long timeoutNanos) {
        scopes.whileSpilled(group, wait, timeoutNanos);
    }

    Buffer[] acquire(MemoryRequest request, boolean urgent, long timeoutNanos) {
        return take(request, urgent, timeoutNanos);
    }

    /** Goes ahead of any waiters, and returns null if there is no room. */
    Buffer @Nullable [] tryAcquireUrgently(MemoryRequest request) {
        return tryTake(request, true);
    }

    /** Returns null rather than wait. */
    public @Nullable Buffer tryAcquire(long bytes) {
        long[] sizes = {bytes};
        checkFits(sizes, 0);
        Buffer[] buffers = tryAcquire(sizes, LeaseLifetime.COMMAND);
        return buffers == null ? null : buffers[0];
    }

    /**
     * Leases all of these buffers, or gives null rather than wait.
     *
     * @param group the scope that gets the buffers, if any
     * @param mayCreate false to take idle blocks only
     */
    public Buffer @Nullable [] tryAcquire(
            long[] sizes, LeaseLifetime lifetime, @Nullable AllocationGroup group, boolean mayCreate) {
        Buffer[] buffers = null;
        lock.lock();
        try {
            checkOpen();
            Session session = context.session();
            if (waiting() == 0
                    && LongStream.of(sizes).allMatch(size -> size <= largestBlock)
                    && (mayCreate || hasIdleBlocks(sizes, session))) {
                buffers = reserve(sizes, group == null ? lifetime : LeaseLifetime.SCOPE, session);
            }
        } finally {
            lock.unlock();
        }
        if (buffers != null) {
            initialize(buffers);
            if (group != null) {
                group.add(buffers);
            }
        }
        return buffers;
    }

    /** Under the lock: whether each size has an idle block of its own, and the budget has room for all of them. */
    private boolean hasIdleBlocks(long[] sizes, Session session) {
        long room = budget.room();
        for (int i = 0; i < sizes.length; i++) {
            if (sizes[i] < 0 || sizes[i] > largestBlock) {
                return false;
            }
            long capacity = capacity(sizes[i]);
            int needed = 1;
            for (int earlier = 0; earlier < i; earlier++) {
                needed += capacity(sizes[earlier]) == capacity ? 1 : 0;
            }
            room -= capacity;
            if (room < 0 || !idle.has(needed, capacity, session)) {
                return false;
            }
        }
        return true;
    }

    Buffer acquireForApplication(long bytes) {
        Throwable borrower = leaks.captureBorrower();
        Buffer buffer = bytes > 0 && bytes <= budget.maxBytes && bytes <= largestBlock ? reuse(bytes, borrower) : null;
        if (buffer == null) {
            buffer = acquire(new long[] {bytes}, LeaseLifetime.APPLICATION, timeoutNanos())[0];
            handOut(buffer, borrower);
        }
        return buffer;
    }

    /** The fast path: an idle block needs no driver call, and evicts no other block. */
    private @Nullable Buffer reuse(long bytes, @Nullable Throwable borrower) {
        long capacity = capacity(bytes);
        lock.lock();
        try {
            checkOpen();
            Session session = context.session();
            Block block = waiting() == 0 && capacity <= budget.room() ? idle.take(capacity, session) : null;
            if (block == null) {
                return null;
            }
            Buffer buffer = lease(session, LeaseLifetime.APPLICATION, bytes, capacity, block);
            handOutAtOnce(buffer, borrower);
            return buffer;
        } finally {
            lock.unlock();
        }
    }

    void watch(Buffer buffer) {
        leaks.watch(buffer, leaks.captureBorrower());
    }

    /** Refuses a request that could never fit beside what its scope already holds. */
    void checkFits(long[] sizes, long alreadyHeld) {
        checkOpen();
        long total = 0;
        for (long size : sizes) {
            if (size < 0) {
                throw new IllegalArgumentException("The size of a buffer must not be negative, but is " + size);
            }
            if (size > largestBlock && size <= budget.maxBytes) {
                throw new RequestTooLargeException("A buffer of " + size + " bytes can never fit: the largest that "
                        + context.device().name() + " can make is " + largestBlock + " bytes");
            }
            total += Math.max(1, size);
            if (size > budget.maxBytes || total > budget.maxBytes - alreadyHeld) {
                throw new RequestTooLargeException(
                        "A request for " + LongStream.of(sizes).sum() + " bytes"
                                + (alreadyHeld == 0 ? "" : ", on top of the " + alreadyHeld + " that its scope holds,")
                                + " can never fit in the " + (pinned ? "pinned" : "device") + " memory budget of "
                                + budget.maxBytes + " bytes");
            }
        }
    }

    @Override
    protected MemoryWaitPolicy waitPolicy() {
        return waitPolicy;
    }

    @Override
    protected Buffer @Nullable [] reserve(MemoryRequest request, Session session) {
        return reserve(request.sizes(), request.lifetime(), session);
    }

    private Buffer @Nullable [] reserve(long[] sizes, LeaseLifetime lifetime, Session session) {
        long exact = 0;
        long rounded = 0;
        for (long size : sizes) {
            exact += Math.max(1, size);
            rounded += capacity(size);
        }
        long room = budget.room();
        if (exact > room) {
            return null;
        }
        Buffer[] buffers = new Buffer[sizes.length];
        for (int i = 0; i < sizes.length; i++) {
            // Rounding must not be what makes a request wait.
            long capacity = rounded > room ? Math.max(1, sizes[i]) : sizes.length == 1 ? rounded : capacity(sizes[i]);
            buffers[i] = lease(session, lifetime, sizes[i], capacity, idle.take(capacity, session));
        }
        if (idle.counters.bytes() > budget.room()) {
            buffers[0].displaced = idle.shrinkTo(budget.room(), MAX_IDLE_BLOCKS);
        }
        return buffers;
    }

    private Buffer lease(Session session, LeaseLifetime lifetime, long size, long capacity, @Nullable Block block) {
        hits += block == null ? 0 : 1;
        misses += block == null ? 1 : 0;
        Buffer buffer = new Buffer(this, session, lifetime, size, capacity, block);
        budget.charge(lifetime, capacity);
        lend(buffer);
        return buffer;
    }

    private long capacity(long size) {
        return Math.min(SizeClasses.roundUp(Math.max(1, size)), largestBlock);
    }

    @Override
    protected void initialize(Buffer[] buffers) {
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

    @Override
    protected void clearDisplaced(Buffer buffer) {
        if (!buffer.displaced.isEmpty()) {
            buffer.displaced.forEach(Block::destroy);
            buffer.displaced = List.of();
        }
    }

    private Block create(Buffer buffer) {
        for (boolean trimmed = false; ; trimmed = true) {
            try {
                return Block.create(buffer.session(), buffer.charge, pinned, ServiceCommands.TIMEOUT_NANOS);
            } catch (DriverException e) {
                if (!e.isOutOfMemory()) {
                    throw e;
                }
                if (trimmed) {
                    throw new ComputeOverloadException(
                            "The driver has no room for " + buffer.charge + " more bytes, though the budget of "
                                    + budget.maxBytes
                                    + " has. Another process may be using the device: lower the budget",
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
        if (buffer.group != null) {
            buffer.group.remove(buffer);
        }
        takeBack(buffer);
    }

    @Override
    protected boolean recycle(Buffer buffer) {
        return recycle(buffer, true);
    }

    /** Removes a spilled buffer from the budget, though its lease continues. */
    void discharge(Buffer buffer, boolean withBlock) {
        lock.lock();
        try {
            recycle(buffer, withBlock);
            serve();
        } finally {
            lock.unlock();
        }
        clearDisplaced(buffer);
    }

    /** Leaves in {@code displaced} the blocks that must be destroyed, and returns whether there are any. */
    private boolean recycle(Buffer buffer, boolean withBlock) {
        long charge = buffer.charge;
        if (charge > 0) {
            budget.refund(buffer.lifetime, charge);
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
            idle.put(block, idleStamp());
            buffer.displaced = idle.shrinkTo(maxIdleBytes, MAX_IDLE_BLOCKS);
        }
        return !buffer.displaced.isEmpty();
    }

    long trim() {
        return release(block -> true);
    }

    @Override
    protected void evictIdle() {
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
    protected String counts(@Nullable MemoryRequest request) {
        return (request == null
                        ? ""
                        : "requested=" + LongStream.of(request.sizes()).sum() + ", ") + "live=" + budget.live.bytes()
                + ", idle=" + idle.counters.bytes() + ", max=" + budget.maxBytes + " bytes, buffers="
                + budget.live.count();
    }

    PoolSnapshot snapshot() {
        lock.lock();
        try {
            return PoolSnapshot.of(budget, idle.counters, hits, misses, waiting(), timeouts(), waitNanos());
        } finally {
            lock.unlock();
        }
    }
}
