package io.dotcompute.queue.internal;

import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Keeps markers and barriers behind the last barrier of one queue, on a driver that looks only at their wait lists. */
final class LastBarrier {
    private final Driver driver;
    private final ReentrantLock lock = new ReentrantLock();
    private long event;

    LastBarrier(Driver driver) {
        this.driver = driver;
    }

    /** Gives an event that the caller releases. */
    long enqueue(long queue, boolean barrier, long @Nullable [] waits) {
        lock.lock();
        try {
            long[] all = waits;
            // Without a list, it waits for every earlier command anyway.
            if (waits != null && event != 0) {
                all = Arrays.copyOf(waits, waits.length + 1);
                all[waits.length] = event;
            }
            if (!barrier) {
                return driver.marker(queue, all);
            }
            long next = driver.barrier(queue, all);
            release();
            event = next;
            return driver.marker(queue, new long[] {next});
        } finally {
            lock.unlock();
        }
    }

    void release() {
        long old = event;
        event = 0;
        if (old != 0) {
            Session.quietly(() -> driver.releaseEvent(old));
        }
    }
}
