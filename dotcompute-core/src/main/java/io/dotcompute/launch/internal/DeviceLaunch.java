package io.dotcompute.launch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.launch.internal.ArrayBinding.Route;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.translate.internal.LaunchPlan;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A launch whose arrays are all on the device at once. Small Java arrays lie side by side in the staging's pack, in the
 * order read, read and written, status, overwritten. A Java kernel takes them in one buffer of the same layout, so a
 * small request is one upload, one launch, one download and one wait.
 */
final class DeviceLaunch implements AutoCloseable {
    /** A GPU reads whole lines of this size fastest. */
    private static final int PACK_ALIGNMENT = 128;

    private final Launch launch;
    private final DeviceWork work;
    private final ArrayBindings bindings;
    private final BufferRegion[] regions;
    private final List<Long> scratchSizes;
    private final boolean needsStatus;
    private long packBytes;
    private long statusAt;
    private long uploadEnd;
    private long downloadStart;
    private @Nullable Buffer pack;
    private long kernelNanos;
    /** Takes the pack's place on the device when the status is all that there is to pack. */
    private final @Nullable Buffer cleanStatus;

    private boolean statusStayedClean;

    DeviceLaunch(Launch launch, DeviceWork work, ArrayBindings bindings) {
        this.launch = launch;
        this.work = work;
        this.bindings = bindings;
        this.needsStatus = work.plan().needsStatus();
        this.scratchSizes = work.indexed() ? ArgumentBinder.scratchSizes(work.plan()) : List.of();
        this.regions = new BufferRegion[bindings.distinct().size()];
        long room = CommandStream.largestPack(launch.resources());
        for (int i = 0; i < regions.length; i++) {
            ArrayBinding binding = bindings.distinct().get(i);
            regions[i] = new BufferRegion(binding, binding.touched(work), !binding.overwritten);
            if (binding.route == Route.STAGED && aligned(regions[i].bufferBytes()) <= room) {
                room -= aligned(regions[i].bufferBytes());
                regions[i].packedAt = 0;
            }
        }
        layOut(false, true);
        downloadStart = packBytes;
        layOut(true, true);
        if (needsStatus) {
            statusAt = aligned(packBytes);
            packBytes = statusAt + StatusBuffer.BYTES;
        }
        uploadEnd = packBytes;
        layOut(true, false);
        boolean statusAlone = needsStatus && !work.staged() && packBytes == StatusBuffer.BYTES;
        this.cleanStatus = statusAlone ? launch.statusBuffers().take() : null;
    }

    private static long aligned(long offset) {
        return (offset + PACK_ALIGNMENT - 1) & -PACK_ALIGNMENT;
    }

    private void layOut(boolean written, boolean uploads) {
        for (BufferRegion region : regions) {
            if (region.packedAt != BufferRegion.NOT_PACKED
                    && region.binding.written == written
                    && region.uploads == uploads) {
                region.packedAt = aligned(packBytes) + region.padding();
                packBytes = region.packedAt + region.range.bytes();
            }
        }
    }

    private boolean inSharedPack(BufferRegion region) {
        return work.indexed() && region.packedAt != BufferRegion.NOT_PACKED;
    }

    private boolean hasOwnBuffer(BufferRegion region) {
        return region.binding.route != Route.RESIDENT && !inSharedPack(region);
    }

    /** The device buffers to lease: the windows', the scratch, and last the pack. */
    long[] sizes() {
        long[] sizes = new long[regions.length + scratchSizes.size() + 1];
        int count = 0;
        boolean needsPack = work.indexed() && (needsStatus || regions.length == 0);
        for (BufferRegion region : regions) {
            needsPack |= inSharedPack(region);
            if (hasOwnBuffer(region)) {
                sizes[count++] = region.bufferBytes();
            }
        }
        for (int i = 0; i < scratchSizes.size(); i++) {
            sizes[count++] = scratchSizes.get(i);
        }
        if (needsPack && cleanStatus == null) {
            sizes[count++] = Math.max(1, packBytes);
        }
        return Arrays.copyOf(sizes, count);
    }

    long bytesOn(Route route) {
        long bytes = 0;
        for (BufferRegion region : regions) {
            bytes += region.binding.route == route ? region.range.bytes() : 0;
        }
        return bytes;
    }

    /** What the kernel alone took in a timed run. */
    long kernelNanos() {
        return kernelNanos;
    }

    /** Runs in buffers of {@link #sizes()}. Timing the kernel costs up to two more waits. */
    void run(Buffer[] buffers, boolean timed) {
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
        List<Buffer> scratch = Arrays.asList(buffers).subList(next, next + scratchSizes.size());
        pack = next + scratch.size() < buffers.length ? buffers[buffers.length - 1] : cleanStatus;
        for (BufferRegion region : regions) {
            if (inSharedPack(region)) {
                region.place(requireNonNull(pack), region.packedAt);
            }
        }
        ArgumentBinder binder = new ArgumentBinder(work, bindings, regions, scratch, pack, statusAt);
        try (CommandStream stream = launch.newStream(packBytes, Math.max(streamedUp, streamedDown))) {
            stream.open(launch.queue());
            launch.starting();
            upload(stream);
            if (timed) {
                stream.finish();
                kernelNanos = System.nanoTime();
            }
            runStages(stream, binder, timed);
            download(stream);
        }
    }

    private void upload(CommandStream stream) {
        long payload = 0;
        for (BufferRegion region : regions) {
            if (!inSharedPack(region)) {
                region.upload(stream);
            } else if (region.uploads && region.range.bytes() > 0) {
                stream.copyIn(region.host(), region.packedAt);
                payload += region.range.bytes();
            }
        }
        boolean clears = needsStatus && cleanStatus == null;
        if (clears) {
            StatusBuffer.clear(stream, statusAt);
        }
        if (clears || payload > 0) {
            stream.uploadPack(requireNonNull(pack), 0, 0, uploadEnd, payload);
        }
    }

    private void runStages(CommandStream stream, ArgumentBinder binder, boolean timed) {
        boolean followed = needsStatus;
        for (BufferRegion region : regions) {
            followed |= region.downloads();
        }
        for (int stage = 0; stage != LaunchPlan.DONE; ) {
            binder.launch(
                    followed && !timed ? stream.commands() : stream.commands().last(),
                    launch.name(),
                    stage,
                    0,
                    work.extent());
            if (timed) {
                stream.finish();
            }
            if (!work.staged() || !needsStatus) {
                break;
            }
            stream.commands().last();
            stream.downloadPack(requireNonNull(pack), statusAt, statusAt, StatusBuffer.BYTES, 0);
            stage = StatusBuffer.await(stream, statusAt, work.plan());
            if (stage != LaunchPlan.DONE) {
                StatusBuffer.clear(stream, statusAt);
                stream.uploadPack(requireNonNull(pack), statusAt, statusAt, StatusBuffer.BYTES, 0);
            }
        }
        if (timed) {
            kernelNanos = System.nanoTime() - kernelNanos;
        }
    }

    private void download(CommandStream stream) {
        boolean unchecked = needsStatus && !work.staged();
        long payload = 0;
        int commands = 0;
        for (BufferRegion region : regions) {
            payload += inSharedPack(region) && region.downloads() ? region.range.bytes() : 0;
            commands += !inSharedPack(region) && region.hasDownloadCommand() ? 1 : 0;
        }
        if (unchecked || payload > 0) {
            stream.commands().last();
            stream.downloadPack(requireNonNull(pack), downloadStart, downloadStart, packBytes - downloadStart, payload);
        }
        if (unchecked) {
            // After a fault, a buffer that was not uploaded holds another request's bytes, so nothing leaves before
            // this.
            StatusBuffer.await(stream, statusAt, work.plan());
            statusStayedClean = cleanStatus != null && StatusBuffer.isClear(stream, statusAt);
        }
        for (BufferRegion region : regions) {
            if (!inSharedPack(region) && region.hasDownloadCommand()) {
                if (--commands == 0) {
                    stream.commands().last();
                }
                region.requestDownload(stream);
            }
        }
        for (BufferRegion region : regions) {
            region.collect(stream);
        }
        stream.finish();
    }

    @Override
    public void close() {
        if (cleanStatus != null) {
            launch.statusBuffers().giveBack(cleanStatus, statusStayedClean);
        }
    }
}
