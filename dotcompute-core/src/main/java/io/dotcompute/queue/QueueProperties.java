package io.dotcompute.queue;

import io.dotcompute.event.Profiler;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;

/** What a queue is created with. What the device lacks is dropped, with one warning for each context. Immutable. */
public final class QueueProperties {
    private static final long FLAGS = CL.CL_QUEUE_PROPERTIES;
    private static final long PRIORITY = 0x1096;
    private static final QueueProperties IN_ORDER = new QueueProperties(new TreeMap<>(Map.of(FLAGS, 0L)));

    private final SortedMap<Long, Long> values;

    /** A hint to the driver, by {@code cl_khr_priority_hints}. */
    public enum Priority {
        DEFAULT(0),
        HIGH(1),
        MEDIUM(2),
        LOW(4);

        private final long bits;

        Priority(long bits) {
            this.bits = bits;
        }
    }

    private QueueProperties(SortedMap<Long, Long> values) {
        this.values = values;
    }

    /** Commands run one after another. */
    public static QueueProperties inOrder() {
        return IN_ORDER;
    }

    /** Only wait lists and barriers order commands. */
    public static QueueProperties outOfOrder() {
        return IN_ORDER.with(FLAGS, CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    }

    /**
     * From an OpenCL 2.0 property list: pairs of key and value, with or without the closing 0.
     *
     * @throws IllegalArgumentException if a key has no value, or is given twice
     */
    public static QueueProperties of(long... list) {
        QueueProperties properties = IN_ORDER;
        Set<Long> keys = new HashSet<>();
        for (int i = 0; i < list.length && list[i] != 0; i += 2) {
            if (i + 1 == list.length || !keys.add(list[i])) {
                throw new IllegalArgumentException("The queue property 0x" + Long.toHexString(list[i])
                        + (i + 1 == list.length ? " has no value" : " is given twice"));
            }
            properties = properties.with(list[i], list[i + 1]);
        }
        return properties;
    }

    /** Whether commands get timestamps, and a record in the context's {@link Profiler}. */
    public QueueProperties withProfiling(boolean profiling) {
        return with(
                FLAGS, (value(FLAGS) & ~CL.CL_QUEUE_PROFILING_ENABLE) | (profiling ? CL.CL_QUEUE_PROFILING_ENABLE : 0));
    }

    public QueueProperties withPriority(Priority priority) {
        return with(PRIORITY, priority.bits);
    }

    private QueueProperties with(long key, long value) {
        SortedMap<Long, Long> changed = new TreeMap<>(values);
        changed.put(key, value);
        changed.remove(PRIORITY, Priority.DEFAULT.bits);
        return new QueueProperties(changed);
    }

    private long value(long key) {
        return values.getOrDefault(key, 0L);
    }

    public boolean isOutOfOrder() {
        return (value(FLAGS) & CL.CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
    }

    public boolean isProfiling() {
        return (value(FLAGS) & CL.CL_QUEUE_PROFILING_ENABLE) != 0;
    }

    public Priority priority() {
        return Stream.of(Priority.values())
                .filter(priority -> priority.bits == value(PRIORITY))
                .findFirst()
                .orElse(Priority.DEFAULT);
    }

    /** As an OpenCL 2.0 property list, without the closing 0. It always has {@code CL_QUEUE_PROPERTIES}. */
    public long[] toArray() {
        return values.entrySet().stream()
                .flatMapToLong(entry -> LongStream.of(entry.getKey(), entry.getValue()))
                .toArray();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof QueueProperties that && values.equals(that.values));
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(", ").add(isOutOfOrder() ? "out of order" : "in order");
        if (isProfiling()) {
            text.add("profiling");
        }
        values.forEach((key, value) -> {
            if (key != FLAGS) {
                text.add(key == PRIORITY ? "priority " + priority() : "0x" + Long.toHexString(key) + "=" + value);
            }
        });
        return text.toString();
    }
}
