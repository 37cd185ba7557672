package io.dotcompute.memory.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.Context;
import io.dotcompute.device.internal.Internals;
import io.dotcompute.device.internal.Lease;
import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.device.internal.RawQueues;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.driver.internal.Jocl;
import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.memory.DeviceBuffer;
import io.dotcompute.memory.PooledBufferHandle;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/** A lease on a block of device or pinned memory. */
public final class Buffer extends Lease implements PooledBufferHandle, DeviceBuffer {
    private final BlockPool pool;
    private final Session session;
    private final long size;
    final LeaseLifetime lifetime;

    /** The bytes that it takes of the budget: its block's capacity, or 0 while it is spilled. */
    long charge;

    @Nullable
    Block block;

    @Nullable
    AllocationGroup group;

    /** Idle blocks that were evicted to make room for this one. They must be destroyed before it is created. */
    List<Block> displaced = List.of();

    volatile boolean spilled;

    /** Whether the previous borrower's bytes may still be there. */
    private boolean dirty = true;

    /** The command that replaces them. Set under the block's scrub lock. */
    private volatile @Nullable DeviceEvent scrubbing;

    private volatile boolean unwrapped;

    Buffer(BlockPool pool, Session session, LeaseLifetime lifetime, long size, long charge, @Nullable Block block) {
        this.pool = pool;
        this.session = session;
        this.lifetime = lifetime;
        this.size = size;
        this.charge = charge;
        this.block = block;
    }

    public static Buffer of(DeviceBuffer buffer) {
        return Internals.unwrap(buffer, Buffer.class, "DeviceBuffer");
    }

    public Session session() {
        return session;
    }

    /** Refuses a buffer of another context, or of this one before it was rebuilt. */
    public void checkUsableIn(Session user) {
        if (session.isLost()) {
            throw session.lossOf("the buffer: its contents are gone");
        }
        user.checkOwns(session, "The buffer");
    }

    public MemoryPool owner() {
        return pool.owner();
    }

    /** Valid while the buffer is retained. */
    public long handle() {
        return requireNonNull(block).handle;
    }

    /** Identifies the native buffer, and is never reused. Valid while the buffer is retained. */
    public long serial() {
        return requireNonNull(block).serial;
    }

    /** The bytes of pinned memory, or of the JVM device's, as they are: nothing has zeroed them. Valid until close. */
    public HostMemory host() {
        return requireNonNull(requireNonNull(block).host, "This buffer is not in host memory");
    }

    /** Skips the zeroing: the borrower guarantees that only bytes it has written will be read. */
    public void willBeOverwritten() {
        dirty = false;
    }

    /** Turns on leak warnings for a lease that the runtime acquired. */
    public void watchForLeak() {
        pool.watch(this);
    }

    /** Whether a command must go through {@link #scrub}. */
    public boolean mayBeDirty() {
        return dirty;
    }

    /**
     * Makes sure that the previous borrower's bytes are replaced: by {@code overwrite}, if it is given and no
     * replacement has begun, or else by zeros. The caller must retain the buffer. Returns the event that commands must
     * wait for, if any.
     */
    public @Nullable DeviceEvent scrub(@Nullable Supplier<DeviceEvent> overwrite) {
        if (!dirty) {
            return null;
        }
        DeviceEvent command = scrubbing;
        if (command != null && !command.isDone()) {
            return command;
        }
        if (command == null || command.failure() != null) {
            return scrubAfter(command, overwrite);
        }
        dirty = false;
        return null;
    }

    private @Nullable DeviceEvent scrubAfter(@Nullable DeviceEvent failed, @Nullable Supplier<DeviceEvent> overwrite) {
        ReentrantLock lock = requireNonNull(block).scrubLock;
        lock.lock();
        try {
            if (Objects.equals(scrubbing, failed)) {
                scrubbing = overwrite != null ? overwrite.get() : zero();
                return scrubbing;
            }
        } finally {
            lock.unlock();
        }
        return scrub(overwrite);
    }

    private DeviceEvent zero() {
        long capacity = requireNonNull(block).capacity;
        int patternBytes = (int) Math.min(Long.BYTES, Long.lowestOneBit(capacity));
        retain();
        DeviceEvent event = ServiceCommands.run(
                session,
                "Zeroing a buffer",
                this,
                queue -> session.driver().fill(queue, handle(), 0, capacity, patternBytes, 0, null, true));
        event.watch();
        return event;
    }

    @Override
    public void retain() {
        super.retain();
        if (spilled) {
            release();
            throw new IllegalStateException(
                    describe() + " cannot be used while its scope waits for memory, or after that wait failed");
        }
    }

    @Override
    public DeviceBuffer buffer() {
        checkOpen();
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public Context context() {
        return session.context();
    }

    @Override
    public boolean isLost() {
        return session.isLost();
    }

    @Override
    public cl_mem unwrap() {
        session.context().checkOpenCl();
        makeIrrevocable();
        retain();
        try {
            checkUsableIn(session);
            DeviceEvent zeroing = scrub(null);
            if (zeroing != null) {
                zeroing.await(ServiceCommands.TIMEOUT_NANOS);
            }
            unwrapped = true;
            return Jocl.wrap(new cl_mem(), handle());
        } finally {
            release();
        }
    }

    @Override
    public void close() {
        end();
    }

    @Override
    protected void beforeEnd() {
        if (unwrapped) {
            RawQueues.of(session.context()).values().forEach(queue -> queue.fence(this));
        }
    }

    @Override
    protected void dispose() {
        pool.giveBack(this);
    }

    @Override
    protected String describe() {
        return "A buffer of " + size + " bytes";
    }

    @Override
    public String toString() {
        return describe();
    }
}
