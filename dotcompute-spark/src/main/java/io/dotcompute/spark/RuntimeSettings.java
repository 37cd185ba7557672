package io.dotcompute.spark;

import io.dotcompute.device.Context;
import io.dotcompute.launch.Placement;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.queue.StreamPool;
import java.io.Serializable;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an executor builds its runtimes from. The driver checks it, and it travels with the tasks. */
record RuntimeSettings(
        DeviceChoice device,
        Queues queues,
        Memory memory,
        Placement placement,
        boolean merging,
        int maxMergeWaiters,
        boolean raceCheck,
        Duration kernelTimeout,
        Duration rebuildInitialDelay,
        Duration rebuildMaxDelay)
        implements Serializable {
    private static final Duration ACQUIRE_TIMEOUT = Duration.ofSeconds(30);
    private static final Duration IDLE_TIMEOUT = Duration.ofMinutes(5);
    private static final long LEAST_BUDGET = 4096;

    static RuntimeSettings of(SettingValues values) {
        RuntimeSettings settings = new RuntimeSettings(
                DeviceChoice.of(values),
                Queues.of(values),
                Memory.of(values),
                values.choice("placement", Map.of("device", Placement.DEVICE, "adaptive", Placement.ADAPTIVE))
                        .orElse(Placement.DEVICE),
                values.flag("merging.enabled").orElse(true),
                values.count("merging.max-waiters", 0).orElse(65_536),
                values.flag("kernels.race-check").orElse(false),
                values.positiveDuration("kernels.timeout").orElse(Duration.ofMinutes(10)),
                values.positiveDuration("rebuild.initial-delay").orElse(Duration.ofMillis(100)),
                values.positiveDuration("rebuild.max-delay").orElse(Duration.ofSeconds(30)));
        values.warnOfUnused();
        return settings;
    }

    record Queues(
            boolean outOfOrder,
            boolean profiling,
            int minSize,
            int maxSize,
            Duration acquireTimeout,
            Duration idleTimeout,
            Duration leakThreshold)
            implements Serializable {
        static Queues of(SettingValues values) {
            int maxSize = values.count("queue.max-size", 1).orElse(16);
            int minSize = values.count("queue.min-size", 0).orElse(Math.min(2, maxSize));
            if (minSize > maxSize) {
                throw values.refuse(
                        "queue.min-size", "must not be more than dotcompute.queue.max-size, which is " + maxSize);
            }
            return new Queues(
                    values.choice("queue.mode", Map.of("in-order", false, "out-of-order", true))
                            .orElse(false),
                    values.flag("profiling.enabled").orElse(false),
                    minSize,
                    maxSize,
                    values.duration("queue.acquire-timeout").orElse(ACQUIRE_TIMEOUT),
                    values.duration("queue.idle-timeout").orElse(IDLE_TIMEOUT),
                    values.duration("queue.leak-threshold").orElse(Duration.ZERO));
        }

        StreamPool.Builder on(Context context) {
            return StreamPool.builder(context)
                    .properties((outOfOrder ? QueueProperties.outOfOrder() : QueueProperties.inOrder())
                            .withProfiling(profiling))
                    .minQueues(minSize)
                    .maxQueues(maxSize)
                    .acquireTimeout(acquireTimeout)
                    .idleTimeout(idleTimeout)
                    .leakThreshold(leakThreshold);
        }
    }

    record Memory(
            @Nullable Long maxBytes,
            long maxIdleBytes,
            @Nullable Long maxPinnedBytes,
            Duration acquireTimeout,
            Duration idleTimeout,
            Duration leakThreshold)
            implements Serializable {
        static Memory of(SettingValues values) {
            return new Memory(
                    values.bytes("memory.max-size", LEAST_BUDGET).orElse(null),
                    values.bytes("memory.max-idle-size", 0).orElse(1L << 30),
                    values.bytes("memory.max-pinned-size", LEAST_BUDGET).orElse(null),
                    values.duration("memory.acquire-timeout").orElse(ACQUIRE_TIMEOUT),
                    values.duration("memory.idle-timeout").orElse(IDLE_TIMEOUT),
                    values.duration("memory.leak-threshold").orElse(Duration.ZERO));
        }

        MemoryPoolManager.Builder on(Context context) {
            MemoryPoolManager.Builder builder = MemoryPoolManager.builder(context)
                    .maxIdleBytes(maxIdleBytes)
                    .acquireTimeout(acquireTimeout)
                    .idleTimeout(idleTimeout)
                    .leakThreshold(leakThreshold);
            Optional.ofNullable(maxBytes).ifPresent(builder::maxBytes);
            Optional.ofNullable(maxPinnedBytes).ifPresent(builder::maxPinnedBytes);
            return builder;
        }
    }
}
