package io.dotcompute.launch.internal.device;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.device.internal.Waits;
import io.dotcompute.launch.internal.Launch;
import io.dotcompute.launch.internal.device.ArrayBinding.Route;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.launch.internal.scope.DeferredFaults;
import io.dotcompute.launch.internal.scope.Scope;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.program.internal.BuiltProgram;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.transfer.internal.Staging;
import io.dotcompute.translate.internal.LaunchPlan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One launch on an OpenCL device: it leases buffers, enqueues uploads, kernel and downloads, and waits or defers. */
public final class DeviceLaunch implements AutoCloseable {
    private final Launch launch;
    private final CommandStream stream;
    private final @Nullable Scope scope;
    private final PlannedLaunch planned;
    private final boolean deferred;

    /** Set if the launch is deferred, and it or an earlier one may fault. */
    private final @Nullable DeferredFaults faults;

    private final @Nullable BuiltProgram guarded;

    /** Whether the launch waits for a status of its own. */
    private final boolean hasStatus;

    private final ArrayBindings bindings;
    private final BufferRegion[] regions;
    private final PackLayout layout;

    /** Takes the pack's place on the device when the status is all that there is to pack. */
    private final @Nullable Buffer cleanStatus;

    private @Nullable Buffer pack;
    private boolean statusStayedClean;

    public DeviceLaunch(Launch launch, PlannedLaunch planned, @Nullable Scope scope) {
        this.launch = launch;
        this.stream = launch.stream();
        this.scope = scope;
        this.planned = planned;
        boolean mayFault = planned.plan().needsStatus();
        boolean afterChecks = scope != null && scope.stream().hasChecks();
        boolean mayDefer = !planned.hasStages() && launch.mayDefer(mayFault);
        this.guarded = mayDefer && afterChecks
                ? planned.guardedProgram(launch.resources().context())
                : null;
        if (afterChecks && guarded == null) {
            stream.finish();
        }
        this.faults = scope != null && mayDefer && (mayFault || guarded != null) ? scope.faults() : null;
        this.deferred = mayDefer && (!mayFault || faults != null);
        this.hasStatus = mayFault && !deferred;
        this.bindings = new ArrayBindings(planned, scope == null ? null : scope.buffers(), faults != null);
        this.regions = bindings.regions(planned);
        this.layout = new PackLayout(regions, hasStatus, Staging.largestPack(launch.resources()));
        boolean statusAlone = hasStatus && !planned.hasStages() && layout.bytes() == StatusBuffers.BYTES;
        this.cleanStatus = statusAlone ? launch.engine().statusBuffers().take() : null;
    }

    /** Returns what the kernel alone took if the launch is timed, which costs up to two more waits. */
    public long run(boolean timed) {
        long[] scratch = planned.plan().scratchBytes();
        long[] sizes = sizes(scratch);
        ChunkPlan chunks = sizes.length == 0 ? null : ChunkPolicy.choose(launch, planned, regions, sizes);
        Buffer[] buffers = sizes.length == 0
                ? new Buffer[0]
                : stream.lease(
                        launch.resources().memory().device(),
                        LeaseLifetime.COMMAND,
                        chunks == null ? sizes : chunks.sizes());
        long kernelNanos = 0;
        try {
            if (scope != null) {
                scope.buffers().refresh(bindings);
            }
            if (chunks == null) {
                kernelNanos = runWhole(buffers, scratch.length, timed);
            } else {
                new ChunkedLaunch(launch, chunks, bindings, buffers).run();
            }
        } finally {
            for (Buffer buffer : buffers) {
                buffer.close();
            }
        }
        bindings.settle(launch.token());
        if (scope != null) {
            scope.buffers().launched(bindings);
        }
        if (deferred && chunks == null) {
            launch.defer(faults != null && planned.plan().needsStatus() ? faults.add(planned.plan()) : () -> {});
        }
        return kernelNanos;
    }

    private boolean inSharedPack(BufferRegion region) {
        return region.isPacked() && planned.takesOffsets();
    }

    private boolean hasOwnBuffer(BufferRegion region) {
        return region.binding.route != Route.RESIDENT && !inSharedPack(region);
    }

    /** The device buffers to lease: the regions', the scratch, and last the pack. */
    private long[] sizes(long[] scratch) {
        long[] sizes = new long[regions.length + scratch.length + 1];
        int count = 0;
        boolean needsPack = hasStatus;
        for (BufferRegion region : regions) {
            needsPack |= inSharedPack(region);
            if (hasOwnBuffer(region)) {
                sizes[count++] = region.bufferBytes();
            }
        }
        for (long bytes : scratch) {
            sizes[count++] = bytes;
        }
        if (needsPack && cleanStatus == null) {
            sizes[count++] = Math.max(1, layout.bytes());
        }
        return Arrays.copyOf(sizes, count);
    }

    private long runWhole(Buffer[] buffers, int scratchCount, boolean timed) {
        int next = 0;
        long streamedUp = 0;
        long streamedDown = 0;
        for (BufferRegion region : regions) {
            if (hasOwnBuffer(region)) {
                region.place(buffers[next++], region.padding());
            }
            streamedUp += region.uploads ? region.streamedBytes() : 0;
            streamedDown += region.downloads() ? region.streamedBytes() : 0;
        }
        pack = next + scratchCount < buffers.length ? buffers[buffers.length - 1] : cleanStatus;
        for (BufferRegion region : regions) {
            if (inSharedPack(region)) {
                region.place(requireNonNull(pack), region.packedAt);
            }
        }
        try (Staging staging = new Staging(stream, layout.bytes(), Math.max(streamedUp, streamedDown))) {
            staging.open(launch.queue());
            launch.starting();
            upload(staging);
            ArgumentBinder binder = bindings.binder(planned, regions);
            binder.useStatus(faults != null ? faults.status() : pack, layout.statusAt);
            binder.useScratch(buffers, next);
            if (faults != null && guarded != null) {
                binder.guard(guarded, faults.siteBase());
            }
            long start = timed ? finishedAt() : 0;
            runStages(staging, binder);
            long kernelNanos = timed ? finishedAt() - start : 0;
            download(staging);
            return kernelNanos;
        }
    }

    private long finishedAt() {
        stream.finish();
        return System.nanoTime();
    }

    private void upload(Staging staging) {
        long payload = 0;
        for (BufferRegion region : regions) {
            if (!inSharedPack(region)) {
                region.upload(staging);
            } else if (region.uploads && region.range.bytes() > 0) {
                staging.copyIn(region.host(), region.packedAt);
                payload += region.range.bytes();
            }
        }
        boolean clears = hasStatus && cleanStatus == null;
        if (clears) {
            StatusBuffers.clear(staging.pack(), layout.statusAt);
        }
        if (clears || payload > 0) {
            staging.uploadPack(requireNonNull(pack), 0, 0, layout.uploadEnd, payload);
        }
    }

    private void runStages(Staging staging, ArgumentBinder binder) {
        long statusAt = layout.statusAt;
        long start = planned.hasStages() ? System.nanoTime() : 0;
        for (int stage = 0; stage != LaunchPlan.DONE; ) {
            binder.useTicket(stream::stopTicket);
            binder.prepare(stage, 0, planned.extent())
                    .enqueue(deferred || layout.bytes() > 0 ? stream.commands() : stream.beforeWait(), launch.name());
            if (!planned.hasStages() || !hasStatus) {
                return;
            }
            stream.commands().last();
            staging.downloadPack(requireNonNull(pack), statusAt, statusAt, StatusBuffers.BYTES, 0);
            stream.finish();
            stage = planned.plan().nextStage(StatusBuffers.read(staging.pack(), statusAt));
            if (stage != LaunchPlan.DONE) {
                // Each wait is short in a loop around a grid barrier that never ends.
                if (System.nanoTime() - start > launch.resources().timeoutNanos()) {
                    throw Waits.overran(launch.name(), launch.resources().timeoutNanos());
                }
                StatusBuffers.clear(staging.pack(), statusAt);
                staging.uploadPack(requireNonNull(pack), statusAt, statusAt, StatusBuffers.BYTES, 0);
            }
        }
    }

    private void download(Staging staging) {
        boolean checks = hasStatus && !planned.hasStages();
        long payload = 0;
        for (BufferRegion region : regions) {
            payload += inSharedPack(region) && region.downloads() ? region.range.bytes() : 0;
        }
        if (checks || payload > 0) {
            long start = layout.downloadStart;
            stream.commands().last();
            staging.downloadPack(requireNonNull(pack), start, start, layout.bytes() - start, payload);
        }
        if (checks) {
            // After a fault, a buffer that was not uploaded holds another request's bytes, so this check comes first.
            stream.finish();
            planned.plan().nextStage(StatusBuffers.read(staging.pack(), layout.statusAt));
            statusStayedClean = true;
        }
        for (BufferRegion region : regions) {
            if (!inSharedPack(region)) {
                region.requestDownload(staging);
            }
        }
        if (!deferred) {
            for (BufferRegion region : regions) {
                region.collect(staging);
            }
            stream.finish();
        }
    }

    @Override
    public void close() {
        if (cleanStatus != null) {
            launch.engine().statusBuffers().giveBack(cleanStatus, statusStayedClean);
        }
    }
}
