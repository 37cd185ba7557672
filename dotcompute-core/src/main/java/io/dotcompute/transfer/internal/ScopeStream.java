package io.dotcompute.transfer.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.error.internal.Throwables;
import io.dotcompute.memory.internal.AllocationGroup;
import io.dotcompute.memory.internal.BlockPool;
import io.dotcompute.memory.internal.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The stream that all operations of a scope share. Each runs between {@link #begin} and {@link #close()}, and may
 * {@link #defer} its wait. While work is deferred, the stream keeps its queue and its device arrays. It drains before it
 * blocks on anything else, and a timer drains it if the scope's body is busy elsewhere, so it cannot cause a deadlock.
 */
public final class ScopeStream extends CommandStream {
    /** Bounds the commands in flight, and the work that still runs after the scope is cancelled. */
    private static final int MAX_DEFERRED = 256;

    /** The same for a scope with a deadline, which expects the device to be free soon after it. */
    private static final int MAX_DEFERRED_WITH_DEADLINE = 16;

    private static final long IDLE_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final long SPILL_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** A larger buffer is only reused while work is deferred: that work may be about to free one. */
    private static final long LARGEST_NEW_BUFFER = 1 << 20;

    private final CancellationToken scopeToken;
    private final AllocationGroup group = new AllocationGroup();

    /** Held during an operation, which keeps the timer out. */
    final ReentrantLock lock = new ReentrantLock();

    private List<Runnable> afterOperation = new ArrayList<>(0);
    private boolean hasChecks;
    private @Nullable Runnable statusReadBack;
    private @Nullable ArrayAccess wanted;
    private boolean timerSet;
    private boolean recentlyUsed;
    private volatile @Nullable Throwable failure;
    private volatile boolean unreported;

    public ScopeStream(DeviceResources resources, CancellationToken token) {
        super(resources, token);
        this.scopeToken = token;
    }

    public CancellationToken scopeToken() {
        return scopeToken;
    }

    /** Starts an operation, which {@link #close()} ends. */
    public ScopeStream begin(CancellationToken operation) {
        lock.lock();
        token = operation;
        if (access == null) {
            access = new ArrayAccess();
        }
        return this;
    }

    /** A failed scope takes no transfers, but its body may still use device arrays. */
    boolean accepts(DeviceResources device) {
        return device.equals(resources) && failure == null && !scopeToken.hasEnded();
    }

    @Override
    public void request(ArrayAccess arrays) {
        wanted = arrays;
    }

    @Override
    public void awaitAccess() {
        ArrayAccess arrays = wanted;
        if (deferred.size() >= (scopeToken.hasOwnDeadline() ? MAX_DEFERRED_WITH_DEADLINE : MAX_DEFERRED)
                || unreported) {
            drain();
        }
        if (arrays == null) {
            return;
        }
        if (!requireNonNull(access).tryInclude(arrays)) {
            finish();
            releaseAll();
            access = arrays.request();
            awaitSpilling(arrays, token);
        }
        arrays.checkIntact();
    }

    /** The arrays' present user may be waiting for memory, so the scope moves its own to the host if anyone is. */
    void awaitSpilling(ArrayAccess arrays, CancellationToken waiter) {
        BlockPool memory = resources.memory().device();
        long start = System.nanoTime();
        while (!arrays.isGrantedWithin(waiter, SPILL_CHECK_NANOS)) {
            waiter.check();
            long left = resources.timeoutNanos() - (System.nanoTime() - start);
            if (left <= 0) {
                throw ArrayAccess.overdue(waiter, resources.timeoutNanos());
            }
            if (memory.hasWaiters()) {
                try {
                    memory.whileSpilled(
                            group, () -> arrays.await(waiter, left), waiter.remaining(memory.timeoutNanos()));
                } catch (RuntimeException e) {
                    fail(e);
                    throw waiter.translate(e);
                }
            }
        }
    }

    @Override
    Buffer[] acquire(BlockPool pool, LeaseLifetime lifetime, long[] sizes) {
        AllocationGroup owner = pool.equals(resources.memory().device()) ? group : null;
        if (isOpen()) {
            Buffer[] ready =
                    pool.tryAcquire(sizes, lifetime, owner, LongStream.of(sizes).sum() <= LARGEST_NEW_BUFFER);
            if (ready != null) {
                return ready;
            }
            drain();
        }
        return owner == null
                ? super.acquire(pool, lifetime, sizes)
                : pool.acquire(sizes, owner, token.remaining(pool.timeoutNanos()));
    }

    @Override
    public void defer(Completion completion) {
        deferred.add(completion);
        if (!timerSet) {
            timerSet = true;
            setTimer();
        }
    }

    /** It is left to expire, since a timer that is first in line costs its setter the wake-up of a thread. */
    private void setTimer() {
        Future<?> unused = resources.context().schedule(this::drainIfIdle, IDLE_NANOS);
    }

    /** Notes that a deferred launch may fault. Before the next wait, {@code readBack} enqueues the read of its status. */
    public void checkAtNextWait(Runnable readBack) {
        statusReadBack = readBack;
        hasChecks = true;
    }

    public boolean hasChecks() {
        return hasChecks;
    }

    @Override
    public void awaitChecks() {
        if (hasChecks() || unreported) {
            finish();
        }
    }

    @Override
    public void finish() {

        if (unreported) {
            unreported = false;
            throw Throwables.rethrow(requireNonNull(failure));
        }
        requestStatus();
        super.finish();
    }

    private void requestStatus() {
        try {
            if (statusReadBack != null) {
                statusReadBack.run();
                statusReadBack = null;
            }
        } catch (RuntimeException | Error e) {
            endDeferred(e);
            throw e;
        }
    }

    @Override
    @Nullable
    Throwable endDeferred(@Nullable Throwable cause) {
        statusReadBack = null;
        hasChecks = false;
        Throwable first = deferred.isEmpty() ? null : super.endDeferred(cause);
        if (first != null) {
            fail(first);
        }
        return first;
    }

    @Override
    public void drain() {
        super.drain();
        if (access != null) {
            access.retainOnly(wanted);
        }
    }

    /** Waits for the deferred work, between operations. */
    public void awaitDeferred() {
        try (ScopeStream stream = begin(scopeToken)) {
            stream.finish();
        }
    }

    private void drainIfIdle() {
        if (!lock.tryLock()) {
            setTimer();
            return;
        }
        try {
            if (!recentlyUsed && !deferred.isEmpty()) {
                requestStatus();
                flush();
                if (isIdle() || scopeToken.remaining(1) == 0) {
                    finish();
                }
            }
        } catch (Throwable e) {
            unreported = true;
        } finally {
            timerSet = !deferred.isEmpty();
            if (timerSet) {
                setTimer();
            }
            endOperation(false);
        }
    }

    /** Fails the scope, since its arrays may be partly written. Only the first cause counts. */
    public void fail(Throwable cause) {
        if (failure == null) {
            failure = cause;
        }
    }

    /** The failure that the scope's body has been told of, if any. */
    public @Nullable Throwable reportedFailure() {
        if (failure == null) {
            return null;
        }
        // The timer may be between noting the failure and marking it as unreported.
        lock.lock();
        try {
            return unreported ? null : failure;
        } finally {
            lock.unlock();
        }
    }

    /** A failure that the timer has found, which the next operation or wait will throw. */
    public @Nullable Throwable unreportedFailure() {
        return unreported ? failure : null;
    }

    @Override
    public void close() {
        endOperation(true);
    }

    /** Runs the user's code, such as a listener, once the present operation has let go of the stream. */
    public void afterOperation(Runnable action) {
        afterOperation.add(action);
    }

    private void endOperation(boolean used) {
        List<Runnable> due = afterOperation.isEmpty() ? List.of() : afterOperation;
        afterOperation = due.isEmpty() ? afterOperation : new ArrayList<>(0);
        try {
            wanted = null;
            token = scopeToken;
            recentlyUsed = used;
            if (deferred.isEmpty()) {
                releaseAll();
            }
        } finally {
            lock.unlock();
            due.forEach(Runnable::run);
        }
    }

    /** Ends the stream without waiting. */
    public void abandon(Throwable cause) {
        try (ScopeStream stream = begin(scopeToken)) {
            stream.endDeferred(cause);
        }
    }
}
