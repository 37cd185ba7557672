package io.dotcompute.event.internal;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.Waits;

/** One thread's wait for an event, with a time-out, and open to interrupts. */
final class EventWait {
    private EventWait() {}

    /** Whether the command ended in time, either way. */
    static boolean await(DeviceEvent event, long timeoutNanos) {
        DeviceType type = event.session().context().device().type();
        long start = System.nanoTime();
        BlockingWaiter waiter = null;
        PollBackoff.enter();
        try {
            do {
                long waited = System.nanoTime() - start;
                if (waited >= timeoutNanos) {
                    return false;
                }
                if (Thread.currentThread().isInterrupted()) {
                    throw Waits.interrupted(event.name());
                }
                if (PollBackoff.hindersDevice(type, waited) && event.claimBlockingWaiter()) {
                    waiter = BlockingWaiter.start(event);
                }
                PollBackoff.pause(type, waited, timeoutNanos - waited, waiter);
            } while (!event.isDone());
            return true;
        } finally {
            PollBackoff.leave();
        }
    }
}
