package io.dotcompute.queue.internal;

import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.event.internal.ProfileRecorder;
import io.dotcompute.program.internal.DriverQuirks;
import io.dotcompute.queue.QueueProperties;
import java.util.concurrent.atomic.AtomicLong;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/** One reference to a driver's queue. */
final class NativeQueue {
    final Session session;
    final long handle;
    final String name;
    final QueueProperties asked;
    final QueueProperties properties;
    final boolean outOfOrder;
    final boolean profiling;
    private final @Nullable LastBarrier lastBarrier;
    long idleSince;

    private static final class NameCounter {
        final AtomicLong last = new AtomicLong();
    }

    private NativeQueue(Session session, long handle, QueueProperties asked, QueueProperties properties) {
        this(
                session,
                handle,
                asked,
                properties,
                "queue-"
                        + session.context()
                                .part(NameCounter.class, owner -> new NameCounter())
                                .last
                                .incrementAndGet());
    }

    private NativeQueue(Session session, long handle, QueueProperties asked, QueueProperties properties, String name) {
        this.session = session;
        this.handle = handle;
        this.name = name;
        this.asked = asked;
        this.properties = properties;
        this.outOfOrder = properties.isOutOfOrder();
        this.profiling = properties.isProfiling();
        this.lastBarrier = outOfOrder && new DriverQuirks(session.context()).markersOvertakeBarriers()
                ? new LastBarrier(session.driver())
                : null;
        if (profiling) {
            ProfileRecorder.of(session.context()).enable();
        }
    }

    static NativeQueue create(Session session, QueueProperties asked) {
        PropertySupport support = PropertySupport.of(session.context());
        QueueProperties given = support.reduce(asked, true);
        long handle;
        try {
            handle = open(session, given);
        } catch (DriverException e) {
            QueueProperties standard = support.reduce(asked, false);
            if (standard.equals(given)) {
                throw e;
            }
            given = standard;
            handle = open(session, given);
        }
        support.report(asked, given);
        return new NativeQueue(session, handle, asked, given);
    }

    private static long open(Session session, QueueProperties properties) {
        return session.create(() -> session.driver()
                .createQueue(session.handle(), session.context().device().handle(), properties.toArray()));
    }

    /** Takes a reference to an application's queue. */
    static NativeQueue adopt(Session session, long handle) {
        Driver driver = session.driver();
        if (handle == 0 || driver.queueInfo(handle, CL.CL_QUEUE_CONTEXT) != session.handle()) {
            throw new IllegalArgumentException(
                    "The queue belongs to another OpenCL context. Create it in context.unwrap()");
        }
        QueueProperties properties =
                QueueProperties.of(CL.CL_QUEUE_PROPERTIES, driver.queueInfo(handle, CL.CL_QUEUE_PROPERTIES));
        if (properties.isOutOfOrder()) {
            // The self-test may throw, so it runs before the queue is retained.
            new DriverQuirks(session.context()).canRunOutOfOrder();
        }
        session.create(() -> {
            driver.retainQueue(handle);
            return handle;
        });
        return new NativeQueue(session, handle, properties, properties);
    }

    /** Another queue, with the same properties, which has this one's name in the profile. */
    NativeQueue duplicate() {
        return new NativeQueue(session, open(session, properties), asked, properties, name);
    }

    /** Enqueues a marker or a barrier, and gives its event. */
    long marker(boolean barrier, long @Nullable [] waits) {
        if (lastBarrier != null) {
            return lastBarrier.enqueue(handle, barrier, waits);
        }
        return barrier
                ? session.driver().barrier(handle, waits)
                : session.driver().marker(handle, waits);
    }

    void destroy() {
        if (lastBarrier != null) {
            lastBarrier.release();
        }
        session.destroy(() -> session.driver().releaseQueue(handle));
    }
}
