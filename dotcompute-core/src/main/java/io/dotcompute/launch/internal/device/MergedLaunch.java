package io.dotcompute.launch.internal.device;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.launch.internal.kernel.KernelBuilds;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.program.internal.BuiltKernel;
import io.dotcompute.program.internal.KernelArguments;
import io.dotcompute.queue.internal.PreparedLaunch;
import io.dotcompute.transfer.internal.ArrayAccess;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.transfer.internal.DeviceResources;
import io.dotcompute.transfer.internal.Staging;
import io.dotcompute.transfer.internal.StopWords;
import io.dotcompute.translate.internal.JavaKernel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs many calls of one kernel with one upload, one launch and one download, through a buffer with a {@link MergedLayout}.
 * Every index is proven or checked for its own call, so none sees another's.
 */
public final class MergedLaunch {
    static final int SMALL_GROUP = 32;
    private static final int LARGE_GROUP = 128;

    /** A launch that takes longer may have a slow call in it, so its calls run again, each on its own. */
    private static final long GPU_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** A CPU driver also compiles at a kernel's first launch. */
    private static final long CPU_PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final DeviceResources resources;
    private final List<MergedRequest> requests;
    private final PlannedLaunch first;
    private final BuiltKernel kernel;
    private final int groupSize;

    /** The requests have the same kernel, entry point and device arrays. */
    private MergedLaunch(DeviceResources resources, List<MergedRequest> requests) {
        this.resources = resources;
        this.requests = requests;
        this.first = requests.get(0).planned;
        JavaKernel version = requireNonNull(first.plan().kernel());
        KernelBuilds.Variant build =
                KernelBuilds.of(resources.context(), version).merged(version, first.fastMath());
        this.kernel = requireNonNull(build.program()).kernel(first.plan().entryPoint(0));
        long items = 0;
        for (MergedRequest request : requests) {
            items += request.planned.grid().items();
        }
        // A CPU driver compiles the kernel again for each size.
        boolean large =
                resources.context().device().type() == DeviceType.GPU && items >= (long) LARGE_GROUP * requests.size();
        this.groupSize = Math.min(
                large ? LARGE_GROUP : SMALL_GROUP,
                Math.min(
                        build.maxWorkGroupSize(),
                        Math.max(SMALL_GROUP, first.grid().itemsPerGroup())));
    }

    /** Gives each call its outcome. Returns false if the launch overran. */
    public static boolean run(DeviceResources resources, long capacity, List<MergedRequest> batch) {
        List<MergedRequest> live = new ArrayList<>(batch);
        live.removeIf(MergedRequest::isDone);
        // Any one call's lock on the shared arrays serves the launch, and must outlast a caller who gives up.
        for (MergedRequest request : live) {
            ArrayAccess access = request.access;
            if (access == null || access.tryRetain()) {
                try {
                    return new MergedLaunch(resources, live).run(capacity, access);
                } finally {
                    if (access != null) {
                        access.release();
                    }
                }
            }
        }
        return true;
    }

    private long patience() {
        boolean gpu = resources.context().device().type() == DeviceType.GPU;
        return Math.min(gpu ? GPU_PATIENCE_NANOS : CPU_PATIENCE_NANOS, resources.timeoutNanos() / 2);
    }

    private boolean run(long capacity, @Nullable ArrayAccess access) {
        MergedLayout layout = new MergedLayout(requests, groupSize);
        long size = layout.bufferBytes(capacity);
        String name = requests.get(0).name();
        List<StopWords.Ticket> tickets = first.plan().isStoppable()
                ? requests.stream().map(MergedRequest::ticket).toList()
                : List.of();
        tickets.forEach(resources::stopAtClose);
        try (CommandStream stream = new CommandStream(resources, name);
                Buffer pack = stream.lease(resources.memory().device(), LeaseLifetime.COMMAND, size)[0];
                Staging staging = new Staging(stream, size, 0)) {
            staging.open(null);
            for (long at = layout.statusesAt; at < layout.uploadEnd; at += Long.BYTES) {
                staging.pack().putLong(at, 0);
            }
            KernelArguments arguments = new KernelArguments(kernel);
            long uploaded = 0;
            long downloaded = 0;
            long queuedNanos = 0;
            for (int i = 0; i < requests.size(); i++) {
                MergedRequest request = requests.get(i);
                for (BufferRegion region : request.regions) {
                    if (region.isPacked()) {
                        region.place(pack, region.packedAt);
                        if (region.uploads) {
                            staging.copyIn(region.host(), region.packedAt);
                        }
                        uploaded += region.uploads ? region.range.bytes() : 0;
                        downloaded += region.downloads() ? region.range.bytes() : 0;
                    }
                }
                KernelArguments own = writeRow(request, pack, staging.pack(), layout.rowAt(i));
                if (i == 0) {
                    setBuffers(arguments, pack, own.buffers());
                }
                queuedNanos = Math.max(queuedNanos, request.queuedNanos());
            }
            if (access != null) {
                stream.commands().hold(access);
            }
            staging.uploadPack(pack, 0, 0, layout.uploadEnd, uploaded);
            new PreparedLaunch(kernel, arguments, null, new long[] {(long) layout.groups * groupSize}, new long[] {
                        groupSize
                    })
                    .enqueue(stream.commands().carrying(requests.size(), queuedNanos), name);
            stream.commands().last();
            long start = layout.downloadStart;
            staging.downloadPack(pack, start, start, layout.bytes() - start, downloaded);
            if (requests.size() > 1 && !stream.endsWithin(patience())) {
                requests.forEach(MergedRequest::overrun);
                return false;
            }
            stream.drain();
            if (!tickets.isEmpty()) {
                resources.checkOpen(name);
            }
            requests.forEach(request -> request.deliver(staging, groupSize));
            return true;
        } finally {
            tickets.forEach(resources::forget);
        }
    }

    private static void setBuffers(KernelArguments arguments, Buffer table, List<Buffer> buffers) {
        arguments.setBuffer(0, table);
        for (int i = 0; i < buffers.size(); i++) {
            arguments.setBuffer(i + 1, buffers.get(i));
        }
    }

    /** The row is what the call would pass by value if it ran alone. Returns those arguments. */
    private KernelArguments writeRow(MergedRequest request, Buffer pack, HostMemory table, long rowAt) {
        ArgumentBinder binder = request.bindings.binder(request.planned, request.regions);
        binder.useStatus(pack, request.statusAt);
        binder.useTicket(request::ticket);
        KernelArguments own = binder.prepare(0, 0, request.planned.extent()).arguments();
        long items = request.planned.grid().items();
        for (long group = 0; group * groupSize < items; group++) {
            table.putInt((request.firstGroup + group) * Integer.BYTES, (int) rowAt);
        }
        table.putLong(rowAt, request.firstGroup);
        table.putLong(rowAt + Long.BYTES, items);
        long[] scalars = own.scalars();
        for (int i = 0; i < scalars.length; i++) {
            table.putLong(rowAt + (2L + i) * Long.BYTES, scalars[i]);
        }
        return own;
    }
}
