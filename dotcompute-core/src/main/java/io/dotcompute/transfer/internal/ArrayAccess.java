package io.dotcompute.transfer.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.RefCounted;
import io.dotcompute.device.internal.Retainable;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.ComputeTimeoutException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work's right to its device arrays. Readers share an array, a writer has it alone, and the rest wait in
 * order. A turn joins all its lines at once, so turns cannot deadlock. It lasts until its last holder lets go, which
 * after a time-out is the command that is still running.
 */
public final class ArrayAccess extends RefCounted implements Retainable {
    private static final ReentrantLock LOCK = new ReentrantLock();

    private final List<LockRequest> requests = new ArrayList<>(4);
    private int awaited;
    private @Nullable CompletableFuture<@Nullable Void> ready;

    /** Adds an array, before {@link #take()}. */
    public ArrayAccess on(Allocation allocation, boolean writes) {
        // Whoever comes first writes the zeros.
        boolean alone = writes || allocation.awaitsZeros();
        for (int i = 0; i < requests.size(); i++) {
            if (requests.get(i).lock == allocation.lock()) {
                requests.get(i).alone |= alone;
                return this;
            }
        }
        requests.add(new LockRequest(this, allocation.lock(), alone));
        return this;
    }

    /** Joins the lines without waiting. The caller must {@link #drop()} the turn. */
    public ArrayAccess take() {
        if (requests.isEmpty()) {
            return this;
        }
        LOCK.lock();
        try {
            for (int i = 0; i < requests.size(); i++) {
                requests.get(i).lock.checkOpen();
            }
            for (int i = 0; i < requests.size(); i++) {
                awaited += requests.get(i).lock.join(requests.get(i)) ? 0 : 1;
            }
            ready = awaited == 0 ? null : new CompletableFuture<>();
        } finally {
            LOCK.unlock();
        }
        return this;
    }

    /** Whether the arrays are free. */
    public boolean isReady() {
        return ready == null || ready.isDone();
    }

    /** Runs a short action once the arrays are free, or never if the turn is dropped before. */
    public void whenReady(Runnable action) {
        if (ready == null) {
            action.run();
        } else {
            Future<?> unused = ready.thenRun(action);
        }
    }

    /** Waits until the arrays are free. In a scope's body, the scope lends out its memory meanwhile. */
    public void await(CancellationToken token, long timeoutNanos) {
        CurrentScope.Lender lender = isReady() ? null : CurrentScope.current();
        if (lender == null) {
            awaitWithoutLending(token, timeoutNanos);
        } else {
            lender.await(this, token);
        }
    }

    public void awaitWithoutLending(CancellationToken token, long timeoutNanos) {
        if (!comesWithin(token, timeoutNanos)) {
            throw token.translate(overdue(token, timeoutNanos));
        }
    }

    public boolean comesWithin(CancellationToken token, long nanos) {
        if (ready == null || ready.isDone()) {
            return true;
        }
        for (LockRequest request : requests) {
            if (Thread.currentThread().equals(request.lock.editor)) {
                throw new IllegalStateException(token.name()
                        + " cannot use a device array inside that array's own edit. Use the buffer that edit gives");
            }
        }
        try {
            ready.get(token.remaining(nanos), TimeUnit.NANOSECONDS);
            return true;
        } catch (InterruptedException e) {
            throw Waits.interrupted("the device arrays of " + token.name());
        } catch (TimeoutException | ExecutionException e) {
            return false;
        }
    }

    public static ComputeTimeoutException overdue(CancellationToken token, long timeoutNanos) {
        return new ComputeTimeoutException(token.name() + " waited " + Waits.describe(timeoutNanos)
                + " for earlier work on its device arrays to end");
    }

    @Override
    public void retain() {
        if (!tryRetain()) {
            throw new IllegalStateException("The turn is over");
        }
    }

    @Override
    public void release(boolean succeeded) {
        release();
    }

    @Override
    protected void dispose() {
        if (requests.isEmpty()) {
            return;
        }
        List<Runnable> due = new ArrayList<>(0);
        LOCK.lock();
        try {
            for (int i = 0; i < requests.size(); i++) {
                requests.get(i).lock.leave(requests.get(i), due);
            }
        } finally {
            LOCK.unlock();
        }
        due.forEach(Runnable::run);
    }

    private static final class LockRequest {
        final ArrayAccess access;
        final ArrayLock lock;
        boolean alone;
        boolean admitted;

        LockRequest(ArrayAccess access, ArrayLock lock, boolean alone) {
            this.access = access;
            this.lock = lock;
            this.alone = alone;
        }
    }

    /** The users of one allocation, present and waiting. */
    static final class ArrayLock {
        private final Runnable free;
        private final Deque<LockRequest> waiting = new ArrayDeque<>(0);
        private int present;
        private boolean taken;
        private boolean closed;

        /** The thread that has the array for an edit, and would wait for itself. */
        volatile @Nullable Thread editor;

        ArrayLock(Runnable free) {
            this.free = free;
        }

        private void checkOpen() {
            if (closed) {
                throw new IllegalStateException("The device array is closed");
            }
        }

        private boolean join(LockRequest request) {
            if (waiting.isEmpty() && admit(request)) {
                return true;
            }
            waiting.add(request);
            return false;
        }

        private boolean admit(LockRequest request) {
            if (present > 0 && (taken || request.alone)) {
                return false;
            }
            present++;
            taken = request.alone;
            request.admitted = true;
            return true;
        }

        private void leave(LockRequest request, List<Runnable> due) {
            if (request.admitted) {
                present--;
            } else {
                waiting.remove(request);
            }
            while (!waiting.isEmpty() && admit(waiting.element())) {
                ArrayAccess next = waiting.remove().access;
                if (--next.awaited == 0) {
                    due.add(() -> requireNonNull(next.ready).complete(null));
                }
            }
            if (closed && present == 0) {
                due.add(free);
            }
        }

        /** Takes no more users, and frees the memory after the last. */
        void close() {
            boolean idle;
            LOCK.lock();
            try {
                idle = !closed && present == 0;
                closed = true;
            } finally {
                LOCK.unlock();
            }
            if (idle) {
                free.run();
            }
        }
    }
}
