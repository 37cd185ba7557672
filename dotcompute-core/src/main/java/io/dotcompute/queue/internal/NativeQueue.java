package io.dotcompute.queue.internal;

import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.event.internal.ProfileRecorder;
import io.dotcompute.queue.QueueProperties;
import java.util.concurrent.atomic.AtomicLong;
import org.jocl.CL;

/** One reference to a driver's queue. */
final class NativeQueue {
    final Session session;
    final long handle;
    final String name;
    final QueueProperties asked;
    final QueueProperties properties;
    final boolean outOfOrder;
    final boolean profiling;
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

    void destroy() {
        session.destroy(() -> session.driver().releaseQueue(handle));
    }
}
