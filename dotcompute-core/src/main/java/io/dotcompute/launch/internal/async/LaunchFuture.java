package io.dotcompute.launch.internal.async;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.launch.internal.device.MergedRequest;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The future of asynchronous work. Whoever completes it from outside stops the work first. If that
 * takes too long, the future stays pending, and fails once the work has stopped. */
final class LaunchFuture extends CompletableFuture<Void> {
    private enum State {
        WAITING,
        RUNNING,
        ENDED
    }

    private final CancellationToken token;
    private final Executor completer;
    private final Executor launchers;
    private final ReentrantLock lock = new ReentrantLock();
    private State state = State.WAITING;
    /** These two are dropped at the end, so that a kept future keeps no arrays. */
    private @Nullable Supplier<@Nullable MergedRequest> body;

    private @Nullable Consumer<@Nullable Throwable> end;
    private @Nullable Thread runner;
    private @Nullable Future<?> timer;
    private @Nullable Throwable stoppedBy;
    private boolean stopperLeft;

    /** {@code end} is called exactly once, whether or not the body runs. A body that queues for merging gives its request. */
    LaunchFuture(
            CancellationToken token,
            Executor completer,
            Executor launchers,
            Supplier<@Nullable MergedRequest> body,
            Consumer<@Nullable Throwable> end,
            Consumer<LaunchFuture> forget) {
        this.token = token;
        this.completer = completer;
        this.launchers = launchers;
        this.body = body;
        this.end = failure -> {
            forget.accept(this);
            end.accept(failure);
        };
    }

    CancellationToken token() {
        return token;
    }

    /** Sets what ends the present wait, in place of the one before. */
    void setTimer(@Nullable Future<?> next) {
        lock.lock();
        try {
            if (timer != null) {
                timer.cancel(false);
            }
            timer = next;
            if (next != null && state != State.WAITING) {
                next.cancel(false);
            }
        } finally {
            lock.unlock();
        }
    }

    private boolean leaveWaiting(State next) {
        lock.lock();
        try {
            if (state != State.WAITING) {
                return false;
            }
            state = next;
            runner = next == State.RUNNING ? Thread.currentThread() : null;
            setTimer(null);
            return true;
        } finally {
            lock.unlock();
        }
    }

    void run() {
        if (!leaveWaiting(State.RUNNING)) {
            return;
        }
        Throwable failure = null;
        try {
            MergedRequest queued = requireNonNull(body).get();
            if (queued != null && suspend(queued)) {
                return;
            }
        } catch (Throwable e) {
            failure = e;
        }
        Throwable stop;
        boolean settles;
        lock.lock();
        try {
            state = State.ENDED;
            runner = null;
            stop = stoppedBy;
            settles = stop == null || stopperLeft;
        } finally {
            lock.unlock();
        }
        Thread.interrupted();
        finish(stop != null ? stop : failure, settles);
    }

    /** Frees the thread until the merged launch has ended. False if the work has been stopped. */
    private boolean suspend(MergedRequest queued) {
        lock.lock();
        try {
            if (stoppedBy != null) {
                return false;
            }
            state = State.WAITING;
            runner = null;
            body = () -> {
                queued.finish();
                return null;
            };
        } finally {
            lock.unlock();
        }
        // Listeners must not run on a thread that has a slot.
        queued.whenDone(
                (status, failure) -> (MergedRequest.isOverrun(status) ? launchers : completer).execute(this::run));
        return true;
    }

    /** Fails the work if it is not running. */
    void refuse(Throwable failure) {
        if (leaveWaiting(State.ENDED)) {
            finish(failure, true);
        }
    }

    private void finish(@Nullable Throwable failure, boolean settles) {
        try {
            requireNonNull(end).accept(failure);
        } finally {
            body = null;
            end = null;
            if (settles) {
                completer.execute(() -> settle(failure));
            }
        }
    }

    private void settle(@Nullable Throwable failure) {
        if (failure == null) {
            super.complete(null);
        } else {
            super.completeExceptionally(failure);
        }
    }

    private boolean stop(Throwable cause) {
        boolean wasWaiting;
        lock.lock();
        try {
            wasWaiting = leaveWaiting(State.ENDED);
            if (!wasWaiting) {
                if (state == State.ENDED) {
                    return true;
                }
                stoppedBy = cause;
                // First, or a scope whose body swallows the interrupt could still succeed.
                token.abort();
                requireNonNull(runner).interrupt();
            }
        } finally {
            lock.unlock();
        }
        if (wasWaiting) {
            finish(cause, false);
            return true;
        }
        if (token.stop()) {
            return true;
        }
        lock.lock();
        try {
            stopperLeft = true;
            return state == State.ENDED;
        } finally {
            lock.unlock();
        }
    }

    private CancellationException cancellation() {
        return new CancellationException(token.name() + " was cancelled");
    }

    @Override
    public boolean cancel(boolean mayInterruptIfRunning) {
        return stop(cancellation()) && super.cancel(mayInterruptIfRunning);
    }

    @Override
    public boolean complete(@Nullable Void value) {
        return stop(cancellation()) && super.complete(null);
    }

    @Override
    public boolean completeExceptionally(Throwable failure) {
        return stop(requireNonNull(failure)) && super.completeExceptionally(failure);
    }
}
