package io.dotcompute.device.internal;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The settings that both pools have. For one thread. */
public final class PoolSettings {
    long acquireNanos = TimeUnit.SECONDS.toNanos(30);
    long idleNanos = TimeUnit.MINUTES.toNanos(5);
    long leakNanos;
    long closeNanos = TimeUnit.SECONDS.toNanos(30);
    int maxWaiters = 10_000;

    public void acquireTimeout(Duration timeout) {
        acquireNanos = Waits.nanos(Settings.notNegative("acquireTimeout", timeout));
    }

    public void idleTimeout(Duration timeout) {
        idleNanos = Waits.nanos(Settings.notNegative("idleTimeout", timeout));
    }

    public void leakThreshold(Duration threshold) {
        leakNanos = Waits.nanos(Settings.notNegative("leakThreshold", threshold));
    }

    public void closeTimeout(Duration timeout) {
        closeNanos = Waits.nanos(Settings.notNegative("closeTimeout", timeout));
    }

    public void maxWaiters(int count) {
        maxWaiters = (int) Settings.atLeast("maxWaiters", 0, count);
    }
}
