package io.dotcompute.search;

import io.dotcompute.ComputeRuntime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The next version of an index, while it is being made. It writes nothing that a search can see, so it can be dropped at
 * any point. For one thread.
 */
final class Draft<T> {
    private static final int UPLOAD_FLOATS = 1 << 20;

    private final ComputeRuntime compute;
    private final Function<? super T, float[]> vectorOf;
    private final Layout layout;
    private final Version<T> base;
    private final List<Segment<T>> segments;
    private final List<DeviceRows> allocated = new ArrayList<>();
    private long losses;

    Draft(ComputeRuntime compute, Function<? super T, float[]> vectorOf, Layout layout, Version<T> base) {
        this.compute = compute;
        this.vectorOf = vectorOf;
        this.layout = layout;
        this.base = base;
        this.segments = new ArrayList<>(base.segments());
        this.losses = base.losses();
    }

    /** The arrays that it has made, whether or not its version still has them. */
    List<DeviceRows> allocated() {
        return allocated;
    }

    Version<T> toVersion() {
        List<Segment<T>> kept =
                segments.stream().filter(segment -> segment.liveCount() > 0).toList();
        return new Version<>(base.number() + 1, losses, kept.isEmpty() ? null : layout, kept);
    }

    void delete(long[] ascendingSerials) {
        segments.replaceAll(segment -> segment.without(ascendingSerials));
    }

    void append(List<? extends T> entries, long firstSerial) {
        for (int done = 0; done < entries.size(); ) {
            Segment<T> last = withRoomFor(entries.size() - done);
            int rows = Math.min(entries.size() - done, last.capacity() - last.count());
            for (int i = 0; i < rows; i++) {
                last.entries()[last.count() + i] = entries.get(done + i);
                last.serials()[last.count() + i] = firstSerial + done + i;
            }
            Segment<T> longer = last.extendedBy(rows);
            upload(longer, last.count());
            segments.add(longer);
            done += rows;
        }
    }

    /** Takes the last segment off the list and grows it, or starts another if that one is full. */
    private Segment<T> withRoomFor(int rows) {
        boolean full = segments.isEmpty() || segments.get(segments.size() - 1).count() == layout.segmentRows();
        Segment<T> last = full ? null : segments.remove(segments.size() - 1);
        int needed = (int) Math.min(layout.segmentRows(), (long) rows + (last == null ? 0 : last.count()));
        if (last != null && needed <= last.capacity()) {
            return last;
        }
        long room = layout.maxRows()
                - segments.stream().mapToLong(Segment::capacity).sum();
        int capacity = layout.grownCapacity(last == null ? 0 : last.capacity(), needed);
        DeviceRows array = allocate((int) Math.max(needed, Math.min(capacity, room)));
        if (last == null) {
            return Segment.empty(array);
        }
        last.vectors().copyTo(array, last.count());
        return last.movedTo(array);
    }

    /** Replaces a range of segments with one that has just their live rows. */
    void compact(int from, int to) {
        List<Segment<T>> range = segments.subList(from, to);
        Segment<T> merged = Segment.empty(
                allocate(range.stream().mapToInt(Segment::liveCount).sum()));
        for (Segment<T> part : range) {
            int[] rows = part.liveRows();
            part.vectors().gather(rows, merged.vectors(), merged.count());
            for (int i = 0; i < rows.length; i++) {
                merged.entries()[merged.count() + i] = part.entries()[rows[i]];
                merged.serials()[merged.count() + i] = part.serials()[rows[i]];
            }
            merged = merged.extendedBy(rows.length);
        }
        range.clear();
        range.add(merged);
    }

    /** Fills new arrays in place of those that a device loss took. */
    void reload(long lossesNow) {
        losses = lossesNow;
        segments.replaceAll(lost -> {
            Segment<T> segment = lost.movedTo(allocate(lost.capacity()));
            upload(segment, 0);
            return segment;
        });
    }

    private DeviceRows allocate(int capacity) {
        DeviceRows array = DeviceRows.allocate(compute, layout.precision(), capacity, layout.dimensions());
        allocated.add(array);
        return array;
    }

    private void upload(Segment<T> segment, int firstRow) {
        int dimensions = layout.dimensions();
        int blockRows = Math.min(segment.count() - firstRow, UPLOAD_FLOATS / dimensions);
        float[] block = new float[blockRows * dimensions];
        for (int start = firstRow; start < segment.count(); start += blockRows) {
            int rows = Math.min(blockRows, segment.count() - start);
            for (int i = 0; i < rows; i++) {
                if (segment.isLive(start + i)) {
                    T entry = segment.entry(start + i);
                    float[] vector = vectorOf.apply(entry);
                    UnitVectors.checkDimensions(vector.length, dimensions, () -> nameOf(entry));
                    UnitVectors.normalize(vector, block, i * dimensions, () -> nameOf(entry));
                } else {
                    Arrays.fill(block, i * dimensions, (i + 1) * dimensions, 0);
                }
            }
            segment.vectors().upload(start, block, rows);
        }
    }

    static String nameOf(Object entry) {
        return "The vector of " + entry;
    }
}
