package io.dotcompute.transfer.internal;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The read-write lock of one allocation, with a first-come queue. Unlike the JDK's, it belongs to no thread and its
 * waiters need none. While nobody waits, locking and unlocking are one compare-and-set each.
 */
final class ArrayLock {
    private static final int COUNT = (1 << 29) - 1;
    private static final int EXCLUSIVE = 1 << 29;

    /** There are waiters, or the array is closed. The state then changes only under the mutex. */
    private static final int CONTENDED = 1 << 30;

    private final AtomicInteger state = new AtomicInteger();
    private final Deque<ArrayAccess.LockRequest> waiting = new ArrayDeque<>(0);
    private final Runnable free;
    private boolean closed;

    /** Shared by all arrays of a context, so that an access joins all its queues at once. */
    final ReentrantLock mutex;

    /** The thread that has the array for an edit, and would wait for itself. */
    volatile @Nullable Thread editor;

    ArrayLock(ReentrantLock mutex, Runnable free) {
        this.mutex = mutex;
        this.free = free;
    }

    boolean tryLock(boolean exclusive) {
        for (int seen = state.get(); (seen & CONTENDED) == 0 && admits(seen, exclusive); seen = state.get()) {
            if (state.compareAndSet(seen, (seen + 1) | (exclusive ? EXCLUSIVE : 0))) {
                return true;
            }
        }
        return false;
    }

    /** For a holder: whether it may use the array once more, which it may not while others wait. */
    boolean tryReenter(boolean upgrade) {
        return upgrade ? state.compareAndSet(1, 1 | EXCLUSIVE) : (state.get() & CONTENDED) == 0;
    }

    private static boolean admits(int state, boolean exclusive) {
        return (state & COUNT) == 0 || (!exclusive && (state & EXCLUSIVE) == 0);
    }

    private static int withoutOneHolder(int state) {
        return (state - 1) & ~EXCLUSIVE;
    }

    /** Under the mutex. */
    void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The device array is closed");
        }
    }

    /** Under the mutex. The request may be granted at once. */
    void enqueue(ArrayAccess.LockRequest request, List<Runnable> due) {
        state.updateAndGet(seen -> seen | CONTENDED);
        waiting.add(request);
        grant(due);
    }

    /** Gives up a request, granted or not. */
    void unlock(ArrayAccess.LockRequest request) {
        for (int seen = state.get(); request.granted && (seen & CONTENDED) == 0; seen = state.get()) {
            if (state.compareAndSet(seen, withoutOneHolder(seen))) {
                return;
            }
        }
        change(() -> {
            if (request.granted) {
                state.set(withoutOneHolder(state.get()));
            } else {
                waiting.remove(request);
            }
        });
    }

    /** Refuses new users, and frees the memory after the last. */
    void close() {
        change(() -> closed = true);
    }

    private void change(Runnable action) {
        List<Runnable> due = new ArrayList<>(0);
        mutex.lock();
        try {
            state.updateAndGet(seen -> seen | CONTENDED);
            action.run();
            grant(due);
        } finally {
            mutex.unlock();
        }
        due.forEach(Runnable::run);
    }

    /** Adds to {@code due} what must run once the mutex is free. */
    private void grant(List<Runnable> due) {
        while (!waiting.isEmpty() && admits(state.get(), waiting.element().exclusive)) {
            ArrayAccess.LockRequest next = waiting.remove();
            state.set((state.get() + 1) | (next.exclusive ? EXCLUSIVE : 0));
            next.grant(due);
        }
        if (closed && (state.get() & COUNT) == 0) {
            due.add(free);
        } else if (!closed && waiting.isEmpty()) {
            state.set(state.get() & ~CONTENDED);
        }
    }
}
