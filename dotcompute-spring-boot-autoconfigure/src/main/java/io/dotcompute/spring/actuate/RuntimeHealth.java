package io.dotcompute.spring.actuate;

import io.dotcompute.device.Context;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.launch.ProbeResult;
import io.dotcompute.spring.internal.NamedRuntime;
import io.dotcompute.spring.internal.Runtimes;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The health of one runtime: whether its context stands, and whether a small kernel runs. Busy is not down. */
final class RuntimeHealth {
    /** Well inside the one second that Kubernetes gives a probe by default. */
    private static final Duration WAIT_BEHIND_WORK = Duration.ofMillis(250);

    private final NamedRuntime named;
    private final ReentrantLock probing = new ReentrantLock();
    private volatile @Nullable Probe latest;

    RuntimeHealth(NamedRuntime named) {
        this.named = named;
    }

    /** The lone runtime's indicator, or a composite of one for each runtime, in the types of the Boot in use. */
    static <T> T contributor(
            Runtimes runtimes, Function<RuntimeHealth, T> indicator, Function<Map<String, T>, T> composite) {
        Map<String, T> parts = new LinkedHashMap<>();
        runtimes.all().forEach(named -> parts.put(named.name(), indicator.apply(new RuntimeHealth(named))));
        return parts.size() == 1 ? parts.values().iterator().next() : composite.apply(parts);
    }

    Report check() {
        Context context = named.runtime().context();
        Map<String, Object> details = new LinkedHashMap<>();
        details.put("device", context.device().name());
        details.put("type", context.device().type());
        details.put("fallback", named.fallback());
        if (named.fallback()) {
            details.put("reason", named.reason());
        }
        Context.State state = context.state();
        if (state != Context.State.READY) {
            context.lastFailure().ifPresent(failure -> details.put("error", describe(failure)));
            details.put("state", state);
            details.put("failedRebuilds", context.failedRebuilds());
            return new Report("DOWN", details);
        }
        Probe probe = probe(context.losses());
        if (probe.failure != null) {
            details.put("error", describe(probe.failure));
            return new Report("DOWN", details);
        }
        details.put("busy", probe.busy);
        return new Report("UP", details);
    }

    /** As Boot's own indicators do. */
    private static String describe(Throwable failure) {
        return failure.getClass().getName() + ": " + failure.getMessage();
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

    /** What goes into Boot's {@code Health}, which is another class in Boot 3 than in Boot 4. */
    record Report(String status, Map<String, Object> details) {}

    /** Holds only until the device's next loss. */
    private record Probe(boolean busy, @Nullable RuntimeException failure, long losses, long endNanos) {
        Duration age() {
            return Duration.ofNanos(System.nanoTime() - endNanos);
        }
    }
}
