package io.dotcompute.launch.internal.device;

import static java.util.Objects.requireNonNull;

import io.dotcompute.batch.internal.BatchCounters;
import io.dotcompute.batch.internal.BatchRequest;
import io.dotcompute.batch.internal.BatchScheduler;
import io.dotcompute.launch.internal.Launch;
import io.dotcompute.launch.internal.device.ArrayBinding.Route;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.transfer.internal.ArrayAccess;
import io.dotcompute.transfer.internal.Staging;
import io.dotcompute.transfer.internal.StopWords;
import io.dotcompute.translate.internal.LaunchPlan;
import io.dotcompute.translate.internal.opencl.StatusLayout;
import org.jspecify.annotations.Nullable;

/** One call's part in a {@link MergedLaunch}. Its result is its status, which is all zeros unless an item faulted. */
public final class MergedRequest extends BatchRequest<int[]> {
    /** In place of a status: the merged launch took too long, and the call is to run on its own. */
    private static final int[] OVERRUN = {0};

    public final PlannedLaunch planned;
    final ArrayBindings bindings;
    final BufferRegion[] regions;
    final @Nullable ArrayAccess access;
    private final Runnable alone;
    private final StopWords.@Nullable Ticket ticket;
    private volatile boolean hasRun;
    long statusAt;
    int firstGroup;

    /** The caller's thread does the work that needs no buffer yet. */
    public MergedRequest(
            BatchScheduler<MergedRequest> scheduler,
            Object key,
            long weight,
            BatchCounters counters,
            Launch launch,
            PlannedLaunch planned,
            Runnable alone) {
        super(scheduler, key, weight, counters, launch.token());
        this.alone = alone;
        this.planned = planned;
        this.access = launch.access();
        this.ticket = planned.plan().isStoppable() ? StopWords.issue(launch.resources()) : null;
        this.bindings = new ArrayBindings(planned, null, false);
        this.regions = bindings.regions(planned);
        for (BufferRegion region : regions) {
            if (region.binding.route == Route.STAGED) {
                // Packs nested arrays and records here, so that a bad one fails this call alone.
                region.host();
            }
        }
    }

    String name() {
        return token.name();
    }

    StopWords.Ticket ticket() {
        return requireNonNull(ticket);
    }

    /** Ends this call's items, and no other's. Its results must no longer be able to reach the caller. */
    public void stop() {
        if (ticket != null && !hasRun) {
            ticket.stop();
        }
    }

    /** Copies the results back, unless an item faulted or the caller has given up. */
    void deliver(Staging staging, int groupSize) {
        hasRun = true;
        int[] status = new int[planned.plan().needsStatus() ? LaunchPlan.STATUS_INTS : 0];
        try {
            if (status.length > 0 && staging.pack().getInt(statusAt) != 0) {
                staging.pack()
                        .slice(statusAt, MergedLayout.STATUS_BYTES)
                        .asIntBuffer()
                        .get(status, 0, StatusLayout.FAULT_INTS);
                StatusLayout.renumberItem(status, firstGroup * groupSize, planned.grid());
            } else {
                token.guardWrite(() -> {
                    for (BufferRegion region : regions) {
                        if (region.downloads()) {
                            staging.copyOut(region.host(), region.packedAt);
                        }
                    }
                    bindings.settle(token);
                });
            }
            complete(status);
        } catch (RuntimeException | Error e) {
            fail(e);
        }
    }

    void overrun() {
        stop();
        complete(OVERRUN);
    }

    /** Whether {@link #finish()} will run the call on its own, given this result. */
    public static boolean isOverrun(int @Nullable [] status) {
        return status != null && status.length == OVERRUN.length;
    }

    /** Waits for the merged launch, and throws this call's own fault on this thread. */
    public void finish() {
        int[] status = await();
        if (isOverrun(status)) {
            alone.run();
        } else if (status.length > 0) {
            planned.plan().nextStage(status);
        }
    }
}
