package io.dotcompute.queue.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.Retainable;
import io.dotcompute.device.internal.Session;
import io.dotcompute.event.CommandKind;
import io.dotcompute.event.internal.Command;
import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.event.internal.ProfileRecorder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The events that order a {@link CommandList}: those that its next command must wait for, and that of its latest. */
final class EventChain {
    private final NativeQueue queue;
    private final List<Retainable> held;
    private final List<DeviceEvent> awaited = new ArrayList<>(0);

    /** The latest command: its name, its event if it has one, and its profile if that is wanted. */
    private @Nullable String tailName;

    private long tail;
    private @Nullable Command tailProfile;

    /** What the profile is to say of the next kernel. */
    int requests = 1;

    long requestWaitNanos;

    /** {@code held} is what the list releases when its commands have ended. */
    EventChain(NativeQueue queue, List<Retainable> held) {
        this.queue = queue;
        this.held = held;
    }

    /** Makes the next command wait for an event. If that has already failed, this throws its failure. */
    void after(DeviceEvent event) {
        queue.session.checkOwns(event.session(), "The event");
        while (!event.isDone()) {
            if (event.tryRetain()) {
                awaited.add(event);
                return;
            }
            // Another thread is retiring it.
            Thread.onSpinWait();
        }
        RuntimeException failure = event.failure();
        if (failure != null) {
            throw failure;
        }
    }

    boolean hasWaits() {
        return !awaited.isEmpty();
    }

    /** The wait list of the next command, or null. */
    long @Nullable [] waits() {
        int count = awaited.size() + (queue.outOfOrder && tail != 0 ? 1 : 0);
        if (count == 0) {
            return null;
        }
        long[] waits = new long[count];
        for (int i = 0; i < count; i++) {
            waits[i] = i < awaited.size() ? awaited.get(i).handle() : tail;
        }
        return waits;
    }

    /** Gives what the next command would have waited for, and now does not. */
    List<DeviceEvent> takeWaits() {
        if (awaited.isEmpty()) {
            return List.of();
        }
        List<DeviceEvent> waits = List.copyOf(awaited);
        awaited.forEach(DeviceEvent::release);
        awaited.clear();
        return waits;
    }

    /** Notes a command that has been enqueued, with its event or 0. */
    void append(PreparedCommand command, long event) {
        takeWaits();
        releaseTail();
        CommandKind kind = command.kind();
        tailName = command.name();
        tail = event;
        tailProfile = queue.profiling && kind != null
                ? new Command(
                        command.name(),
                        kind,
                        queue.name,
                        command.bytes(),
                        kind == CommandKind.KERNEL ? requests : 0,
                        kind == CommandKind.KERNEL ? requestWaitNanos : 0)
                : null;
        if (kind == CommandKind.KERNEL) {
            requests = 1;
            requestWaitNanos = 0;
        }
    }

    /** Null before the first command. */
    @Nullable
    String tailName() {
        return tailName;
    }

    /** Whether the latest command has an event that covers everything so far. */
    boolean endsWithEvent() {
        return tail != 0 && awaited.isEmpty();
    }

    /** Hands the latest command's event, and all that is held, to a new owner. */
    DeviceEvent toEvent() {
        DeviceEvent event = new DeviceEvent(queue.session, tail, requireNonNull(tailName), held);
        if (tailProfile != null) {
            event.profileAs(tailProfile);
        }
        return event;
    }

    /** Releases the latest command's event: at once, or after its times have been recorded. */
    void releaseTail() {
        Session session = queue.session;
        long event = tail;
        Command profile = tailProfile;
        tail = 0;
        tailProfile = null;
        if (profile != null) {
            held.add(Retainable.onRelease(succeeded -> {
                if (succeeded) {
                    ProfileRecorder.of(session.context()).record(session, event, profile);
                }
                Session.quietly(() -> session.driver().releaseEvent(event));
            }));
        } else if (event != 0) {
            Session.quietly(() -> session.driver().releaseEvent(event));
        }
    }
}
