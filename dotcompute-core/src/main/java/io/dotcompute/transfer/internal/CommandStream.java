package io.dotcompute.transfer.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.internal.Throwables;
import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.event.internal.SharedSubmitter;
import io.dotcompute.memory.internal.BlockPool;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.internal.CommandList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One thread's series of commands, which run in order in either queue mode, with the queue and the access to device
 * arrays that they need. Acquire in this order: arrays, device memory, staging, queue. Whatever a command uses stays
 * out of the pools until it really ends, so closing is safe at any time.
 */
public sealed class CommandStream implements AutoCloseable permits ScopeStream {
    /** What is left to do on the host when an operation's commands have ended. */
    public interface Completion {
        Completion NONE = failure -> {};

        /** Called if everything before has succeeded. What it throws fails this operation and all later ones. */
        default void complete() {}

        /** Called exactly once. The failure is null after success. */
        void end(@Nullable Throwable failure);
    }

    final DeviceResources resources;
    final Deque<Completion> deferred = new ArrayDeque<>(0);
    CancellationToken token;

    @Nullable
    ArrayAccess access;

    private final List<DeviceEvent> unawaited = new ArrayList<>(2);
    private @Nullable QueueHandle lease;
    private @Nullable CommandQueue queue;
    private @Nullable CommandList commands;
    private @Nullable DeviceEvent latest;
    private String latestName = "";
    private StopWords.@Nullable Ticket ticket;

    public CommandStream(DeviceResources resources, CancellationToken token) {
        this.resources = resources;
        this.token = token;
    }

    public CommandStream(DeviceResources resources, String name) {
        this(resources, new CancellationToken(name, CancellationToken.NO_DEADLINE));
    }

    /** The stream for one transfer: that of the scope whose body this thread is running, or else a new one. */
    static CommandStream forTransfer(DeviceResources resources, String name) {
        ScopeStream scope = CurrentScope.get();
        return scope != null && scope.accepts(resources)
                ? scope.begin(scope.scopeToken().part(name, CancellationToken.NO_DEADLINE))
                : new CommandStream(resources, name);
    }

    /** Queues for the arrays without waiting. {@link #awaitAccess()} must follow before any command. */
    public void request(ArrayAccess wanted) {
        access = wanted.request();
    }

    public void awaitAccess() {
        // A scope on this thread could otherwise keep the arrays or the queue that this stream needs.
        ScopeStream scope = CurrentScope.drain();
        if (access != null) {
            if (scope == null) {
                access.await(token, resources.timeoutNanos());
            } else {
                scope.awaitSpilling(access, token);
            }
            access.checkIntact();
        }
    }

    final void acquire(ArrayAccess wanted) {
        request(wanted);
        awaitAccess();
    }

    /** Leases all of these buffers or none. They are not zeroed: let nobody read what you have not written. */
    public final Buffer[] lease(BlockPool pool, LeaseLifetime lifetime, long... sizes) {
        Buffer[] buffers;
        try {
            buffers = acquire(pool, lifetime, sizes);
        } catch (RuntimeException e) {
            throw token.translate(e);
        }
        for (Buffer buffer : buffers) {
            buffer.willBeOverwritten();
        }
        return buffers;
    }

    Buffer[] acquire(BlockPool pool, LeaseLifetime lifetime, long[] sizes) {
        return pool.acquire(sizes, lifetime, token.remaining(pool.timeoutNanos()));
    }

    /** Leases a queue, unless the stream has one. */
    public final void open() {
        if (queue == null) {
            try {
                lease = resources
                        .queues()
                        .acquire(token.remaining(resources.queues().timeoutNanos()));
            } catch (RuntimeException e) {
                throw token.translate(e);
            }
            queue = lease.queue();
        }
    }

    /** Moves to the application's queue, if one is given, behind the commands that it has. */
    public final void open(@Nullable CommandQueue given) {
        if (given == null) {
            open();
            return;
        }
        if (!given.context().equals(resources.context())) {
            throw new IllegalArgumentException("The queue in the configuration of " + token.name()
                    + " belongs to another context, on " + given.device());
        }
        drain();
        queue = given;
        latest = DeviceEvent.of(given.marker());
        unawaited.add(latest);
    }

    /** As {@link #open()}, but gives false rather than wait. */
    public final boolean tryOpen() {
        lease = resources.queues().tryAcquire();
        queue = lease == null ? null : lease.queue();
        return lease != null;
    }

    /** A second stream with the same access to arrays, so that transfers can overlap. */
    public final CommandStream fork() {
        CommandStream other = new CommandStream(resources, token);
        if (access != null) {
            access.retain();
            other.access = access;
        }
        return other;
    }

    final boolean isOpen() {
        return queue != null;
    }

    /** The commands since the last {@link #submit()}. */
    public final CommandList commands() {
        if (commands == null) {
            token.check();
            commands = CommandList.on(requireNonNull(queue));
            if (lease != null && SharedSubmitter.isWanted(resources.context())) {
                commands.record();
            } else {
                SharedSubmitter.countEnqueuing(1);
            }
            if (access != null) {
                commands.hold(access);
            }
            if (latest != null) {
                commands.after(latest);
            }
        }
        return commands;
    }

    /** As {@link #commands()}, for a kernel that a wait will follow. A GPU starts it sooner if a marker has the event. */
    public final CommandList beforeWait() {
        return resources.context().device().type() == DeviceType.GPU
                ? commands()
                : commands().last();
    }

    /** For a stoppable kernel that this stream is about to enqueue. It is stopped if the stream does not wait for it. */
    public final StopWords.Ticket stopTicket() {
        if (ticket == null) {
            ticket = StopWords.issue(resources);
            resources.stopAtClose(ticket);
        }
        return ticket;
    }

    private void forgetTicket() {
        if (ticket != null) {
            resources.forget(ticket);
            ticket = null;
        }
    }

    /** Enqueues an upload from pinned memory. Of its bytes, {@code payload} count as transferred arrays. */
    public final void write(Buffer pinned, long pinnedOffset, Buffer target, long offset, long bytes, long payload) {
        commands().write("upload", target, offset, pinned, pinnedOffset, bytes);
        resources.uploads().add(payload);
    }

    /** The reverse of {@link #write}. */
    public final void read(Buffer pinned, long pinnedOffset, Buffer source, long offset, long bytes, long payload) {
        commands().read("download", source, offset, pinned, pinnedOffset, bytes);
        resources.downloads().add(payload);
    }

    /** Ends the commands so far with an event, and flushes the queue. */
    public final DeviceEvent submit() {
        return submit(false);
    }

    private DeviceEvent submit(boolean waitFollows) {
        try (CommandList submitted = commands()) {
            forgetCommands();
            DeviceEvent event = waitFollows && submitted.isRecording()
                    ? SharedSubmitter.submitAndAwait(
                            resources.context(), submitted::submit, token.remaining(resources.timeoutNanos()))
                    : submitted.submit();
            unawaited.add(event);
            latest = event;
            latestName = token.name();
            return event;
        } catch (RuntimeException | Error e) {
            endDeferred(e);
            throw e;
        }
    }

    private void forgetCommands() {
        if (!requireNonNull(commands).isRecording()) {
            SharedSubmitter.countEnqueuing(-1);
        }
        commands = null;
    }

    public final void flush() {
        if (commands != null) {
            submit();
        }
    }

    /** Makes the following commands, but not the earlier ones, wait for another stream's event. */
    public final void after(DeviceEvent event) {
        flush();
        commands().after(event);
    }

    /** Ends an operation whose caller needs no result yet. A scope's stream waits later; any other waits now. */
    public void defer(Completion completion) {
        deferred.add(completion);
        finish();
    }

    /** Waits for all commands so far, and throws the first failure of the deferred operations. */
    public void finish() {
        if (commands != null) {
            submit(true);
        }
        if (latest != null) {
            await(latest);
        }
        forgetTicket();
        Throwable first = endDeferred(null);
        if (first != null) {
            throw Throwables.rethrow(first);
        }
    }

    /** Submits the commands, and says whether they have ended, either way, within this time. */
    public final boolean endsWithin(long nanos) {
        return submit(true).awaitEnd(nanos);
    }

    /** Waits for deferred launches that may fault, before commands that must not run after a fault. */
    public void awaitChecks() {}

    /** Waits for all commands so far and returns the queue, so that the thread may block on something else. */
    public void drain() {
        finish();
        releaseQueue();
    }

    final boolean isIdle() {
        return commands == null && (latest == null || latest.isDone());
    }

    /** Ends the deferred operations in order, and gives the first failure. */
    @Nullable
    Throwable endDeferred(@Nullable Throwable cause) {
        Throwable first = cause;
        for (Completion completion = deferred.poll(); completion != null; completion = deferred.poll()) {
            try {
                if (first == null) {
                    completion.complete();
                }
            } catch (Throwable e) {
                first = e;
            }
            completion.end(first);
        }
        return first;
    }

    final void await(DeviceEvent event) {
        // Each deferred launch may take the whole time-out, as if it had been awaited alone.
        int launches = Math.max(1, deferred.size());
        long timeoutNanos = Math.min(resources.timeoutNanos(), CancellationToken.NO_DEADLINE / launches) * launches;
        try {
            // An event releases what its commands hold when it is seen to end, so the earlier ones are checked too.
            for (int count = unawaited.indexOf(event); count >= 0; count--) {
                unawaited.get(0).await(token.remaining(timeoutNanos));
                unawaited.remove(0);
            }
            if (ticket != null) {
                resources.checkOpen(token.name());
            }
        } catch (RuntimeException e) {
            RuntimeException failure = e instanceof ComputeTimeoutException
                    ? token.translate(new ComputeTimeoutException(token.name()
                            + " did not end within the kernel time-out of " + Waits.describe(resources.timeoutNanos())
                            + ". What it holds stays out of the pools until it ends"))
                    : e;
            endDeferred(failure);
            throw failure;
        }
    }

    final void releaseQueue() {
        try {
            if (ticket != null) {
                ticket.stop();
            }
            if (commands != null) {
                CommandList open = commands;
                forgetCommands();
                open.close();
            }
            for (int i = 0; i < unawaited.size(); i++) {
                if (!unawaited.get(i).isDone()) {
                    unawaited.get(i).watch();
                }
            }
            // The application's own queue may rightly wait for ever, on an event of the application's.
            if (lease != null && latest != null && !latest.isDone()) {
                Runnable ended = resources.context().stuck().follow(latestName, resources.timeoutNanos());
                latest.whenEnded(failure -> ended.run());
            }
        } finally {
            if (lease != null) {
                lease.close();
            }
            unawaited.clear();
            forgetTicket();
            commands = null;
            latest = null;
            lease = null;
            queue = null;
        }
    }

    final void releaseAll() {
        ArrayAccess held = access;
        access = null;
        try {
            releaseQueue();
        } finally {
            if (held != null) {
                held.release();
            }
        }
    }

    @Override
    public void close() {
        releaseAll();
    }
}
