package io.dotcompute.search;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.error.DeviceLostException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;

/** Holds an index's present version, and frees device arrays when no batch can be reading them. */
final class Versions<T> {
    /** Each array has another size than the last, so the pool would keep a large one idle and never reuse it. */
    private static final long TRIM_FROM_ELEMENTS = 1 << 22;

    private final ComputeRuntime compute;
    private final String name;
    private final ReentrantReadWriteLock readers = new ReentrantReadWriteLock();
    private volatile Version<T> present;
    private volatile boolean closed;
    private long untrimmedElements;

    Versions(ComputeRuntime compute, String name) {
        this.compute = compute;
        this.name = name;
        this.present = new Version<>(0, compute.context().losses(), null, List.of());
    }

    /** Its arrays may be freed at any time, unless the caller is the writer. */
    Version<T> present() {
        return present;
    }

    void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The index " + name + " is closed");
        }
    }

    boolean isLost(Version<T> version) {
        return version.losses() != compute.context().losses();
    }

    /** Keeps the present version's arrays open during the action. */
    <R> R read(Function<Version<T>, R> action) {
        readers.readLock().lock();
        try {
            Version<T> version = present;
            checkOpen();
            if (isLost(version)) {
                throw new DeviceLostException("The device was lost while a search of " + name + " was queued", null);
            }
            return action.apply(version);
        } finally {
            readers.readLock().unlock();
        }
    }

    // The rest is for one writer at a time.

    /** @param made the arrays that were allocated on the way to this version */
    void publish(Version<T> next, List<DeviceRows> made) {
        List<DeviceRows> unused = new ArrayList<>(made);
        unused.addAll(arraysOf(present));
        unused.removeAll(arraysOf(next));
        present = next;
        free(unused);
    }

    /** For a version that is lost, whose arrays still count against the budget. */
    void freePresent() {
        free(arraysOf(present));
    }

    void close() {
        closed = true;
        publish(new Version<>(present.number() + 1, present.losses(), null, List.of()), List.of());
    }

    @SuppressWarnings("LockNotBeforeTry") // Taking the lock is the wait, and nothing runs under it.
    void free(List<DeviceRows> arrays) {
        if (arrays.isEmpty()) {
            return;
        }
        // Waits for the batches that are running, which the kernel time-out bounds. Later ones see other arrays.
        readers.writeLock().lock();
        readers.writeLock().unlock();
        for (DeviceRows rows : arrays) {
            rows.array().close();
            untrimmedElements += rows.start(rows.capacity);
        }
        if (untrimmedElements >= TRIM_FROM_ELEMENTS) {
            untrimmedElements = 0;
            compute.memoryPool().trim();
        }
    }

    private static List<DeviceRows> arraysOf(Version<?> version) {
        return version.segments().stream().map(Segment::vectors).toList();
    }
}
