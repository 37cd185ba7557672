package io.dotcompute.search;

import static java.util.Objects.requireNonNull;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.memory.MemoryStatistics;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the changes to an index, one at a time: updates, compaction, and the reload after a device loss. */
final class IndexWriter<T> {
    private static final Logger LOG = LoggerFactory.getLogger(VectorIndex.class);
    private static final long TIMEOUT_NANOS = Duration.ofMinutes(10).toNanos();

    private final ComputeRuntime compute;
    private final String name;
    private final Precision precision;
    private final Function<? super T, float[]> vectorOf;
    private final Versions<T> versions;
    private final ReentrantLock lock = new ReentrantLock(true);
    private final Map<T, Long> serials = new HashMap<>();
    private long nextSerial;

    IndexWriter(
            ComputeRuntime compute,
            String name,
            Precision precision,
            Function<? super T, float[]> vectorOf,
            Versions<T> versions) {
        this.compute = compute;
        this.name = name;
        this.precision = precision;
        this.vectorOf = vectorOf;
        this.versions = versions;
    }

    void update(Collection<? extends T> removed, List<? extends T> added, Runnable commit) {
        checkDistinct(added);
        locked(() -> {
            reloadIfLost();
            long[] deleted = LongStream.concat(serialsOf(removed), serialsOf(added))
                    .sorted()
                    .distinct()
                    .toArray();
            if (deleted.length == 0 && added.isEmpty()) {
                commit.run();
                return;
            }
            Layout layout = versions.present().layout();
            if (layout == null) {
                layout = layoutFor(added.get(0));
            }
            makeRoom(layout, added.size());
            change(layout, draft -> {
                draft.delete(deleted);
                draft.append(added, nextSerial);
                commit.run();
            });
            removed.forEach(serials::remove);
            for (T entry : added) {
                // A put would keep the equal entry that this one replaces.
                serials.remove(entry);
                serials.put(entry, nextSerial++);
            }
            try {
                compact(layout, layout::isWasteful);
            } catch (RuntimeException e) {
                // The update stands, so its caller must not see a failure.
                LOG.warn("Compacting the index {} failed. The next update tries again", name, e);
            }
        });
    }

    private void checkDistinct(List<? extends T> added) {
        Set<T> seen = new HashSet<>();
        for (T entry : added) {
            if (!seen.add(requireNonNull(entry, "An entry is null"))) {
                throw new IllegalArgumentException("One update adds " + entry + " twice");
            }
        }
    }

    private LongStream serialsOf(Collection<? extends T> entries) {
        return entries.stream()
                .mapToLong(entry -> serials.getOrDefault(entry, -1L))
                .filter(serial -> serial >= 0);
    }

    private Layout layoutFor(T first) {
        int dimensions = vectorOf.apply(first).length;
        UnitVectors.checkDimensions(dimensions, 0, () -> Draft.nameOf(first));
        return Layout.of(compute, precision, dimensions);
    }

    /** The rows that an update deletes stay until it has ended, so they make no room for it. */
    private void makeRoom(Layout layout, int rows) {
        Version<T> version = versions.present();
        if ((long) version.size() + rows > layout.maxRows()) {
            throw new RequestTooLargeException("The device is full: the index " + name + " has " + version.size()
                    + " vectors and cannot take " + rows + " more, since the memory budget of "
                    + compute.memoryPool().statistics().maxBytes() + " bytes has room for " + layout.maxRows()
                    + ". Delete some, raise the budget"
                    + (precision == Precision.FLOAT ? ", or use half precision" : ", or use fewer dimensions"));
        }
        if (rows > 0
                && version.capacity() + rows > layout.maxRows()
                && !version.segments().isEmpty()) {
            Segment<T> last = version.segments().get(version.segments().size() - 1);
            if (version.capacity() - last.capacity() + last.count() + rows > layout.maxRows()) {
                compact(layout, segment -> segment.capacity() > segment.liveCount());
            }
        }
    }

    /** Rewrites one segment at a time, so that it needs the memory of one. Small neighbours become one segment. */
    private void compact(Layout layout, Predicate<Segment<T>> wasteful) {
        for (int first = 0; first < versions.present().segments().size(); first++) {
            List<Segment<T>> segments = versions.present().segments();
            long rows = segments.get(first).liveCount();
            int end = first + 1;
            while (end < segments.size()
                    && layout.fitsOneSegment(rows + segments.get(end).liveCount())) {
                rows += segments.get(end++).liveCount();
            }
            if ((end > first + 1 || wasteful.test(segments.get(first))) && isFree(layout.bytes(rows))) {
                int from = first;
                int to = end;
                change(layout, draft -> draft.compact(from, to));
            }
        }
    }

    /** Compaction can wait for a later update, where waiting for memory would hold up this one. */
    private boolean isFree(long bytes) {
        MemoryStatistics memory = compute.memoryPool().statistics();
        return memory.liveBytes() + bytes <= memory.maxBytes();
    }

    private void change(Layout layout, Consumer<Draft<T>> steps) {
        Draft<T> draft = new Draft<>(compute, vectorOf, layout, versions.present());
        try {
            steps.accept(draft);
        } catch (RuntimeException | Error e) {
            versions.free(draft.allocated());
            throw e;
        }
        versions.publish(draft.toVersion(), draft.allocated());
    }

    /** The present version, which is first loaded again if the device has been lost. */
    Version<T> loaded() {
        versions.checkOpen();
        if (versions.isLost(versions.present())) {
            locked(this::reloadIfLost);
        }
        return versions.present();
    }

    private void reloadIfLost() {
        Version<T> version = versions.present();
        long losses = compute.context().losses();
        if (version.losses() == losses) {
            return;
        }
        Layout layout = version.layout();
        if (layout == null) {
            versions.publish(new Version<>(version.number() + 1, losses, null, List.of()), List.of());
        } else {
            versions.freePresent();
            change(layout, draft -> draft.reload(losses));
            LOG.info("Loaded the {} vectors of the index {} again after a device loss", version.size(), name);
        }
    }

    void close() {
        // The running change is bounded by the runtime's time-outs, and an interrupt must not leak the arrays.
        lock.lock();
        try {
            versions.close();
            serials.clear();
        } finally {
            lock.unlock();
        }
    }

    private void locked(Runnable action) {
        if (lock.isHeldByCurrentThread()) {
            throw new IllegalStateException("The index " + name + " cannot be changed from within its own update");
        }
        try {
            if (!lock.tryLock(TIMEOUT_NANOS, TimeUnit.NANOSECONDS)) {
                throw new ComputeTimeoutException(
                        "Other threads have been changing the index " + name + " for " + Waits.describe(TIMEOUT_NANOS));
            }
        } catch (InterruptedException e) {
            throw Waits.interrupted("a change to the index " + name);
        }
        try {
            versions.checkOpen();
            action.run();
        } finally {
            lock.unlock();
        }
    }
}
