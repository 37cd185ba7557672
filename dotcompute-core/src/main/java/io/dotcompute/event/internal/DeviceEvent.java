package io.dotcompute.event.internal;

import io.dotcompute.device.internal.Internals;
import io.dotcompute.device.internal.RefCounted;
import io.dotcompute.device.internal.Retainable;
import io.dotcompute.device.internal.Session;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.event.Event;
import io.dotcompute.event.EventStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A driver event, with all that its command holds. Whichever thread first sees the command end retires it: it releases
 * the references and only then shows the outcome, so that a caller who has waited finds the pools' counts exact. A device
 * loss shows at once, ahead of retirement.
 *
 * <p>Its creator must either see it end or call {@link #watch()}.
 */
public class DeviceEvent extends RefCounted implements Event {
    private static final Logger LOG = LoggerFactory.getLogger(DeviceEvent.class);
    private static final Outcome SUCCESS = new Outcome(null);

    /** How long a lost device may go on calling a command pending before its references are released anyway. */
    private static final long LOSS_GRACE_NANOS = TimeUnit.SECONDS.toNanos(10);

    /** The same for a lost device that gives no answer. */
    private static final long SILENCE_GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final int MAX_UNANSWERED_POLLS = 100;

    private record Outcome(@Nullable RuntimeException failure) {}

    private final Session session;
    private final long handle;
    private final String name;
    private final ReentrantLock lock = new ReentrantLock();
    private List<Retainable> held;
    private @Nullable List<Consumer<@Nullable RuntimeException>> listeners;
    private @Nullable Command profiled;
    private long @Nullable [] times;
    private int unansweredPolls;
    private long lossSeenAt;
    private volatile int driverStatus = CL.CL_QUEUED;
    private volatile boolean decidedOnHost;
    private volatile @Nullable RuntimeException verdict;
    private volatile boolean watched;
    private volatile boolean hadWaiter;
    private volatile boolean retired;
    private volatile @Nullable Outcome outcome;

    /** Takes over the driver's event and the references, which must keep the session alive. */
    public DeviceEvent(Session session, long handle, String name, List<Retainable> held) {
        this.session = session;
        this.handle = handle;
        this.name = name;
        this.held = held;
    }

    public static DeviceEvent of(Event event) {
        return Internals.unwrap(event, DeviceEvent.class, "Event");
    }

    /** Has the command's times recorded. This comes before any other thread knows of the event. */
    public final void profileAs(Command command) {
        profiled = command;
    }

    /** Says that the driver's success may be {@link #overrule}d, so that the driver alone cannot order what depends on it. */
    public final void decideOnHost() {
        decidedOnHost = true;
    }

    public final boolean isDecidedOnHost() {
        return decidedOnHost;
    }

    /** Sets the failure to show, if any, when the driver's event completes. */
    public final void overrule(@Nullable RuntimeException failure) {
        verdict = failure;
    }

    /** Takes the timestamps of the command that this event stands for, before it completes. */
    public final void copyTimes(DeviceEvent real) {
        times = real.times;
    }

    /** Sends the command to the device. If that fails, the event is watched, since the command may run all the same. */
    public final void flush(long queue) {
        try {
            session.driver().flush(queue);
        } catch (DriverException e) {
            RuntimeException explained = session.explain(e);
            Session.quietly(() -> session.driver().flush(queue));
            watch();
            throw explained;
        }
    }

    public final Session session() {
        return session;
    }

    /** Valid between {@link #tryRetain()} and {@link #release()}. */
    public final long handle() {
        return handle;
    }

    /** Asks the driver, without waiting, whether the command has ended either way. */
    public final boolean isDone() {
        if (outcome == null) {
            poll();
        }
        return outcome != null;
    }

    /** Null while it is pending, and after success. */
    public final @Nullable RuntimeException failure() {
        Outcome known = outcome;
        return known == null ? null : known.failure;
    }

    final boolean isRetired() {
        return retired;
    }

    /** Leaves it to the context's watcher thread to see the command end. */
    public final void watch() {
        if (!retired && !watched) {
            watched = true;
            EventWatcher.of(session.context()).add(this);
        }
    }

    /** Calls a short action with the failure, or null, on the thread that sees the command end. */
    public final void whenEnded(Consumer<@Nullable RuntimeException> action) {
        lock.lock();
        try {
            if (outcome == null) {
                if (listeners == null) {
                    listeners = new ArrayList<>(2);
                }
                listeners.add(action);
                watch();
                return;
            }
        } finally {
            lock.unlock();
        }
        action.accept(failure());
    }

    /** As {@link #isDone()}, but if another thread is asking the driver, waits for it and asks again. */
    public final boolean settle() {
        if (outcome == null && !lock.isHeldByCurrentThread()) {
            lock.lock();
            pollAndUnlock();
        }
        return outcome != null;
    }

    final void poll() {
        if (!retired && !lock.isHeldByCurrentThread() && lock.tryLock()) {
            pollAndUnlock();
        }
    }

    private void pollAndUnlock() {
        List<Consumer<@Nullable RuntimeException>> due = null;
        try {
            if (!retired) {
                advance();
            }
            if (outcome != null) {
                // After a loss its references may remain, and whoever sees it done has no reason to look again.
                watch();
                due = listeners;
                listeners = null;
            }
        } finally {
            lock.unlock();
        }
        for (int i = 0; due != null && i < due.size(); i++) {
            try {
                due.get(i).accept(failure());
            } catch (RuntimeException e) {
                LOG.error("An action at the end of {} failed", name, e);
            }
        }
    }

    private void advance() {
        int status = ask();
        if (session.isLost()) {
            long now = System.nanoTime();
            if (outcome == null) {
                lossSeenAt = now;
                abandon();
            }
            if (status <= Driver.COMPLETE
                    || now - lossSeenAt > (unansweredPolls > 0 ? SILENCE_GRACE_NANOS : LOSS_GRACE_NANOS)) {
                retire(false);
            }
            outcome = outcome == null ? new Outcome(session.lossOf(name)) : outcome;
        } else if (status <= Driver.COMPLETE) {
            RuntimeException failure = status == Driver.COMPLETE ? verdict : failureFor(status);
            if (status == Driver.COMPLETE && profiled != null) {
                times = ProfileRecorder.of(session.context()).record(session, handle, profiled);
            }
            retire(failure == null);
            outcome = failure == null ? SUCCESS : new Outcome(failure);
        } else {
            driverStatus = status;
        }
    }

    private int ask() {
        try {
            int status = session.driver().eventStatus(handle);
            unansweredPolls = 0;
            return status;
        } catch (DriverException e) {
            // No answer does not mean that the command has stopped using its buffers.
            unansweredPolls++;
            if (!(session.explain(e) instanceof DeviceLostException) && unansweredPolls > MAX_UNANSWERED_POLLS) {
                session.lose(e);
            }
            return driverStatus;
        }
    }

    /** The device was lost before the command was seen to end. */
    void abandon() {}

    private RuntimeException failureFor(int status) {
        DriverException failure = new DriverException(name, status);
        if (!session.isLost() && !session.responds()) {
            session.lose(failure);
        }
        return session.explain(failure);
    }

    private void retire(boolean succeeded) {
        retired = true;
        release();
        for (int i = held.size() - 1; i >= 0; i--) {
            held.get(i).release(succeeded);
        }
        held = List.of();
    }

    @Override
    protected final void dispose() {
        Session.quietly(() -> session.driver().releaseEvent(handle));
    }

    @Override
    public final void await(Duration timeout) {
        await(Waits.nanos(timeout));
    }

    public final void await(long timeoutNanos) {
        if (!awaitEnd(timeoutNanos)) {
            throw new ComputeTimeoutException(name + " did not end within " + Waits.describe(timeoutNanos));
        }
        RuntimeException failure = failure();
        if (failure != null) {
            throw failure;
        }
    }

    /** Whether the command ended in time, either way. */
    public final boolean awaitEnd(long timeoutNanos) {
        if (isDone()) {
            return true;
        }
        try {
            return EventWait.await(this, timeoutNanos);
        } finally {
            watch();
        }
    }

    /** True once only, or repeated brief waits for one event would take every {@link BlockingWaiter}. */
    final boolean claimBlockingWaiter() {
        boolean first = !hadWaiter;
        hadWaiter = true;
        return first;
    }

    @Override
    public final CompletableFuture<Void> future() {
        CompletableFuture<Void> future = new CompletableFuture<>();
        if (isDone()) {
            tell(future);
        } else {
            whenEnded(failure -> session.context().completer().execute(() -> tell(future)));
        }
        return future;
    }

    private void tell(CompletableFuture<Void> future) {
        RuntimeException failure = failure();
        if (failure == null) {
            future.complete(null);
        } else {
            future.completeExceptionally(failure);
        }
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public final EventStatus status() {
        if (settle()) {
            return failure() == null ? EventStatus.COMPLETE : EventStatus.FAILED;
        }
        return switch (driverStatus) {
            case CL.CL_RUNNING -> EventStatus.RUNNING;
            case CL.CL_SUBMITTED -> EventStatus.SUBMITTED;
            default -> EventStatus.QUEUED;
        };
    }

    @Override
    public final long queuedNanos() {
        return time(0);
    }

    @Override
    public final long submittedNanos() {
        return time(1);
    }

    @Override
    public final long startedNanos() {
        return time(2);
    }

    @Override
    public final long endedNanos() {
        return time(3);
    }

    private long time(int which) {
        if (!settle() || times == null) {
            throw new IllegalStateException(name
                    + " has no timestamps: only a complete transfer, fill or kernel on a profiling queue has them");
        }
        return times[which];
    }

    @Override
    public final String toString() {
        return "Event " + name;
    }
}
