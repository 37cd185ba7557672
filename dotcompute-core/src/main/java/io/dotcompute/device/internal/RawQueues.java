package io.dotcompute.device.internal;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The queues of a context whose native handles the application has, and on which it may run commands that we do not see. */
public final class RawQueues {
    private final Map<Long, RawQueue> byHandle = new ConcurrentHashMap<>();

    /** One such queue. */
    public interface RawQueue {
        /** Retains something until all commands that are now on the queue have ended. It does not throw. */
        void fence(Retainable held);
    }

    public static Map<Long, RawQueue> of(DeviceContext context) {
        return context.part(RawQueues.class, owner -> new RawQueues()).byHandle;
    }
}
