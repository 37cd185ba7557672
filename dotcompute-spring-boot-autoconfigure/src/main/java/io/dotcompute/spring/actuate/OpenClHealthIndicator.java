package io.dotcompute.spring.actuate;

import io.dotcompute.device.Context;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.launch.ProbeResult;
import io.dotcompute.spring.internal.NamedRuntime;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** The health of one runtime: whether its context stands, and whether a small kernel runs. Busy is not down. */
final class OpenClHealthIndicator implements HealthIndicator {
    /** Well inside the one second that Kubernetes gives a probe by default. */
    private static final Duration WAIT_BEHIND_WORK = Duration.ofMillis(250);

    private final NamedRuntime named;
    private final ReentrantLock probing = new ReentrantLock();
    private volatile @Nullable Probe latest;

    OpenClHealthIndicator(NamedRuntime named) {
        this.named = named;
    }

    @Override
    public Health health() {
        Context context = named.runtime().context();
        Health.Builder health = Health.up()
                .withDetail("device", context.device().name())
                .withDetail("type", context.device().type())
                .withDetail("fallback", named.fallback());
        if (named.fallback()) {
            health.withDetail("reason", named.reason());
        }
        Context.State state = context.state();
        if (state != Context.State.READY) {
            context.lastFailure().ifPresent(health::withException);
            return health.down()
                    .withDetail("state", state)
                    .withDetail("failedRebuilds", context.failedRebuilds())
                    .build();
        }
        Probe probe = probe(context.losses());
        return (probe.failure == null ? health.withDetail("busy", probe.busy) : health.down(probe.failure)).build();
    }

    /** One caller probes. Those who come meanwhile get the last result rather than wait. */
    private Probe probe(long losses) {
        Probe known = latest;
        if (known != null
                && known.losses == losses
                && known.age().compareTo(named.settings().health().timeToLive()) < 0) {
            return known;
        }
        if (!probing.tryLock()) {
            return known != null && known.losses == losses ? known : new Probe(true, null, losses, System.nanoTime());
        }
        try {
            Probe fresh = runKernel(losses);
            latest = fresh;
            return fresh;
        } finally {
            probing.unlock();
        }
    }

    private Probe runKernel(long losses) {
        boolean working = named.runtime().streamPool().statistics().activeQueues() > 0;
        try {
            ProbeResult result = named.runtime()
                    .probe(
                            working
                                    ? WAIT_BEHIND_WORK
                                    : named.settings().health().timeout());
            return new Probe(result == ProbeResult.BUSY, null, losses, System.nanoTime());
        } catch (RuntimeException failure) {
            boolean busy = working && failure instanceof ComputeTimeoutException;
            return new Probe(busy, busy ? null : failure, losses, System.nanoTime());
        }
    }

    /** Holds only until the device's next loss. */
    private record Probe(boolean busy, @Nullable RuntimeException failure, long losses, long endNanos) {
        Duration age() {
            return Duration.ofNanos(System.nanoTime() - endNanos);
        }
    }
}
