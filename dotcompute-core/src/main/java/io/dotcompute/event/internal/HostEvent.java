package io.dotcompute.event.internal;

import io.dotcompute.device.internal.Retainable;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.error.ComputeException;
import io.dotcompute.event.UserEvent;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/** A user event. */
public final class HostEvent extends DeviceEvent implements UserEvent {
    private final AtomicBoolean ended = new AtomicBoolean();
    private volatile @Nullable Throwable cause;
    private volatile String reason = " was failed by the application";

    private HostEvent(Session session, long handle, String name) {
        super(session, handle, name, List.of(Retainable.onRelease(succeeded -> session.drop())));
    }

    public static HostEvent create(Session session, String name) {
        Objects.requireNonNull(name, "name");
        HostEvent event =
                new HostEvent(session, session.create(() -> session.driver().createUserEvent(session.handle())), name);
        event.watch();
        return event;
    }

    /** Stands for a command that was not enqueued, since what it waits for had failed. */
    public static DeviceEvent skipped(Session session, String name, Throwable cause) {
        HostEvent event = create(session, name);
        event.reason = " did not run, since what it waited for failed";
        event.fail(cause);
        return event;
    }

    @Override
    public void complete() {
        end(Driver.COMPLETE, null);
    }

    @Override
    public void fail(Throwable cause) {
        end(CL.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, Objects.requireNonNull(cause, "cause"));
    }

    @Override
    void abandon() {
        Session.quietly(() -> set(CL.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, null));
    }

    private void end(int status, @Nullable Throwable why) {
        try {
            set(status, why);
        } catch (DriverException e) {
            ended.set(false);
            throw session().explain(e);
        }
        while (!isDone()) {
            Thread.onSpinWait();
        }
    }

    private void set(int status, @Nullable Throwable why) {
        if (ended.compareAndSet(false, true) && tryHold()) {
            try {
                cause = why;
                session().driver().setUserEventStatus(handle(), status);
            } finally {
                drop();
            }
        }
    }

    @Override
    RuntimeException failureFor(int status) {
        return new ComputeException(name() + reason, cause);
    }
}
