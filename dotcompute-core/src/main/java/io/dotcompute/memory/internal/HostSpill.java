package io.dotcompute.memory.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.JvmDevice;
import io.dotcompute.device.internal.RefCounted;
import io.dotcompute.device.internal.Retainable;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.JvmDriver;
import io.dotcompute.event.internal.EventWatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/**
 * A scope's buffers, moved to ordinary host memory and removed from the budget during one wait. A buffer that is not
 * restored stays unusable. The JVM device's buffers are in host memory already, and stay where they are.
 */
final class HostSpill implements AutoCloseable {
    private static final long MAX_BYTES = JvmDevice.hostMemoryBytes() / 4;
    private static final AtomicLong SPILLED_BYTES = new AtomicLong();

    private final BlockPool pool;
    private final List<SpilledBuffer> entries = new ArrayList<>();
    private boolean partial;

    /** One buffer and the copy of its bytes, which a transfer retains until it ends. */
    private static final class SpilledBuffer extends RefCounted {
        final Buffer buffer;
        long copy;

        SpilledBuffer(Buffer buffer) {
            this.buffer = buffer;
        }

        void transfer(boolean toHost) {
            Driver driver = buffer.session().driver();
            long size = buffer.size();
            tryRetain();
            ServiceCommands.run(
                            buffer.session(),
                            "Moving a waiting scope's memory",
                            Retainable.onRelease(succeeded -> release()),
                            queue -> toHost
                                    ? driver.read(queue, buffer.handle(), 0, size, copy, null, true)
                                    : driver.write(queue, buffer.handle(), 0, size, copy, null, true))
                    .await(ServiceCommands.TIMEOUT_NANOS);
        }

        @Override
        protected void dispose() {
            if (copy != 0) {
                JvmDriver.INSTANCE.releaseBuffer(copy);
            }
            SPILLED_BYTES.addAndGet(-buffer.size());
            buffer.release();
        }
    }

    HostSpill(BlockPool pool, AllocationGroup group) {
        this.pool = pool;
        // A command that has ended must not count as one that still uses a buffer.
        EventWatcher.catchUp(DeviceContext.of(pool.owner().context()));
        try {
            for (Buffer buffer : group.open()) {
                if (buffer.tryRetain()) {
                    spill(new SpilledBuffer(buffer));
                }
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private void spill(SpilledBuffer entry) {
        Buffer buffer = entry.buffer;
        buffer.spilled = true;
        // Two references are expected: the lease's and ours. Any other belongs to a command.
        if (SPILLED_BYTES.addAndGet(buffer.size()) > MAX_BYTES || buffer.holds() > 2) {
            buffer.spilled = false;
            partial = true;
            entry.release();
            return;
        }
        entries.add(entry);
        boolean moves = requireNonNull(buffer.block).host == null;
        if (moves && buffer.size() > 0) {
            entry.copy = JvmDriver.INSTANCE.createBuffer(0, buffer.size(), false);
            entry.transfer(true);
        }
        pool.discharge(buffer, moves);
    }

    /** Whether the scope still holds memory, and so must not wait behind others. */
    boolean isPartial() {
        return partial;
    }

    LongStream sizes() {
        return entries.stream().mapToLong(entry -> entry.buffer.size());
    }

    /** Takes over the memory of fresh leases of {@link #sizes()}, and ends them. */
    void restore(List<Buffer> fresh) {
        for (int i = 0; i < entries.size(); i++) {
            SpilledBuffer entry = entries.get(i);
            Buffer buffer = entry.buffer;
            Buffer donor = fresh.get(i);
            buffer.checkUsableIn(donor.session());
            buffer.charge = donor.charge;
            donor.charge = 0;
            if (buffer.block == null) {
                buffer.block = donor.block;
                donor.block = null;
            }
            donor.end();
            if (entry.copy != 0) {
                entry.transfer(false);
            }
            buffer.spilled = false;
        }
    }

    @Override
    public void close() {
        entries.forEach(SpilledBuffer::release);
    }
}
