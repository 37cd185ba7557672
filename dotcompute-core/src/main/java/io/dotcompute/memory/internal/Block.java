package io.dotcompute.memory.internal;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.HostMemory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import org.jocl.CL;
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
        // An atomic update of a byte swaps the word around it, so the driver's buffer ends on a whole word.
        long wholeWords = (capacity + Integer.BYTES - 1) & -Integer.BYTES;
        Block block = new Block(
                session, session.create(() -> driver.createBuffer(session.handle(), wholeWords, pinned)), capacity);
        try {
            if (session.context().device().type() == DeviceType.JVM) {
                block.host = new HostMemory(driver.map(session.serviceQueue(), block.handle, capacity), capacity);
            } else if (pinned) {
                block.map(timeoutNanos);
            }
            return block;
        } catch (RuntimeException e) {
            RuntimeException explained = session.explain(e);
            block.destroy();
            throw explained;
        }
    }

    /**
     * On a busy device each command of a queue waits its turn behind running kernels. A burst's mappings would add up those
     * waits on a shared queue, so each has a queue of its own.
     */
    private void map(long timeoutNanos) {
        Driver driver = session.driver();
        long[] inOrder = {CL.CL_QUEUE_PROPERTIES, 0};
        long queue =
                driver.createQueue(session.handle(), session.context().device().handle(), inOrder);
        try {
            host = new HostMemory(driver.map(queue, handle, capacity), capacity);
            ServiceCommands.run(session, queue, "Mapping memory", null, own -> driver.marker(own, null))
                    .await(timeoutNanos);
        } catch (RuntimeException e) {
            // The mapping may be pending, so only this queue puts the two in order.
            unmap(queue);
            throw e;
        } finally {
            Session.quietly(() -> driver.releaseQueue(queue));
        }
    }

    private void unmap(long queue) {
        HostMemory mapped = host;
        host = null;
        if (mapped != null) {
            Session.quietly(() -> session.driver().unmap(queue, handle, mapped.address()));
        }
    }

    void destroy() {
        unmap(session.serviceQueue());
        session.destroy(() -> session.driver().releaseBuffer(handle));
    }
}
