package io.dotcompute.event.internal;

import io.dotcompute.device.DeviceType;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The pace at which one wait asks the driver. OpenCL's own waits have no time-out and cannot be interrupted, and its
 * callbacks are not reliable. So a wait spins at first, and then sleeps for a small share of the time that it has taken,
 * or until its {@link BlockingWaiter} returns.
 */
final class PollBackoff {
    /** A sleep overshoots by some 80 microseconds, which is a hundredth of a wait of this length. */
    private static final long GPU_SPIN_NANOS = 8_000_000;

    /** Short, since the kernel needs the core. */
    private static final long CPU_SPIN_NANOS = 100_000;

    /** Enough for a small launch. */
    private static final long CROWDED_SPIN_NANOS = 30_000;

    private static final long LONGEST_SLEEP_NANOS = 2_000_000;
    private static final int SLEEP_SHARE = 32;

    /** Where cores are to spare, more polls are worth the earlier answer. */
    private static final int GPU_SLEEP_SHARE = 128;

    /** A blocking waiter does not see the loss of a device. */
    private static final long SLEEP_WITH_WAITER_NANOS = 20_000_000;

    /** Each poll takes the driver's lock, so more than this slow down the threads that submit. */
    private static final int MAX_SPINNERS =
            Math.max(1, Math.min(3, Runtime.getRuntime().availableProcessors() / 2));

    private static final AtomicInteger WAITING = new AtomicInteger();

    private static final long SHORTEST_SLEEP_NANOS = 1_000;
    private static final long LOST_SLICE_NANOS = 1_000_000;
    private static final long BUSY_SPELL_NANOS = 20_000_000;

    /** A yield on a busy core costs a whole time slice, where a sleeper gets the core back when it wakes. */
    private static volatile long coresBusyUntil = System.nanoTime();

    private PollBackoff() {}

    static void enter() {
        WAITING.incrementAndGet();
    }

    /** Whether as many threads are waiting as may spin, with so many more that are about to. */
    static boolean isFull(int others) {
        return WAITING.get() + others >= MAX_SPINNERS;
    }

    static void leave() {
        WAITING.decrementAndGet();
    }

    /** Whether further polls would take the cores from the command, so that a {@link BlockingWaiter} should take over. */
    static boolean hindersDevice(DeviceType type, long waitedNanos) {
        return type == DeviceType.CPU && waitedNanos >= CPU_SPIN_NANOS;
    }

    /** Passes the time until the next poll. */
    static void pause(DeviceType type, long waitedNanos, long leftNanos, @Nullable BlockingWaiter waiter) {
        boolean onHost = type == DeviceType.CPU || type == DeviceType.JVM;
        boolean crowded = WAITING.get() > MAX_SPINNERS;
        boolean sharesCores = onHost || crowded;
        if (waiter != null && waiter.isPending()) {
            LockSupport.parkNanos(Math.min(leftNanos, SLEEP_WITH_WAITER_NANOS));
        } else if (waitedNanos >= (onHost ? CPU_SPIN_NANOS : crowded ? CROWDED_SPIN_NANOS : GPU_SPIN_NANOS)) {
            long share = waitedNanos / (sharesCores ? SLEEP_SHARE : GPU_SLEEP_SHARE);
            LockSupport.parkNanos(Math.min(leftNanos, Math.min(share, LONGEST_SLEEP_NANOS)));
        } else if (sharesCores) {
            yieldCore(leftNanos);
        } else {
            Thread.onSpinWait();
        }
    }

    @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
    private static void yieldCore(long leftNanos) {
        long start = System.nanoTime();
        if (start - coresBusyUntil < 0) {
            LockSupport.parkNanos(Math.min(leftNanos, SHORTEST_SLEEP_NANOS));
            return;
        }
        Thread.yield();
        long end = System.nanoTime();
        if (end - start > LOST_SLICE_NANOS) {
            coresBusyUntil = end + BUSY_SPELL_NANOS;
        }
    }
}
