package io.dotcompute.event.internal;

import io.dotcompute.device.internal.Retainable;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.event.UserEvent;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A user event. To the driver it always succeeds: a failure is known only on the host. */
public final class HostEvent extends DeviceEvent implements UserEvent {
    private final AtomicBoolean ended = new AtomicBoolean();

    private HostEvent(Session session, long handle, String name) {
        super(session, handle, name, List.of(Retainable.onRelease(succeeded -> session.release())));
        decideOnHost();
    }

    public static HostEvent create(Session session, String name) {
        Objects.requireNonNull(name, "name");
        HostEvent event =
                new HostEvent(session, session.create(() -> session.driver().createUserEvent(session.handle())), name);
        event.watch();
        return event;
    }

    @Override
    public void complete() {
        end(null);
    }

    @Override
    public void fail(Throwable cause) {
        end(new ComputeException("The user event " + name() + " was failed", Objects.requireNonNull(cause, "cause")));
    }

    @Override
    void abandon() {
        if (ended.compareAndSet(false, true)) {
            Session.quietly(this::signal);
        }
    }

    private void end(@Nullable RuntimeException failure) {
        if (ended.compareAndSet(false, true) && tryRetain()) {
            overrule(failure);
            try {
                signal();
            } catch (DriverException first) {
                if (!(session().explain(first) instanceof DeviceLostException)) {
                    signalAgain();
                }
            } finally {
                release();
            }
        }
        awaitSeen();
    }

    private void signalAgain() {
        try {
            signal();
        } catch (DriverException e) {
            // Its queue would wait for ever.
            session().lose(e);
        }
    }

    private void signal() {
        session().driver().setUserEventStatus(handle(), Driver.COMPLETE);
    }

    private void awaitSeen() {
        while (!isDone()) {
            Thread.onSpinWait();
        }
    }
}
