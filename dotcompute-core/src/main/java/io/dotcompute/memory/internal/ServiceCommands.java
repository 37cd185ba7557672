package io.dotcompute.memory.internal;

import io.dotcompute.device.internal.Retainable;
import io.dotcompute.device.internal.Session;
import io.dotcompute.event.internal.DeviceEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The runtime's own commands, most of them on the session's service queue. */
public final class ServiceCommands {
    /** Their time-out. It is separate from the acquire time-out, which may be zero. */
    public static final long TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(30);

    private ServiceCommands() {}

    /** Enqueues one command, given the queue, and flushes. The caller awaits or watches the event. */
    public static DeviceEvent run(Session session, String name, @Nullable Retainable held, LongUnaryOperator command) {
        return run(session, session.serviceQueue(), name, held, command);
    }

    static DeviceEvent run(
            Session session, long queue, String name, @Nullable Retainable held, LongUnaryOperator command) {
        List<Retainable> holds = new ArrayList<>(2);
        holds.add(Retainable.onRelease(succeeded -> session.release()));
        long handle;
        try {
            handle = session.create(() -> command.applyAsLong(queue));
        } catch (RuntimeException e) {
            if (held != null) {
                held.release(false);
            }
            throw e;
        }
        if (held != null) {
            holds.add(held);
        }
        DeviceEvent event = new DeviceEvent(session, handle, name, holds);
        event.flush(queue);
        return event;
    }
}
