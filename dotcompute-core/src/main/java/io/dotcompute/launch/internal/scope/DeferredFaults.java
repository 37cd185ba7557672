package io.dotcompute.launch.internal.scope;

import io.dotcompute.launch.internal.Engine;
import io.dotcompute.launch.internal.device.StatusBuffers;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.transfer.internal.ScopeStream;
import io.dotcompute.translate.internal.LaunchPlan;
import org.jspecify.annotations.Nullable;

/**
 * The one status buffer of a scope's deferred launches. Each numbers its fault sites above those of the launches before
 * it, so the first fault tells whose it is, and stops the later ones.
 */
public final class DeferredFaults {
    private static final int SITES_PER_LAUNCH = 1 << 22;

    private final ScopeStream stream;
    private final StatusBuffers pool;
    private final Buffer status;
    private final Buffer copy;
    private int pending;

    private DeferredFaults(ScopeStream stream, StatusBuffers pool, Buffer status, Buffer copy) {
        this.stream = stream;
        this.pool = pool;
        this.status = status;
        this.copy = copy;
    }

    /** Null if there is no free memory for it. */
    static @Nullable DeferredFaults tryCreate(ScopeStream stream, Engine engine) {
        Buffer status = engine.statusBuffers().take();
        Buffer copy = null;
        try {
            copy = status == null ? null : engine.resources().memory().pinned().tryAcquire(StatusBuffers.BYTES);
        } finally {
            if (status != null && copy == null) {
                engine.statusBuffers().giveBack(status, true);
            }
        }
        if (status == null || copy == null) {
            return null;
        }
        copy.willBeOverwritten();
        return new DeferredFaults(stream, engine.statusBuffers(), status, copy);
    }

    public Buffer status() {
        return status;
    }

    /** What the next launch adds to its fault sites. It is 0 if no earlier launch may still fault. */
    public int siteBase() {
        return stream.hasChecks() ? pending * SITES_PER_LAUNCH : 0;
    }

    /** Adds a launch that has been enqueued, and gives what throws its fault after the next wait. */
    public Runnable add(LaunchPlan plan) {
        int base = siteBase();
        pending = base / SITES_PER_LAUNCH + 1;
        stream.checkAtNextWait(() -> stream.read(copy, 0, status, 0, StatusBuffers.BYTES, 0));
        return () -> {
            int site = copy.host().getInt(0) - base;
            if (site > 0 && site < SITES_PER_LAUNCH) {
                int[] report = StatusBuffers.read(copy.host(), 0);
                report[0] = site;
                plan.nextStage(report);
            }
        };
    }

    void close(boolean succeeded) {
        pool.giveBack(status, succeeded);
        copy.close();
    }
}
