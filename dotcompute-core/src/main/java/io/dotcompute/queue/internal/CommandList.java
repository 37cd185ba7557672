package io.dotcompute.queue.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.Retainable;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.error.ComputeException;
import io.dotcompute.event.CommandKind;
import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.event.internal.HostEvent;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.queue.CommandQueue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/**
 * Commands that run in order, in either queue mode, and end with one event, which holds all that they use. It is for one
 * thread, and closing it is safe at any point. Ranges are not checked here.
 */
public final class CommandList implements AutoCloseable {
    private static final long FENCE_GRACE_NANOS = 2_000_000;
    private static final int MARKER_ATTEMPTS = 3;
    private static final int RECENT_HOLDS = 8;

    private final NativeQueue queue;
    private final Session session;
    private final Driver driver;
    private final List<Retainable> held = new ArrayList<>(8);
    private final EventChain events;
    private @Nullable Buffer someBuffer;
    private @Nullable Buffer overwritten;

    private boolean last;

    /** Commands that reach the driver only when the list is submitted, if it {@link #record}s. */
    private @Nullable List<PreparedCommand> recorded;

    private boolean incomplete;
    private boolean capturing;
    private @Nullable PreparedCommand captured;
    private boolean over;

    /** The caller keeps the queue alive. */
    CommandList(NativeQueue queue) {
        this.queue = queue;
        this.session = queue.session;
        this.driver = session.driver();
        this.events = new EventChain(queue, held);
    }

    /** Takes over a reference to the lease. */
    CommandList(QueueLease lease) {
        this(lease.held());
        held.add(lease);
    }

    public static CommandList on(CommandQueue queue) {
        QueueLease lease = DeviceQueue.of(queue).lease();
        lease.awaitRoom();
        lease.checkOpen();
        if (lease.session.isLost()) {
            throw lease.session.lossOf("this queue");
        }
        lease.retain();
        return new CommandList(lease);
    }

    /** Keeps something until the commands have ended. What is held last is released first. */
    public CommandList hold(Retainable thing) {
        thing.retain();
        held.add(thing);
        return this;
    }

    /** Makes the next command wait for an event. If that has already failed, this throws its failure. */
    public CommandList after(DeviceEvent event) {
        events.after(event);
        return this;
    }

    /** Says that the next command will probably be the last, which saves a marker. */
    public CommandList last() {
        last = true;
        return this;
    }

    /** Tells the profiler that the next launch carries so many requests, and how long the first of them was queued. */
    public CommandList carrying(int requests, long waitNanos) {
        events.requests = requests;
        events.requestWaitNanos = waitNanos;
        return this;
    }

    /** Says that this buffer needs no zeroing first. */
    void overwrites(@Nullable Buffer buffer) {
        overwritten = buffer;
    }

    /** Takes the references of the one command that {@code command} gives, but leaves it to the caller to {@link #add} it. */
    PreparedCommand capture(Consumer<CommandList> command) {
        capturing = true;
        command.accept(this);
        capturing = false;
        return requireNonNull(captured);
    }

    /** What the next command would have waited for, and now does not. */
    List<DeviceEvent> takeWaits() {
        return events.takeWaits();
    }

    /** The references so far, which another list can then keep too. */
    Retainable shareHolds() {
        SharedReferences shared = new SharedReferences(held);
        held.clear();
        held.add(shared);
        return shared;
    }

    boolean hasWaits() {
        return events.hasWaits();
    }

    /** A series of launches mostly uses the same few buffers, and a look is cheaper than another reference. */
    private boolean isHeldRecently(Buffer buffer) {
        for (int i = held.size() - 1; i >= Math.max(0, held.size() - RECENT_HOLDS); i--) {
            if (held.get(i) == buffer) {
                return true;
            }
        }
        return false;
    }

    private long use(Buffer buffer) {
        if (isHeldRecently(buffer)) {
            buffer.checkOpen();
        } else {
            hold(buffer);
        }
        buffer.checkUsableIn(session);
        someBuffer = buffer;
        if (buffer.mayBeDirty() && buffer != overwritten) {
            DeviceEvent scrubbing = buffer.scrub(null);
            if (scrubbing != null) {
                after(scrubbing);
            }
        }
        return buffer.handle();
    }

    public CommandList write(String name, Buffer target, long offset, Buffer pinned, long pinnedOffset, long bytes) {
        use(pinned);
        return write(name, target, offset, pinned.host().address() + pinnedOffset, bytes);
    }

    CommandList write(String name, Buffer target, long offset, long address, long bytes) {
        long buffer = use(target);
        return add(
                name,
                CommandKind.WRITE,
                bytes,
                (on, waits, signal) -> driver.write(on, buffer, offset, bytes, address, waits, signal));
    }

    public CommandList read(String name, Buffer source, long offset, Buffer pinned, long pinnedOffset, long bytes) {
        use(pinned);
        return read(name, source, offset, pinned.host().address() + pinnedOffset, bytes);
    }

    CommandList read(String name, Buffer source, long offset, long address, long bytes) {
        long buffer = use(source);
        return add(
                name,
                CommandKind.READ,
                bytes,
                (on, waits, signal) -> driver.read(on, buffer, offset, bytes, address, waits, signal));
    }

    public CommandList copy(
            String name, Buffer source, long sourceOffset, Buffer target, long targetOffset, long bytes) {
        long from = use(source);
        long to = use(target);
        return add(
                name,
                CommandKind.COPY,
                bytes,
                (on, waits, signal) -> driver.copy(on, from, sourceOffset, to, targetOffset, bytes, waits, signal));
    }

    public CommandList fill(String name, Buffer target, long offset, long bytes, int patternBytes, long pattern) {
        long buffer = use(target);
        return add(
                name,
                CommandKind.FILL,
                bytes,
                (on, waits, signal) -> driver.fill(on, buffer, offset, bytes, patternBytes, pattern, waits, signal));
    }

    /** No global size may be 0. */
    public CommandList launch(String name, PreparedLaunch launch) {
        launch.arguments().forEachBuffer(this::use);
        return add(
                name, CommandKind.KERNEL, 0, (on, waits, signal) -> launch.enqueue(name, session, on, waits, signal));
    }

    PreparedCommand markerCommand(String name, boolean barrier) {
        return new PreparedCommand(name, null, 0, (on, waits, signal) -> queue.marker(barrier, waits));
    }

    CommandList marker(String name, boolean barrier) {
        return add(markerCommand(name, barrier));
    }

    /** Adds a marker that waits for no event. Given none, the driver's would wait for the whole of an out-of-order queue. */
    CommandList addUnconditional(PreparedCommand marker) {
        if (!queue.outOfOrder) {
            return add(marker);
        }
        HostEvent ready = HostEvent.create(session, marker.name());
        try {
            return after(ready).add(marker);
        } finally {
            ready.complete();
        }
    }

    private CommandList add(String name, CommandKind kind, long bytes, PreparedCommand.Enqueue command) {
        // Drivers refuse an empty transfer.
        return add(
                kind != CommandKind.KERNEL && bytes == 0
                        ? markerCommand(name, false)
                        : new PreparedCommand(name, kind, bytes, command));
    }

    CommandList add(PreparedCommand prepared) {
        if (over) {
            throw new IllegalStateException("The command list has ended");
        }
        if (capturing) {
            captured = prepared;
            return this;
        }
        if (recorded != null) {
            recorded.add(prepared);
            return this;
        }
        events.append(prepared, enqueue(prepared.enqueue()));
        last = false;
        return this;
    }

    private long enqueue(PreparedCommand.Enqueue command) {
        long[] waits = events.waits();
        boolean signal = last || queue.outOfOrder || queue.profiling;
        try {
            try {
                return command.run(queue.handle, waits, signal);
            } catch (DriverException e) {
                // Drivers back a buffer with memory only at its first use.
                if (e.code() != CL.CL_MEM_OBJECT_ALLOCATION_FAILURE
                        || someBuffer == null
                        || someBuffer.owner().trimQuietly() == 0) {
                    throw e;
                }
                return command.run(queue.handle, waits, signal);
            }
        } catch (DriverException e) {
            throw session.explain(e);
        }
    }

    /** Sends the commands to the device. The caller must await the event, or watch it. */
    public DeviceEvent submit() {
        DeviceEvent event = seal();
        event.flush(queue.handle);
        return event;
    }

    /** Holds the commands back until the list is submitted, which any thread may then do. Call it before the first. */
    public void record() {
        recorded = new ArrayList<>(4);
    }

    public boolean isRecording() {
        return recorded != null;
    }

    private void replay(List<PreparedCommand> commands) {
        boolean endsWithEvent = last;
        recorded = null;
        incomplete = true;
        for (int i = 0; i < commands.size(); i++) {
            last = endsWithEvent && i == commands.size() - 1;
            add(commands.get(i));
        }
        incomplete = false;
    }

    /** As {@link #submit()}, without the flush. */
    DeviceEvent seal() {
        if (recorded != null) {
            replay(recorded);
        }
        if (!events.endsWithEvent() || over) {
            marker(Objects.requireNonNullElse(events.tailName(), "marker"), false);
        }
        over = true;
        return events.toEvent();
    }

    /** Makes the references last until all that is now on the queue has ended, whoever put it there. */
    void cover() {

        DeviceEvent fence = watchToTheEnd();
        // On an idle queue it ends at once, and the closer then finds its lease back in the pool.
        if (fence != null && !Thread.currentThread().isInterrupted()) {
            fence.awaitEnd(FENCE_GRACE_NANOS);
        }
    }

    /** Commands that have reached the driver still run, and keep their references until they end. */
    @Override
    public void close() {
        if (over) {
            return;
        }
        events.takeWaits();
        if (events.tailName() != null) {
            watchToTheEnd();
        }
        if (!over) {
            over = true;
            events.releaseTail();
            for (int i = held.size() - 1; i >= 0; i--) {
                held.get(i).release(false);
            }
        }
    }

    private @Nullable DeviceEvent watchToTheEnd() {
        for (int attempt = 1; ; attempt++) {
            try {
                DeviceEvent event = seal();
                if (incomplete) {
                    // What the missing commands were to write must not count as written.
                    event.overrule(new ComputeException("Only some of the commands were enqueued"));
                }
                event.watch();
                Session.quietly(() -> driver.flush(queue.handle));
                return event;
            } catch (ComputeException e) {
                if (attempt == MARKER_ATTEMPTS || session.isLost()) {
                    // A context whose commands cannot be followed can never lend their buffers again.
                    session.lose(e);
                    return null;
                }
            }
        }
    }
}
