package io.dotcompute.launch.internal;

import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.launch.internal.Operand.Route;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.transfer.internal.DeviceLink;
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
    private final Operands operands;
    private final SinglePass pass;
    private final @Nullable Mirrors mirrors;

    DeviceRun(Launch launch, DeviceWork work, Call call, @Nullable Mirrors mirrors) {
        this.launch = launch;
        this.work = work;
        this.mirrors = mirrors;
        this.operands = new Operands(call, work, mirrors);
        this.pass = new SinglePass(launch, work, operands);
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
        BatchPlan batches = sizes.length == 0 ? null : batchesFor(sizes);
        Buffer[] buffers = sizes.length == 0
                ? NO_BUFFERS
                : DeviceLink.lease(
                        launch.link().memory().device(),
                        launch.operation(),
                        mirrors == null ? null : mirrors.claim(),
                        batches == null ? sizes : batches.sizes());
        try {
            if (mirrors != null) {
                mirrors.refresh(operands, launch.operation());
            }
            if (batches == null) {
                pass.run(buffers, timed);
            } else {
                new Batches(launch, batches, operands, buffers).run();
            }
        } finally {
            for (Buffer buffer : buffers) {
                buffer.close();
            }
        }
        operands.settle(launch.operation());
        if (mirrors != null) {
            mirrors.launched(operands);
        }
    }

    private @Nullable BatchPlan batchesFor(long[] sizes) {
        DeviceLink link = launch.link();
        long budget = link.memory().device().maxBytes();
        long largestBuffer = link.context().device().limits().maxAllocationBytes();
        long total = 0;
        boolean allocatable = true;
        for (long size : sizes) {
            total += size;
            allocatable &= size <= largestBuffer;
        }
        // Waiting does not bring back what device arrays and handles hold, unless their owners happen to close them.
        long room = link.memory().device().roomForCommands();
        if (allocatable && total <= room) {
            long pinned = pass.bytesOn(Route.PINNED);
            return pinned < OVERLAP_FROM_BYTES
                    ? null
                    : BatchPlan.overlapping(room, total / OVERLAPPED_BATCHES, work, operands.distinct(), largestBuffer);
        }
        BatchPlan plan = BatchPlan.fitting(room, work, operands.distinct(), largestBuffer);
        if (plan != null || (allocatable && total <= budget)) {
            return plan;
        }
        plan = room < budget ? BatchPlan.fitting(budget, work, operands.distinct(), largestBuffer) : null;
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
                + blamed().map(operand ->
                                operand.touched(work).bytes() + " of them for the array " + operand.first.name() + ", ")
                        .orElse("")
                + "but " + limit + ". " + reason + ". Raise the budget, or split the data");
    }

    /** The operand of which even a single item may touch the most. */
    private Optional<Operand> blamed() {
        return operands.distinct().stream()
                .filter(operand -> operand.route != Route.RESIDENT)
                .max(Comparator.comparingLong((Operand operand) -> work.staged()
                                ? operand.bytes
                                : operand.touched(work.plan(), 0, 1).bytes())
                        .thenComparingLong(operand -> operand.bytes));
    }
}
