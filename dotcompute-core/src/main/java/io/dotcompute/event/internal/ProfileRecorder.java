package io.dotcompute.event.internal;

import io.dotcompute.device.Context;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.event.CommandKind;
import io.dotcompute.event.CommandRecord;
import io.dotcompute.event.CommandSummary;
import io.dotcompute.event.ProfileSummary;
import io.dotcompute.event.Profiler;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The profiler's bounded memory. */
public final class ProfileRecorder implements Profiler {
    static final int MAX_RECORDS = 16_384;
    static final int MAX_NAMES = 256;
    private static final int MAX_NAME_LENGTH = 200;

    private final ReentrantLock lock = new ReentrantLock();
    private final ArrayDeque<CommandRecord> latest = new ArrayDeque<>();
    private final Map<Key, Totals> totals = new HashMap<>();
    private long dropped;
    private volatile boolean enabled;

    private record Key(String name, CommandKind kind) {}

    private record Row(
            String name,
            CommandKind kind,
            String queue,
            long bytes,
            int requests,
            long requestWaitNanos,
            long queuedNanos,
            long submittedNanos,
            long startedNanos,
            long endedNanos)
            implements CommandRecord {}

    private record Line(
            String name,
            CommandKind kind,
            long count,
            long totalNanos,
            double share,
            long medianNanos,
            long p95Nanos,
            long p99Nanos,
            long waitNanos,
            long bytes)
            implements CommandSummary {
        @Override
        public double bytesPerSecond() {
            return totalNanos == 0 ? 0 : bytes * 1e9 / totalNanos;
        }
    }

    private record Summary(
            List<CommandSummary> commands,
            long spanNanos,
            long busyNanos,
            long overlapNanos,
            List<Overlap> overlaps,
            long droppedRecords)
            implements ProfileSummary {}

    private static final class Totals {
        final Histogram durations = new Histogram(2);
        long nanos;
        long waitNanos;
        long bytes;

        void add(Row row) {
            long duration = row.endedNanos - row.startedNanos;
            durations.recordValue(duration);
            nanos += duration;
            waitNanos += Math.max(0, row.startedNanos - row.queuedNanos);
            bytes += row.bytes;
        }

        Line line(Key key, long allNanos) {
            return new Line(
                    key.name,
                    key.kind,
                    durations.getTotalCount(),
                    nanos,
                    allNanos == 0 ? 0 : (double) nanos / allNanos,
                    durations.getValueAtPercentile(50),
                    durations.getValueAtPercentile(95),
                    durations.getValueAtPercentile(99),
                    waitNanos,
                    bytes);
        }
    }

    public static ProfileRecorder of(Context context) {
        return DeviceContext.of(context).part(ProfileRecorder.class, owner -> new ProfileRecorder());
    }

    public void enable() {
        enabled = true;
    }

    @Override
    public boolean enabled() {
        return enabled;
    }

    /** Records a complete command, and gives its four times, or null if the driver has none. */
    public long @Nullable [] record(Session session, long event, Command command) {
        try {
            long[] times = session.driver().eventTimes(event);
            record(command, times[0], times[1], times[2], times[3]);
            return times;
        } catch (DriverException e) {
            return null;
        }
    }

    public void record(Command command, long queued, long submitted, long started, long ended) {
        String name = command.name().substring(0, Math.min(command.name().length(), MAX_NAME_LENGTH));
        Row row = new Row(
                name,
                command.kind(),
                command.queue(),
                command.bytes(),
                command.requests(),
                command.requestWaitNanos(),
                queued,
                submitted,
                started,
                Math.max(started, ended));
        lock.lock();
        try {
            if (latest.size() == MAX_RECORDS) {
                latest.removeFirst();
                dropped++;
            }
            latest.addLast(row);
            Key key = new Key(name, row.kind);
            if (totals.size() >= MAX_NAMES && !totals.containsKey(key)) {
                key = new Key("(other)", row.kind);
            }
            totals.computeIfAbsent(key, unused -> new Totals()).add(row);
        } finally {
            lock.unlock();
        }
    }

    @Override
    public List<CommandRecord> records() {
        List<CommandRecord> copy;
        lock.lock();
        try {
            copy = new ArrayList<>(latest);
        } finally {
            lock.unlock();
        }
        copy.sort(Comparator.comparingLong(CommandRecord::startedNanos));
        return Collections.unmodifiableList(copy);
    }

    @Override
    public ProfileSummary summary() {
        List<CommandSummary> lines = new ArrayList<>();
        long droppedRecords;
        lock.lock();
        try {
            long allNanos =
                    totals.values().stream().mapToLong(total -> total.nanos).sum();
            totals.forEach((key, total) -> lines.add(total.line(key, allNanos)));
            droppedRecords = dropped;
        } finally {
            lock.unlock();
        }
        lines.sort(Comparator.comparingLong(CommandSummary::totalNanos).reversed());
        Timeline timeline = new Timeline(records());
        return new Summary(
                List.copyOf(lines),
                timeline.spanNanos(),
                timeline.busyNanos(),
                timeline.overlapNanos(),
                timeline.overlaps(),
                droppedRecords);
    }

    @Override
    public void writeTabSeparated(Appendable out) throws IOException {
        for (CommandRecord row : records()) {
            out.append(cell(row.queue()) + "\t" + row.startedNanos() + "\t" + row.endedNanos() + "\t" + cell(row.name())
                    + (row.requests() > 1
                            ? " (" + row.requests() + " requests, queued " + row.requestWaitNanos() / 1000 + " us)"
                            : "")
                    + "\n");
        }
    }

    @Override
    public void writeChromeTrace(Appendable out) throws IOException {
        ChromeTrace.write(records(), out);
    }

    private static String cell(String text) {
        String flat = text.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ");
        return flat.matches(" *[=+@\"-].*") ? "'" + flat : flat;
    }

    @Override
    public void reset() {
        lock.lock();
        try {
            latest.clear();
            totals.clear();
            dropped = 0;
        } finally {
            lock.unlock();
        }
    }
}
