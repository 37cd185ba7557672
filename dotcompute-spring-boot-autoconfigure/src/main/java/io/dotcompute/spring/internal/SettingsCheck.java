package io.dotcompute.spring.internal;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.util.unit.DataSize;

/** Refuses values that bind but cannot work, by the name of their property. */
final class SettingsCheck {
    private final String prefix;

    private SettingsCheck(String prefix) {
        this.prefix = prefix;
    }

    static RuntimeSettings check(RuntimeSettings settings, String prefix, String indexKey) {
        SettingsCheck check = new SettingsCheck(prefix);
        check.atLeast(0, indexKey, settings.index());
        check.queues(settings.queue());
        check.memory(settings.memory());
        check.atLeast(0, "merging.max-waiters", settings.merging().maxWaiters());
        check.positive("kernels.timeout", settings.kernels().timeout());
        check.positive("rebuild.initial-delay", settings.rebuild().initialDelay());
        check.positive("rebuild.max-delay", settings.rebuild().maxDelay());
        check.atLeast(0, "rebuild.liveness-threshold", settings.rebuild().livenessThreshold());
        check.notNegative("health.time-to-live", settings.health().timeToLive());
        check.positive("health.timeout", settings.health().timeout());
        return settings;
    }

    private void queues(DotComputeProperties.Queues queue) {
        Integer minSize = queue.minSize();
        atLeast(1, "queue.max-size", queue.maxSize());
        atLeast(0, "queue.min-size", minSize);
        require(
                minSize == null || minSize <= queue.maxSize(),
                "queue.min-size",
                minSize,
                "must not be more than " + prefix + ".queue.max-size, which is " + queue.maxSize());
        notNegative("queue.acquire-timeout", queue.acquireTimeout());
        notNegative("queue.idle-timeout", queue.idleTimeout());
        notNegative("queue.leak-threshold", queue.leakThreshold());
    }

    private void memory(DotComputeProperties.Memory memory) {
        budget("memory.max-size", memory.maxSize());
        budget("memory.max-pinned-size", memory.maxPinnedSize());
        require(
                !memory.maxIdleSize().isNegative(),
                "memory.max-idle-size",
                memory.maxIdleSize(),
                "must not be negative");
        notNegative("memory.acquire-timeout", memory.acquireTimeout());
        notNegative("memory.idle-timeout", memory.idleTimeout());
        notNegative("memory.leak-threshold", memory.leakThreshold());
    }

    private void budget(String key, @Nullable DataSize size) {
        require(
                size == null || size.toKilobytes() >= 4,
                key,
                size,
                "must be at least 4KB (a number with no unit is bytes)");
    }

    private void atLeast(int least, String key, @Nullable Integer value) {
        require(value == null || value >= least, key, value, "must be at least " + least);
    }

    private void positive(String key, Duration value) {
        require(!value.isNegative() && !value.isZero(), key, value, "must be positive");
    }

    private void notNegative(String key, Duration value) {
        require(!value.isNegative(), key, value, "must not be negative");
    }

    private void require(boolean holds, String key, @Nullable Object value, String rule) {
        if (!holds) {
            throw new InvalidConfigurationPropertyValueException(prefix + "." + key, value, "It " + rule + ".");
        }
    }
}
