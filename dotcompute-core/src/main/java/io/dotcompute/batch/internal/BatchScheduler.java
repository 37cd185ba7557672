package io.dotcompute.batch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.DaemonThreads;
import io.dotcompute.error.ComputeOverloadException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;

/**
 * Runs requests in a few slots. A request that finds a free slot runs at once. The others queue by key, and a slot that
 * comes free takes as many as fit from the next key in rotation, so that no key starves.
 */
public final class BatchScheduler<Q extends BatchRequest<?>> implements AutoCloseable {

    private static final int LOCK_SPINS = 500;

    final BatchRegistry registry;
    final long runTimeoutNanos;
    private final int slots;

    private final long capacity;
    private final Consumer<List<Q>> runner;
    private final ExecutorService threads;
    private final ReentrantLock lock = new ReentrantLock();

    /** The queued requests by key, with the next key to be served first. */
    private final Map<Object, Deque<Q>> queues = new LinkedHashMap<>();

    private volatile int running;
    private int waiting;
    private boolean closed;

    /**
     * @param capacity the most weight in one batch
     * @param runner runs a batch and gives each request its outcome. What it throws fails those that have none yet
     */
    public BatchScheduler(
            BatchRegistry registry, int slots, long capacity, long runTimeoutNanos, Consumer<List<Q>> runner) {
        this.registry = registry;
        this.slots = slots;

        this.capacity = capacity;
        this.runTimeoutNanos = runTimeoutNanos;
        this.runner = runner;
        this.threads = DaemonThreads.pool("dotcompute-batcher", slots, Integer.MAX_VALUE);
        registry.open.add(this);
    }

    /**
     * Takes a slot for a request that its caller will run alone, and then {@link #release}.
     *
     * @param mostRunning gives false if so many slots are taken
     */
    public boolean tryAcquire(BatchCounters counters, int mostRunning) {
        if (running >= mostRunning) {
            return false;
        }
        lock();
        try {
            if (closed || running >= Math.min(slots, mostRunning)) {
                return false;
            }
            occupy(1);
        } finally {
            lock.unlock();
        }
        counters.started(0);
        return true;
    }

    public void release() {
        dispatch(releaseAndTake());
    }

    /** Queues a request, or starts it on one of the scheduler's threads if a slot is free. */
    public void submit(Q request) {
        List<Q> batch;
        lock();
        try {
            if (closed) {
                throw refusal(request);
            }
            if (waiting >= registry.maxWaiters && running >= slots) {
                request.counters.refused.increment();
                throw new ComputeOverloadException(request.token.name()
                        + " was refused, since too many requests are waiting for a batch" + describe());
            }
            queues.computeIfAbsent(request.key, key -> new ArrayDeque<>()).add(request);
            setQueued(request, true);
            batch = take();
        } finally {
            lock.unlock();
        }
        dispatch(batch);
    }

    /** False if the request is not queued. */
    boolean withdraw(BatchRequest<?> request) {
        if (!request.queued) {
            return false;
        }
        lock();
        try {
            Deque<Q> queue = queues.get(request.key);
            if (queue == null || !queue.remove(request)) {
                return false;
            }
            setQueued(request, false);
            if (queue.isEmpty()) {
                queues.remove(request.key);
            }
            return true;
        } finally {
            lock.unlock();
        }
    }

    private void setQueued(BatchRequest<?> request, boolean queued) {
        request.queued = queued;
        waiting += queued ? 1 : -1;
        request.counters.waiting.add(queued ? 1 : -1);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Written under the lock.
    private void occupy(int change) {
        running += change;
    }

    /** Under the lock: the next batch with a slot taken for it, or none. */
    private List<Q> take() {
        if (running >= slots || queues.isEmpty()) {
            return List.of();
        }
        Object key = queues.keySet().iterator().next();
        Deque<Q> queue = requireNonNull(queues.remove(key));
        List<Q> batch = new ArrayList<>();
        long now = System.nanoTime();
        for (long room = capacity; !queue.isEmpty() && (batch.isEmpty() || queue.element().weight <= room); ) {
            Q request = queue.remove();
            request.startedAt = now;
            setQueued(request, false);
            room -= request.weight;
            batch.add(request);
        }
        if (!queue.isEmpty()) {
            queues.put(key, queue);
        }
        occupy(1);
        return batch;
    }

    private List<Q> releaseAndTake() {
        lock();
        try {
            occupy(-1);
            return take();
        } finally {
            lock.unlock();
        }
    }

    private void dispatch(List<Q> batch) {
        if (!batch.isEmpty()) {
            try {
                threads.execute(() -> runWhileBusy(batch));
            } catch (RejectedExecutionException closedMeanwhile) {
                batch.forEach(request -> request.fail(refusal(request)));
            }
        }
    }

    /** The thread goes on to the next batch itself, which spares that batch the wake-up of another. */
    private void runWhileBusy(List<Q> first) {
        for (List<Q> batch = first; !batch.isEmpty(); batch = releaseAndTake()) {
            long now = System.nanoTime();
            long[] queuedNanos = new long[batch.size()];
            for (int i = 0; i < queuedNanos.length; i++) {
                queuedNanos[i] = now - batch.get(i).queuedAt;
                batch.get(i).queuedNanos = queuedNanos[i];
            }
            try {
                batch.get(0).counters.started(queuedNanos);
                runner.accept(batch);
            } catch (Throwable e) {
                batch.forEach(request -> request.fail(e));
            }
            // An interrupt that one batch's code left behind must not fail the next.
            Thread.interrupted();
        }
    }

    String describe() {
        return " (running=" + running + ", slots=" + slots + ", waiting=" + waiting + ")";
    }

    /** The lock is held for a moment, and a thread that parks on it takes a hundred times as long to wake. */
    private void lock() {
        for (int spins = 0; spins < LOCK_SPINS; spins++) {
            if (!lock.isLocked() && lock.tryLock()) {
                return;
            }
            Thread.onSpinWait();
        }
        lock.lock();
    }

    private static IllegalStateException refusal(BatchRequest<?> request) {
        return new IllegalStateException(request.token.name() + " cannot run, since its batcher or runtime is closed");
    }

    /** Fails the requests that are queued. Batches that have started go on. */
    @Override
    public void close() {
        List<Q> queued = new ArrayList<>();
        lock.lock();
        try {
            closed = true;
            queues.values().forEach(queued::addAll);
            queues.clear();
            queued.forEach(request -> setQueued(request, false));
        } finally {
            lock.unlock();
        }
        queued.forEach(request -> request.fail(refusal(request)));
        threads.shutdown();
        registry.open.remove(this);
    }
}
