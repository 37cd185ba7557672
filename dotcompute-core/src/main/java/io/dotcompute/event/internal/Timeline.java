package io.dotcompute.event.internal;

import io.dotcompute.event.CommandRecord;
import io.dotcompute.event.ProfileSummary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Busy time and overlap, from one sweep over commands that are sorted by start. */
final class Timeline {
    private static final int MAX_OVERLAPS = 100;

    private final Map<List<String>, Long> together = new HashMap<>();
    private long span;
    private long busy;
    private long overlap;

    private record Pair(String first, String second, long nanos) implements ProfileSummary.Overlap {}

    Timeline(List<CommandRecord> byStart) {
        List<CommandRecord> running = new ArrayList<>();
        long busyUntil = Long.MIN_VALUE;
        long overlapUntil = Long.MIN_VALUE;
        for (CommandRecord command : byStart) {
            long start = command.startedNanos();
            long end = command.endedNanos();
            running.removeIf(other -> other.endedNanos() <= start);
            for (CommandRecord other : running) {
                together.merge(
                        Stream.of(command.name(), other.name()).sorted().toList(),
                        Math.min(end, other.endedNanos()) - start,
                        Long::sum);
            }
            long sharedUntil = Math.min(end, busyUntil);
            overlap += length(Math.max(start, overlapUntil), sharedUntil);
            overlapUntil = Math.max(overlapUntil, sharedUntil);
            busy += length(Math.max(start, busyUntil), end);
            busyUntil = Math.max(busyUntil, end);
            span = busyUntil - byStart.get(0).startedNanos();
            running.add(command);
        }
    }

    private static long length(long from, long to) {
        return to > from ? to - from : 0;
    }

    long spanNanos() {
        return span;
    }

    long busyNanos() {
        return busy;
    }

    long overlapNanos() {
        return overlap;
    }

    List<ProfileSummary.Overlap> overlaps() {
        return together.entrySet().stream()
                .filter(entry -> entry.getValue() > 0)
                .sorted(Map.Entry.<List<String>, Long>comparingByValue().reversed())
                .limit(MAX_OVERLAPS)
                .<ProfileSummary.Overlap>map(
                        entry -> new Pair(entry.getKey().get(0), entry.getKey().get(1), entry.getValue()))
                .toList();
    }
}
