package io.dotcompute.transfer.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.Counted;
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
public final class Turn extends Counted implements Retainable {
    private static final ReentrantLock LOCK = new ReentrantLock();

    private final List<Place> places = new ArrayList<>(4);
    private int awaited;
    private @Nullable CompletableFuture<@Nullable Void> ready;

    /** Adds an array, before {@link #take()}. */
    public Turn on(Allocation allocation, boolean writes) {
        // Whoever comes first writes the zeros.
        boolean alone = writes || allocation.awaitsZeros();
        for (int i = 0; i < places.size(); i++) {
            if (places.get(i).line == allocation.line()) {
                places.get(i).alone |= alone;
                return this;
            }
        }
        places.add(new Place(this, allocation.line(), alone));
        return this;
    }

    /** Joins the lines without waiting. The caller must {@link #drop()} the turn. */
    public Turn take() {
        if (places.isEmpty()) {
            return this;
        }
        LOCK.lock();
        try {
            for (int i = 0; i < places.size(); i++) {
                places.get(i).line.checkOpen();
            }
            for (int i = 0; i < places.size(); i++) {
                awaited += places.get(i).line.join(places.get(i)) ? 0 : 1;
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
    public void await(Operation operation, long timeoutNanos) {
        ScopeThreads.Lender lender = isReady() ? null : ScopeThreads.current();
        if (lender == null) {
            awaitWithoutLending(operation, timeoutNanos);
        } else {
            lender.await(this, operation);
        }
    }

    public void awaitWithoutLending(Operation operation, long timeoutNanos) {
        if (!comesWithin(operation, timeoutNanos)) {
            throw operation.explain(overdue(operation, timeoutNanos));
        }
    }

    public boolean comesWithin(Operation operation, long nanos) {
        if (ready == null || ready.isDone()) {
            return true;
        }
        for (Place place : places) {
            if (Thread.currentThread().equals(place.line.editor)) {
                throw new IllegalStateException(operation.name()
                        + " cannot use a device array inside that array's own edit. Use the buffer that edit gives");
            }
        }
        try {
            ready.get(operation.limit(nanos), TimeUnit.NANOSECONDS);
            return true;
        } catch (InterruptedException e) {
            throw Waits.interrupted("the device arrays of " + operation.name());
        } catch (TimeoutException | ExecutionException e) {
            return false;
        }
    }

    public static ComputeTimeoutException overdue(Operation operation, long timeoutNanos) {
        return new ComputeTimeoutException(operation.name() + " waited " + Waits.describe(timeoutNanos)
                + " for earlier work on its device arrays to end");
    }

    @Override
    public void retain() {
        if (!tryHold()) {
            throw new IllegalStateException("The turn is over");
        }
    }

    @Override
    public void release(boolean succeeded) {
        drop();
    }

    @Override
    protected void dispose() {
        if (places.isEmpty()) {
            return;
        }
        List<Runnable> due = new ArrayList<>(0);
        LOCK.lock();
        try {
            for (int i = 0; i < places.size(); i++) {
                places.get(i).line.leave(places.get(i), due);
            }
        } finally {
            LOCK.unlock();
        }
        due.forEach(Runnable::run);
    }

    private static final class Place {
        final Turn turn;
        final Line line;
        boolean alone;
        boolean admitted;

        Place(Turn turn, Line line, boolean alone) {
            this.turn = turn;
            this.line = line;
            this.alone = alone;
        }
    }

    /** The users of one allocation, present and waiting. */
    static final class Line {
        private final Runnable free;
        private final Deque<Place> waiting = new ArrayDeque<>(0);
        private int present;
        private boolean taken;
        private boolean closed;

        /** The thread that has the array for an edit, and would wait for itself. */
        volatile @Nullable Thread editor;

        Line(Runnable free) {
            this.free = free;
        }

        private void checkOpen() {
            if (closed) {
                throw new IllegalStateException("The device array is closed");
            }
        }

        private boolean join(Place place) {
            if (waiting.isEmpty() && admit(place)) {
                return true;
            }
            waiting.add(place);
            return false;
        }

        private boolean admit(Place place) {
            if (present > 0 && (taken || place.alone)) {
                return false;
            }
            present++;
            taken = place.alone;
            place.admitted = true;
            return true;
        }

        private void leave(Place place, List<Runnable> due) {
            if (place.admitted) {
                present--;
            } else {
                waiting.remove(place);
            }
            while (!waiting.isEmpty() && admit(waiting.element())) {
                Turn next = waiting.remove().turn;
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
