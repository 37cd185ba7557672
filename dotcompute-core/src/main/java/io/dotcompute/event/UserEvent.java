package io.dotcompute.event;

import io.dotcompute.device.Context;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.event.internal.HostEvent;

/**
 * An event that the application ends, to hold commands back until then. Only its first ending counts. Safe from many
 * threads. Only DotCompute implements this interface.
 *
 * <p>Keep it short-lived on PoCL, whose version 3.1 can abort when launches of one kernel overlap with different sizes
 * or offsets. DotCompute orders such launches, but to avoid deadlock it waits for none that was enqueued after a still
 * open user event and has not started. It cannot see a user event made through JOCL, so a launch behind one of those
 * can hold up others of its kernel.
 */
public interface UserEvent extends Event {
    /** The caller must complete or fail it: until then it holds a driver object, and all that waits for it. */
    static UserEvent create(Context context, String name) {
        return HostEvent.create(DeviceContext.of(context).session(), name);
    }

    /** Lets the commands that wait for this event start. */
    void complete();

    /** Fails this event and the commands that wait for it. Other commands of their queues go on. */
    void fail(Throwable cause);
}
