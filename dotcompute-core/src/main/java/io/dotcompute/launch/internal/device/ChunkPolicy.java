package io.dotcompute.launch.internal.device;

import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.launch.internal.Launch;
import io.dotcompute.launch.internal.device.ArrayBinding.Route;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.memory.internal.BlockPool;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether a launch runs whole or in chunks, and refuses one that can do neither. */
final class ChunkPolicy {
    /** From here on, pinned arrays go in chunks, which keeps the bus busy in both directions. */
    private static final long OVERLAP_FROM_BYTES = 64 << 20;

    private static final int OVERLAPPED_CHUNKS = 12;

    private ChunkPolicy() {}

    /** Null if the launch is to run whole, in buffers of these sizes. */
    static @Nullable ChunkPlan choose(Launch launch, PlannedLaunch planned, BufferRegion[] regions, long[] sizes) {
        BlockPool pool = launch.resources().memory().device();
        long budget = pool.maxBytes();
        long largestBuffer = launch.resources().context().device().limits().maxAllocationBytes();
        long total = 0;
        boolean allocatable = true;
        for (long size : sizes) {
            total += size;
            allocatable &= size <= largestBuffer;
        }
        long pinned = 0;
        for (BufferRegion region : regions) {
            pinned += region.binding.route == Route.PINNED ? region.range.bytes() : 0;
        }
        if (total > pool.roomForCommands()) {
            // Deferred work may hold memory that its scope has closed.
            launch.stream().drain();
        }
        // Waiting does not bring back what device arrays and handles hold, unless their owners happen to close them.
        long room = pool.roomForCommands();
        if (allocatable && total <= room && pinned < OVERLAP_FROM_BYTES) {
            return null;
        }
        List<ArrayBinding> bindings =
                Stream.of(regions).map(region -> region.binding).toList();
        if (allocatable && total <= room) {
            return ChunkPlan.overlapping(room, total / OVERLAPPED_CHUNKS, planned, bindings, largestBuffer);
        }
        ChunkPlan plan = ChunkPlan.fitting(room, planned, bindings, largestBuffer);
        if (plan != null || (allocatable && total <= budget)) {
            return plan;
        }
        plan = room < budget ? ChunkPlan.fitting(budget, planned, bindings, largestBuffer) : null;
        if (plan == null) {
            String limit = total > budget
                    ? "the device memory budget is " + budget + " bytes"
                    : "the device's largest buffer is " + largestBuffer + " bytes";
            throw new RequestTooLargeException(
                    "Kernel " + launch.name() + " needs " + total + " bytes, " + blame(planned, bindings) + "but "
                            + limit + ". " + whyNoChunks(planned) + ". Raise the budget, or split the data");
        }
        return plan;
    }

    private static String whyNoChunks(PlannedLaunch planned) {
        return !planned.takesOffsets()
                ? "OpenCL C cannot run in chunks"
                : planned.hasStages()
                        ? "A kernel with grid barriers cannot run in chunks"
                        : "It cannot run in chunks, since no small part of that array can be proven to be all that a range of items touches";
    }

    /** Names the array of which the last of the smallest allowed chunks may touch the most. */
    private static String blame(PlannedLaunch planned, List<ArrayBinding> bindings) {
        int from = planned.extent() - 1 - (planned.extent() - 1) / ChunkPlan.MOST_CHUNKS;
        return bindings.stream()
                .filter(binding -> binding.route != Route.RESIDENT)
                .max(Comparator.comparingLong((ArrayBinding binding) -> planned.hasStages()
                                ? binding.bytes
                                : binding.touched(planned.plan(), from, planned.extent())
                                        .bytes())
                        .thenComparingLong(binding -> binding.bytes))
                .map(binding ->
                        binding.touched(planned).bytes() + " of them for the array " + binding.first.name() + ", ")
                .orElse("");
    }
}
