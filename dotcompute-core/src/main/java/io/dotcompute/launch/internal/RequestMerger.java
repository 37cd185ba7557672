package io.dotcompute.launch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.batch.internal.BatchCounters;
import io.dotcompute.batch.internal.BatchRegistry;
import io.dotcompute.batch.internal.BatchScheduler;
import io.dotcompute.device.internal.CancellationToken;
import io.dotcompute.launch.internal.device.MergedLaunch;
import io.dotcompute.launch.internal.device.MergedLayout;
import io.dotcompute.launch.internal.device.MergedRequest;
import io.dotcompute.launch.internal.kernel.JavaCall;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.transfer.internal.Allocation;
import io.dotcompute.transfer.internal.ArrayView;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.transfer.internal.Staging;
import io.dotcompute.translate.internal.ArrayArgument;
import io.dotcompute.translate.internal.JavaKernel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which calls may share a launch, and sends them through a scheduler that has a slot for each queue. */
final class RequestMerger implements AutoCloseable {
    private static final int MOST_SLOTS = 64;

    /** No call takes more than this share of a launch. A larger one gains little, and runs alone. */
    private static final int LARGEST_SHARE = 4;

    /** Calls with more items than this merge only with each other, so that they hold up no small ones. */
    private static final int MOST_ITEMS_OF_SMALL = 4096;

    /** What calls must have in common. {@code arrays} has the allocation in each slot, or null for a Java array. */
    private record Key(
            JavaKernel kernel,
            String entryPoint,
            String name,
            boolean fastMath,
            boolean small,
            List<@Nullable Allocation> arrays) {}

    private final DeviceResources resources;
    private final BatchRegistry registry;
    private final MergeReadiness readiness;
    private final int slots;
    private final long capacity;
    private final BatchScheduler<MergedRequest> scheduler;

    RequestMerger(DeviceResources resources, BatchRegistry registry) {
        this.resources = resources;
        this.registry = registry;
        this.slots = Math.min(MOST_SLOTS, resources.queues().statistics().maxQueues());
        this.capacity = Math.min(
                Staging.largestPack(resources), resources.memory().device().maxBytes() / (2L * slots));
        this.readiness = new MergeReadiness(resources.context());
        // Each wait of a merged launch has its own time-out.
        this.scheduler =
                new BatchScheduler<>(registry, slots, capacity, CancellationToken.NO_DEADLINE, this::runMerged);
    }

    private void runMerged(List<MergedRequest> batch) {
        PlannedLaunch first = batch.get(0).planned;
        boolean ended = MergedLaunch.run(resources, capacity, batch);
        readiness.launched(((JavaCall) first.call()).kernel(), first.fastMath(), !ended);
    }

    @Override
    public void close() {
        readiness.close();
    }

    /**
     * Runs the call alone if it cannot merge or a slot is free, and otherwise queues it.
     *
     * @return the request to wait for, or null if the call has run
     */
    @Nullable
    MergedRequest run(Launch launch, PlannedLaunch planned, boolean async, Runnable alone) {
        Key key = keyOf(launch, planned);
        long weight = key == null ? 0 : MergedLayout.weight(planned);
        if (key == null
                || weight > capacity / LARGEST_SHARE
                || resources.memory().device().roomForCommands() < capacity) {
            alone.run();
            return null;
        }
        BatchCounters counters = registry.counters(launch.name());
        // If asynchronous calls kept every launcher thread busy, the others would never get here.
        if (scheduler.tryAcquire(counters, async ? (slots + 1) / 2 : slots)) {
            try {
                alone.run();
            } finally {
                scheduler.release();
            }
            return null;
        }
        if (!readiness.isReady(key.kernel, key.fastMath)) {
            alone.run();
            return null;
        }
        MergedRequest request = new MergedRequest(scheduler, key, weight, counters, launch, planned, alone);
        scheduler.submit(request);
        return request;
    }

    /** Null if the kernel looks at its work-group, or the call needs more of a device array than to read it in place. */
    private static @Nullable Key keyOf(Launch launch, PlannedLaunch planned) {
        if (!(planned.call() instanceof JavaCall call)
                || launch.queue() != null
                || !hasIndependentItems(call.kernel())
                || call.builds(launch.resources().context())
                                .variant(call.kernel(), planned.fastMath())
                                .localMemoryBytes()
                        > 0
                // A merged call has no partial results, and many items would contend for its elements.
                || (planned.plan().coarsening() != null && planned.grid().items() > MOST_ITEMS_OF_SMALL)
                || planned.plan().scratchBytes().length > 0) {
            return null;
        }
        List<@Nullable Allocation> arrays = new ArrayList<>(call.arrays().size());
        for (ArrayArgument array : call.arrays()) {
            Allocation allocation = array.data() instanceof ArrayView view ? view.owner() : null;
            if (allocation != null && (array.written() || allocation.isPinned() || allocation.awaitsZeros())) {
                return null;
            }
            arrays.add(allocation);
        }
        return new Key(
                requireNonNull(planned.plan().kernel()),
                planned.plan().entryPoint(0),
                launch.name(),
                planned.fastMath(),
                planned.grid().items() <= MOST_ITEMS_OF_SMALL,
                arrays);
    }

    private static boolean hasIndependentItems(JavaKernel kernel) {
        return kernel.ignoresGroups()
                && !kernel.needs(JavaKernel.Feature.GRID_BARRIER)
                && !kernel.needs(JavaKernel.Feature.SHARED_MEMORY);
    }
}
