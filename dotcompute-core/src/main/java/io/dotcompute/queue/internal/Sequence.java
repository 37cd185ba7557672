package io.dotcompute.queue.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.Retainable;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.event.CommandKind;
import io.dotcompute.event.UserEvent;
import io.dotcompute.event.internal.Command;
import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.event.internal.HostEvent;
import io.dotcompute.event.internal.ProfileRecorder;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.program.internal.KernelInstance;
import io.dotcompute.queue.CommandQueue;
import java.util.ArrayList;
import java.util.List;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/**
 * Commands that run in order, in either queue mode, and end with one event, which holds all that they use. It is for one
 * thread, and closing it is safe at any point. Ranges are not checked here.
 */
public final class Sequence implements AutoCloseable {
    private final QueueLease lease;
    private final NativeQueue queue;
    private final Session session;
    private final Driver driver;
    private final List<Retainable> held = new ArrayList<>(8);
    private final List<DeviceEvent> awaited = new ArrayList<>(0);
    private @Nullable Buffer someBuffer;
    private @Nullable Buffer overwritten;

    /** The latest command: its name, its event if it has one, and its profile if that is wanted. */
    private @Nullable String tailName;

    private long tail;
    private @Nullable Command tailProfile;
    private boolean last;
    private boolean unconditional;
    private boolean over;

    private interface Enqueue {
        long run(long @Nullable [] waits, boolean signal);
    }

    /** Takes over a hold on the lease. */
    Sequence(QueueLease lease) {
        this.lease = lease;
        this.queue = lease.held();
        this.session = queue.session;
        this.driver = session.driver();
        held.add(lease);
    }

    public static Sequence on(CommandQueue queue) {
        QueueLease lease = DeviceQueue.of(queue).lease();
        lease.awaitRoom();
        lease.checkOpen();
        if (lease.session.isLost()) {
            throw lease.session.lossOf("this queue");
        }
        lease.retain();
        return new Sequence(lease);
    }

    /** Keeps something until the commands have ended. What is held last is released first. */
    public Sequence hold(Retainable thing) {
        thing.retain();
        held.add(thing);
        return this;
    }

    /** Makes the next command wait for an event. If that has already failed, this throws its failure. */
    public Sequence after(DeviceEvent event) {
        session.checkOwns(event.session(), "The event");
        while (!event.isDone()) {
            if (event.tryHold()) {
                awaited.add(event);
                return this;
            }
            // Another thread is retiring it.
            Thread.onSpinWait();
        }
        RuntimeException failure = event.failure();
        if (failure != null) {
            throw failure;
        }
        return this;
    }

    /** Says that the next command will probably be the last, which saves a marker. */
    public Sequence last() {
        last = true;
        return this;
    }

    /** Says that this buffer needs no zeroing first. */
    void overwrites(@Nullable Buffer buffer) {
        overwritten = buffer;
    }

    /** Keeps a marker whose events have all ended from waiting for the whole queue, as one with no events does. */
    void waitsForNothing() {
        unconditional = queue.outOfOrder;
    }

    boolean hasWaits() {
        return !awaited.isEmpty();
    }

    private long use(Buffer buffer) {
        hold(buffer);
        session.checkOwns(buffer.session(), "The buffer");
        someBuffer = buffer;
        if (buffer.mayBeDirty() && buffer != overwritten) {
            DeviceEvent scrubbing = buffer.scrub(null);
            if (scrubbing != null) {
                after(scrubbing);
            }
        }
        return buffer.handle();
    }

    public Sequence write(String name, Buffer target, long offset, Buffer pinned, long pinnedOffset, long bytes) {
        use(pinned);
        return write(name, target, offset, pinned.host().address() + pinnedOffset, bytes);
    }

    Sequence write(String name, Buffer target, long offset, long address, long bytes) {
        long buffer = use(target);
        return add(
                name,
                CommandKind.WRITE,
                bytes,
                (waits, signal) -> driver.write(queue.handle, buffer, offset, bytes, address, waits, signal));
    }

    public Sequence read(String name, Buffer source, long offset, Buffer pinned, long pinnedOffset, long bytes) {
        use(pinned);
        return read(name, source, offset, pinned.host().address() + pinnedOffset, bytes);
    }

    Sequence read(String name, Buffer source, long offset, long address, long bytes) {
        long buffer = use(source);
        return add(
                name,
                CommandKind.READ,
                bytes,
                (waits, signal) -> driver.read(queue.handle, buffer, offset, bytes, address, waits, signal));
    }

    public Sequence copy(String name, Buffer source, long sourceOffset, Buffer target, long targetOffset, long bytes) {
        long from = use(source);
        long to = use(target);
        return add(
                name,
                CommandKind.COPY,
                bytes,
                (waits, signal) ->
                        driver.copy(queue.handle, from, sourceOffset, to, targetOffset, bytes, waits, signal));
    }

    public Sequence fill(String name, Buffer target, long offset, long bytes, int patternBytes, long pattern) {
        long buffer = use(target);
        return add(
                name,
                CommandKind.FILL,
                bytes,
                (waits, signal) ->
                        driver.fill(queue.handle, buffer, offset, bytes, patternBytes, pattern, waits, signal));
    }

    /** No global size may be 0. */
    public Sequence launch(
            String name,
            KernelInstance kernel,
            int dimensions,
            long @Nullable [] offset,
            long[] global,
            long @Nullable [] local) {
        session.checkOwns(kernel.session(), "The kernel");
        try {
            kernel.send(this::use);
        } catch (DriverException e) {
            throw session.explain(e);
        }
        return add(
                name,
                CommandKind.KERNEL,
                0,
                (waits, signal) ->
                        driver.launch(queue.handle, kernel.handle(), dimensions, offset, global, local, waits, signal));
    }

    Sequence marker(String name, boolean barrier) {
        if (unconditional) {
            UserEvent ready = HostEvent.create(session, name);
            after(DeviceEvent.of(ready));
            try {
                unconditional = false;
                return marker(name, barrier);
            } finally {
                ready.complete();
            }
        }
        return add(
                name,
                null,
                0,
                (waits, signal) -> barrier ? driver.barrier(queue.handle, waits) : driver.marker(queue.handle, waits));
    }

    private Sequence add(String name, @Nullable CommandKind kind, long bytes, Enqueue command) {
        if (over) {
            throw new IllegalStateException("The sequence has ended");
        }
        long event = kind != null && kind != CommandKind.KERNEL && bytes == 0
                // Drivers refuse an empty transfer.
                ? enqueue((waits, signal) -> driver.marker(queue.handle, waits))
                : enqueue(command);
        dropAwaited();
        retireTail();
        tailName = name;
        tail = event;
        tailProfile = queue.profiling && kind != null ? new Command(name, kind, queue.name, bytes) : null;
        last = false;
        unconditional = false;
        return this;
    }

    private long enqueue(Enqueue command) {
        long[] waits = waits();
        boolean signal = last || queue.outOfOrder || queue.profiling;
        try {
            try {
                return command.run(waits, signal);
            } catch (DriverException e) {
                // Drivers back a buffer with memory only at its first use.
                if (e.code() != CL.CL_MEM_OBJECT_ALLOCATION_FAILURE
                        || someBuffer == null
                        || someBuffer.owner().trimQuietly() == 0) {
                    throw e;
                }
                return command.run(waits, signal);
            }
        } catch (DriverException e) {
            throw session.explain(e);
        }
    }

    private long @Nullable [] waits() {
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

    private void dropAwaited() {
        for (int i = 0; i < awaited.size(); i++) {
            awaited.get(i).drop();
        }
        awaited.clear();
    }

    /** Lets go of the latest command's event, which a later one now follows. */
    private void retireTail() {
        long event = tail;
        Command profile = tailProfile;
        tail = 0;
        tailProfile = null;
        if (profile != null) {
            held.add(Retainable.onRelease(succeeded -> {
                if (succeeded) {
                    ProfileRecorder.of(session.context()).record(session, event, profile);
                }
                Session.quietly(() -> driver.releaseEvent(event));
            }));
        } else if (event != 0) {
            Session.quietly(() -> driver.releaseEvent(event));
        }
    }

    /** Sends the commands on their way. The caller must await the event, or watch it. */
    public DeviceEvent submit() {
        if (tail == 0 || hasWaits() || over) {
            marker(tailName == null ? "marker" : tailName, false);
        }
        DeviceEvent event = new DeviceEvent(session, tail, requireNonNull(tailName), held);
        if (tailProfile != null) {
            event.profileAs(tailProfile);
        }
        over = true;
        event.flush(queue.handle);
        return event;
    }

    /** Makes the holds last until all that is now on the queue has ended, whoever put it there. */
    void cover() {
        tailName = "fence";
    }

    /** Commands that were not submitted still run, and keep their holds until they end. */
    @Override
    public void close() {
        if (over) {
            return;
        }
        dropAwaited();
        if (tailName == null || !watchToTheEnd()) {
            over = true;
            retireTail();
            for (int i = held.size() - 1; i >= 0; i--) {
                held.get(i).release(false);
            }
        }
    }

    private boolean watchToTheEnd() {
        for (int attempt = 1; !over; attempt++) {
            try {
                submit().watch();
            } catch (RuntimeException e) {
                if (!over && (attempt == 3 || session.isLost())) {
                    // A context whose commands cannot be followed can never lend their buffers again.
                    session.lose(e);
                    return false;
                }
            }
        }
        return true;
    }
}
