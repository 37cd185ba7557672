package io.dotcompute.memory.internal;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.HostMemory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One native buffer. */
final class Block {
    private static final AtomicLong SERIALS = new AtomicLong();

    final Session session;
    final long handle;
    final long capacity;

    /** Identifies the block. Unlike the handle, it is never reused. */
    final long serial = SERIALS.incrementAndGet();

    /** Kept here and shared by successive leases, so that no lease allocates a lock. */
    final ReentrantLock scrubLock = new ReentrantLock();

    @Nullable
    HostMemory host;

    long idleSince;

    private Block(Session session, long handle, long capacity) {
        this.session = session;
        this.handle = handle;
        this.capacity = capacity;
    }

    static Block create(Session session, long capacity, boolean pinned, long timeoutNanos) {
        Driver driver = session.driver();
        Block block = new Block(
                session, session.create(() -> driver.createBuffer(session.handle(), capacity, pinned)), capacity);
        try {
            if (pinned || session.context().device().type() == DeviceType.JVM) {
                block.host = new HostMemory(driver.map(session.serviceQueue(), block.handle, capacity), capacity);
                ServiceCommands.run(session, "Mapping memory", null, queue -> driver.marker(queue, null))
                        .await(timeoutNanos);
            }
            return block;
        } catch (RuntimeException e) {
            RuntimeException explained = session.explain(e);
            block.destroy();
            throw explained;
        }
    }

    void destroy() {
        HostMemory mapped = host;
        if (mapped != null) {
            Session.quietly(() -> session.driver().unmap(session.serviceQueue(), handle, mapped.address()));
        }
        session.destroy(() -> session.driver().releaseBuffer(handle));
    }
}
