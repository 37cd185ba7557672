package io.dotcompute.driver.internal;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/**
 * Keeps apart the launches of one kernel that would abort PoCL if they overlapped.
 *
 * <p>PoCL caches work-group functions by kernel, local size, whether the offset is zero, and the widest grid that they
 * serve. A launch that ends releases the most recently used entry for its kernel and local size, which may not be the
 * one that it took. So a launch that may take another entry, a leader, waits for those in flight, and the launches that
 * will share its entry wait until it has taken it. All waiting is by wait list.
 */
final class PoclLaunchOrder {
    /** PoCL may evict past 128 entries in the process, and a launch uses one. The rest is for launches in flight. */
    private static final int EVICTION_AGE = 96;

    private static final int SWEEP_SIZE = 8;

    /** Enqueues the launch behind these events, and returns its event. */
    interface Enqueue {
        long after(long @Nullable [] waits);
    }

    /** A size in three dimensions. */
    record Size(long x, long y, long z) {
        /** As a local size: left to the driver, so it may equal any other. */
        static final Size ANY = new Size(0, 0, 0);

        static Size of(int dimensions, long[] sizes) {
            return new Size(sizes[0], dimensions > 1 ? sizes[1] : 1, dimensions > 2 ? sizes[2] : 1);
        }
    }

    /** What decides the entry that a launch takes. */
    record Shape(Size global, Size local, boolean zeroOffset) {
        static Shape of(int dimensions, long @Nullable [] offset, long[] global, long @Nullable [] local) {
            boolean zeroOffset = true;
            for (int d = 0; offset != null && d < dimensions; d++) {
                zeroOffset &= offset[d] == 0;
            }
            return new Shape(
                    Size.of(dimensions, global), local == null ? Size.ANY : Size.of(dimensions, local), zeroOffset);
        }

        private boolean hasAnyLocal() {
            return local.equals(Size.ANY);
        }

        /** Whether this one's entry serves another launch of the same local size. */
        private boolean serves(Shape other) {
            // PoCL's width leaves out the number of groups in the third dimension.
            return zeroOffset == other.zeroOffset
                    && (hasAnyLocal()
                            ? global.equals(other.global)
                            : Math.max(global.x, global.y) >= Math.max(other.global.x, other.global.y));
        }
    }

    private static final class Launch {
        final Shape shape;
        final long number;

        /** 0 once released. */
        long event;

        /** For a leader, the number of the last launch on its entry. */
        long lastUse;

        Launch(Shape shape, long number, long event) {
            this.shape = shape;
            this.number = number;
            this.event = event;
            this.lastUse = number;
        }
    }

    private final Driver driver;
    private final AtomicLong launches;
    private final LongPredicate followsOpenUserEvent;
    private final ReentrantLock lock = new ReentrantLock();
    private final List<Launch> inFlight = new ArrayList<>();
    private final Map<Size, Launch> leaders = new HashMap<>();
    private int sweepSize = SWEEP_SIZE;

    /**
     * @param launches numbers the launches of all kernels
     * @param followsOpenUserEvent whether a user event that is older than the launch of this number has yet to end
     */
    PoclLaunchOrder(Driver driver, AtomicLong launches, LongPredicate followsOpenUserEvent) {
        this.driver = driver;
        this.launches = launches;
        this.followsOpenUserEvent = followsOpenUserEvent;
    }

    /** Returns the caller's own reference to the event if {@code signal} is set, and otherwise 0. */
    long launch(Shape shape, long @Nullable [] waits, boolean signal, Enqueue enqueue) {
        lock.lock();
        try {
            if (inFlight.size() >= sweepSize) {
                sweep();
            }
            Launch leader = leaders.get(shape.local);
            Launch launch = leader != null && leader.shape.serves(shape) && !mayBeEvicted(leader) && !mayBeHeld(leader)
                    ? follow(leader, shape, waits, enqueue)
                    : lead(shape, waits, enqueue);
            inFlight.add(launch);
            if (!signal) {
                return 0;
            }
            DriverException.check("clRetainEvent", NativeCommands.clRetainEvent(launch.event));
            return launch.event;
        } finally {
            lock.unlock();
        }
    }

    private Launch follow(Launch leader, Shape shape, long @Nullable [] waits, Enqueue enqueue) {
        // A running launch has its entry.
        long event = enqueue.after(status(leader) > CL.CL_RUNNING ? with(waits, List.of(leader)) : waits);
        leader.lastUse = launches.incrementAndGet();
        return new Launch(shape, leader.lastUse, event);
    }

    private Launch lead(Shape shape, long @Nullable [] waits, Enqueue enqueue) {
        sweep();
        List<Launch> earlier = inFlight.stream()
                .filter(other ->
                        shape.hasAnyLocal() || other.shape.hasAnyLocal() || other.shape.local.equals(shape.local))
                .filter(other -> !mayBeHeld(other))
                .toList();
        long event = enqueue.after(with(waits, earlier));
        Launch leader = new Launch(shape, launches.incrementAndGet(), event);
        if (!followsOpenUserEvent.test(leader.number)) {
            // Waiting for the leader now implies waiting for these, which keeps wait lists short.
            earlier.stream()
                    .filter(other -> other.shape.local.equals(shape.local))
                    .forEach(this::release);
            inFlight.removeIf(other -> other.event == 0);
        }
        leaders.values().removeIf(other -> shape.hasAnyLocal() || other.shape.hasAnyLocal() || mayBeEvicted(other));
        leaders.put(shape.local, leader);
        return leader;
    }

    private boolean mayBeEvicted(Launch leader) {
        return launches.get() - leader.lastUse > EVICTION_AGE;
    }

    /** Nothing may wait for such a launch: the application may end its user event only after the waiter has run. */
    private boolean mayBeHeld(Launch launch) {
        return followsOpenUserEvent.test(launch.number) && status(launch) == CL.CL_QUEUED;
    }

    private int status(Launch launch) {
        return launch.event == 0 ? Driver.COMPLETE : driver.eventStatus(launch.event);
    }

    private void sweep() {
        inFlight.removeIf(launch -> {
            if (status(launch) <= Driver.COMPLETE) {
                release(launch);
            }
            return launch.event == 0;
        });
        sweepSize = Math.max(SWEEP_SIZE, 2 * inFlight.size());
    }

    private void release(Launch launch) {
        long event = launch.event;
        launch.event = 0;
        if (event != 0) {
            driver.releaseEvent(event);
        }
    }

    private static long @Nullable [] with(long @Nullable [] waits, List<Launch> earlier) {
        if (earlier.isEmpty()) {
            return waits;
        }
        LongStream events = earlier.stream().mapToLong(launch -> launch.event);
        return (waits == null
                        ? events
                        : LongStream.concat(Arrays.stream(waits), events).distinct())
                .toArray();
    }

    void close() {
        lock.lock();
        try {
            inFlight.forEach(this::release);
            inFlight.clear();
        } finally {
            lock.unlock();
        }
    }
}
