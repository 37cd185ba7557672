package io.dotcompute.event.internal;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceContext;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread of a context that polls the events for which no caller waits. It ends when it has long been idle. */
public final class EventWatcher {
    private static final Logger LOG = LoggerFactory.getLogger(EventWatcher.class);
    private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final DeviceType type;
    private final ConcurrentLinkedQueue<DeviceEvent> watched = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean running = new AtomicBoolean();
    private final AtomicBoolean arrived = new AtomicBoolean();
    private volatile @Nullable Thread thread;

    private EventWatcher(DeviceContext context) {
        this.type = context.device().type();
    }

    static EventWatcher of(DeviceContext context) {
        return context.part(EventWatcher.class, EventWatcher::new);
    }

    /** Retires the commands that have ended now, so that the pools' counts do not lag behind what a caller has seen. */
    public static void catchUp(DeviceContext context) {
        of(context).watched.forEach(DeviceEvent::settle);
    }

    void add(DeviceEvent event) {
        watched.add(event);
        arrived.set(true);
        if (!running.get() && running.compareAndSet(false, true)) {
            Thread started = new Thread(this::run, "dotcompute-watcher");
            started.setDaemon(true);
            thread = started;
            started.start();
        } else {
            LockSupport.unpark(thread);
        }
    }

    private void run() {
        long lastChange = System.nanoTime();
        while (true) {
            boolean changed = arrived.getAndSet(false);
            changed |= watched.removeIf(EventWatcher::retire);
            long now = System.nanoTime();
            lastChange = changed ? now : lastChange;
            if (!watched.isEmpty()) {
                PollBackoff.pause(type, now - lastChange, Long.MAX_VALUE, null);
            } else if (now - lastChange < IDLE_NANOS) {
                LockSupport.parkNanos(IDLE_NANOS);
            } else {
                running.set(false);
                if (watched.isEmpty() || !running.compareAndSet(false, true)) {
                    return;
                }
            }
        }
    }

    private static boolean retire(DeviceEvent event) {
        try {
            event.poll();
        } catch (RuntimeException | Error e) {
            // Every other pending command depends on this thread.
            LOG.error("Ending {} failed", event.name(), e);
        }
        return event.isRetired();
    }
}
