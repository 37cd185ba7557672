package io.dotcompute.launch.internal;

import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.launch.internal.ArrayBinding.Route;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.transfer.internal.DeviceResources;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds room for a launch on an OpenCL device, and runs it in one pass or in batches. */
final class DeviceRun {
    /** From here on, pinned arrays go in batches, which keeps the bus busy in both directions. */
    private static final long OVERLAP_FROM_BYTES = 64 << 20;

    private static final int OVERLAPPED_BATCHES = 12;
    private static final Buffer[] NO_BUFFERS = {};

    private final Launch launch;
    private final DeviceWork work;
    private final ArrayBindings bindings;
    private final DeviceLaunch pass;
    private final @Nullable ScopeBufferCache scopeBuffers;

    DeviceRun(Launch launch, DeviceWork work, Call call, @Nullable ScopeBufferCache scopeBuffers) {
        this.launch = launch;
        this.work = work;
        this.scopeBuffers = scopeBuffers;
        this.bindings = new ArrayBindings(call, work, scopeBuffers);
        this.pass = new DeviceLaunch(launch, work, bindings);
    }

    /** Returns what the kernel alone took, if the run is timed and takes one pass, or else 0. */
    long run(boolean timed) {
        try (pass) {
            runInBuffers(timed);
            return pass.kernelNanos();
        }
    }

    private void runInBuffers(boolean timed) {
        long[] sizes = pass.sizes();
        ChunkPlan batches = sizes.length == 0 ? null : batchesFor(sizes);
        Buffer[] buffers = sizes.length == 0
                ? NO_BUFFERS
                : DeviceResources.lease(
                        launch.resources().memory().device(),
                        launch.token(),
                        scopeBuffers == null ? null : scopeBuffers.group(),
                        batches == null ? sizes : batches.sizes());
        try {
            if (scopeBuffers != null) {
                scopeBuffers.refresh(bindings, launch.token());
            }
            if (batches == null) {
                pass.run(buffers, timed);
            } else {
                new ChunkedLaunch(launch, batches, bindings, buffers).run();
            }
        } finally {
            for (Buffer buffer : buffers) {
                buffer.close();
            }
        }
        bindings.settle(launch.token());
        if (scopeBuffers != null) {
            scopeBuffers.launched(bindings);
        }
    }

    private @Nullable ChunkPlan batchesFor(long[] sizes) {
        DeviceResources resources = launch.resources();
        long budget = resources.memory().device().maxBytes();
        long largestBuffer = resources.context().device().limits().maxAllocationBytes();
        long total = 0;
        boolean allocatable = true;
        for (long size : sizes) {
            total += size;
            allocatable &= size <= largestBuffer;
        }
        // Waiting does not bring back what device arrays and handles hold, unless their owners happen to close them.
        long room = resources.memory().device().roomForCommands();
        if (allocatable && total <= room) {
            long pinned = pass.bytesOn(Route.PINNED);
            return pinned < OVERLAP_FROM_BYTES
                    ? null
                    : ChunkPlan.overlapping(room, total / OVERLAPPED_BATCHES, work, bindings.distinct(), largestBuffer);
        }
        ChunkPlan plan = ChunkPlan.fitting(room, work, bindings.distinct(), largestBuffer);
        if (plan != null || (allocatable && total <= budget)) {
            return plan;
        }
        plan = room < budget ? ChunkPlan.fitting(budget, work, bindings.distinct(), largestBuffer) : null;
        if (plan == null) {
            throw tooLarge(total, budget, largestBuffer);
        }
        return plan;
    }

    private RequestTooLargeException tooLarge(long total, long budget, long largestBuffer) {
        String limit = total > budget
                ? "the device memory budget is " + budget + " bytes"
                : "the device's largest buffer is " + largestBuffer + " bytes";
        String reason = !work.indexed()
                ? "OpenCL C cannot run in batches"
                : work.staged()
                        ? "A kernel with grid barriers cannot run in batches"
                        : "It cannot run in batches, since no small part of that array can be proven to be all that a range of items touches";
        return new RequestTooLargeException("Kernel " + launch.name() + " needs " + total + " bytes, "
                + blamed().map(binding ->
                                binding.touched(work).bytes() + " of them for the array " + binding.first.name() + ", ")
                        .orElse("")
                + "but " + limit + ". " + reason + ". Raise the budget, or split the data");
    }

    /** The operand of which even a single item may touch the most. */
    private Optional<ArrayBinding> blamed() {
        return bindings.distinct().stream()
                .filter(binding -> binding.route != Route.RESIDENT)
                .max(Comparator.comparingLong((ArrayBinding binding) -> work.staged()
                                ? binding.bytes
                                : binding.touched(work.plan(), 0, 1).bytes())
                        .thenComparingLong(binding -> binding.bytes));
    }
}
