package io.dotcompute.transfer.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.device.internal.RefCounted;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.ComputeTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * The locks that one piece of work needs on its device arrays. Readers share an array, and a writer has it alone. An
 * access joins all its queues at once, so accesses cannot deadlock. It lasts until its last reference is released, which
 * after a time-out is that of the command that is still running.
 */
public final class ArrayAccess extends RefCounted {
    private final List<LockRequest> requests = new ArrayList<>(4);
    private int awaited;
    private @Nullable CompletableFuture<@Nullable Void> granted;

    /** The part of an access that concerns one allocation. */
    final class LockRequest {
        final Allocation allocation;
        boolean exclusive;
        volatile boolean granted;

        LockRequest(Allocation allocation, boolean exclusive) {
            this.allocation = allocation;
            this.exclusive = exclusive;
        }

        /** Under the mutex. */
        void grant(List<Runnable> due) {
            granted = true;
            if (--awaited == 0) {
                due.add(() -> requireNonNull(ArrayAccess.this.granted).complete(null));
            }
        }
    }

    /** Adds an array, before {@link #request()}. */
    public ArrayAccess on(Allocation allocation, boolean writes) {
        // Whoever comes first writes the zeros.
        boolean exclusive = writes || allocation.awaitsZeros();
        LockRequest known = find(allocation);
        if (known == null) {
            requests.add(new LockRequest(allocation, exclusive));
        } else {
            known.exclusive |= exclusive;
        }
        return this;
    }

    private @Nullable LockRequest find(Allocation allocation) {
        for (int i = requests.size() - 1; i >= 0; i--) {
            if (requests.get(i).allocation == allocation) {
                return requests.get(i);
            }
        }
        return null;
    }

    /** Locks the arrays or queues for them, without waiting. Unless this throws, the caller must release the access. */
    public ArrayAccess request() {
        int locked = 0;
        while (locked < requests.size() && tryLock(requests.get(locked))) {
            locked++;
        }
        if (locked < requests.size()) {
            for (LockRequest request : requests.subList(0, locked)) {
                request.allocation.lock().unlock(request);
                request.granted = false;
            }
            enqueue();
        }
        return this;
    }

    private static boolean tryLock(LockRequest request) {
        boolean locked = request.allocation.lock().tryLock(request.exclusive);
        request.granted = locked;
        return locked;
    }

    private void enqueue() {
        List<Runnable> due = new ArrayList<>(1);
        ReentrantLock mutex = requests.get(0).allocation.lock().mutex;
        mutex.lock();
        try {
            requests.forEach(request -> request.allocation.lock().checkOpen());
            awaited = requests.size();
            granted = new CompletableFuture<>();
            requests.forEach(request -> request.allocation.lock().enqueue(request, due));
        } finally {
            mutex.unlock();
        }
        due.forEach(Runnable::run);
    }

    /** Widens this granted access to cover another that was never requested, unless that would mean waiting. */
    boolean tryInclude(ArrayAccess other) {
        for (int i = 0; i < other.requests.size(); i++) {
            LockRequest wanted = other.requests.get(i);
            LockRequest held = find(wanted.allocation);
            if (held == null) {
                held = new LockRequest(wanted.allocation, wanted.exclusive);
                if (!tryLock(held)) {
                    return false;
                }
                requests.add(held);
            } else if (held.allocation.lock().tryReenter(wanted.exclusive && !held.exclusive)) {
                held.exclusive |= wanted.exclusive;
            } else {
                return false;
            }
        }
        return true;
    }

    /** Unlocks the arrays that the other access lacks. No command may still be using them. */
    void retainOnly(@Nullable ArrayAccess other) {
        for (LockRequest request : List.copyOf(requests)) {
            if (other == null || other.find(request.allocation) == null) {
                requests.remove(request);
                request.allocation.lock().unlock(request);
            }
        }
    }

    public boolean isGranted() {
        return granted == null || granted.isDone();
    }

    /** Runs a short action once the arrays are free, or never if the access is released before. */
    public void whenGranted(Runnable action) {
        if (granted == null) {
            action.run();
        } else {
            Future<?> unused = granted.thenRun(action);
        }
    }

    void await(CancellationToken token, long timeoutNanos) {
        if (!isGrantedWithin(token, timeoutNanos)) {
            throw token.translate(overdue(token, timeoutNanos));
        }
    }

    boolean isGrantedWithin(CancellationToken token, long nanos) {
        if (granted == null || granted.isDone()) {
            return true;
        }
        for (LockRequest request : requests) {
            if (Thread.currentThread().equals(request.allocation.lock().editor)) {
                throw new IllegalStateException(token.name()
                        + " cannot use a device array inside that array's own edit. Use the buffer that edit gives");
            }
        }
        try {
            granted.get(token.remaining(nanos), TimeUnit.NANOSECONDS);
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

    void checkIntact() {
        for (int i = 0; i < requests.size(); i++) {
            requests.get(i).allocation.checkIntact();
        }
    }

    @Override
    protected void dispose() {
        for (int i = 0; i < requests.size(); i++) {
            requests.get(i).allocation.lock().unlock(requests.get(i));
        }
    }
}
