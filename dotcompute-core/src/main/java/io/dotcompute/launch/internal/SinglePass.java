package io.dotcompute.launch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.launch.internal.Operand.Route;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.transfer.internal.Course;
import io.dotcompute.translate.internal.LaunchPlan;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A launch whose arrays are all on the device at once. Small Java arrays lie side by side in the staging's pack, in the
 * order read, read and written, status, overwritten. A Java kernel takes them in one buffer of the same layout, so a
 * small request is one upload, one launch, one download and one wait.
 */
final class SinglePass implements AutoCloseable {
    /** A GPU reads whole lines of this size fastest. */
    private static final int PACK_ALIGNMENT = 128;

    private final Launch launch;
    private final DeviceWork work;
    private final Operands operands;
    private final Window[] windows;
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

    SinglePass(Launch launch, DeviceWork work, Operands operands) {
        this.launch = launch;
        this.work = work;
        this.operands = operands;
        this.needsStatus = work.plan().needsStatus();
        this.scratchSizes = work.indexed() ? Binder.scratchSizes(work.plan()) : List.of();
        this.windows = new Window[operands.distinct().size()];
        long room = Course.largestPack(launch.link());
        for (int i = 0; i < windows.length; i++) {
            Operand operand = operands.distinct().get(i);
            windows[i] = new Window(operand, operand.touched(work), !operand.overwritten);
            if (operand.route == Route.STAGED && aligned(windows[i].bufferBytes()) <= room) {
                room -= aligned(windows[i].bufferBytes());
                windows[i].packedAt = 0;
            }
        }
        layOut(false, true);
        downloadStart = packBytes;
        layOut(true, true);
        if (needsStatus) {
            statusAt = aligned(packBytes);
            packBytes = statusAt + Status.BYTES;
        }
        uploadEnd = packBytes;
        layOut(true, false);
        boolean statusAlone = needsStatus && !work.staged() && packBytes == Status.BYTES;
        this.cleanStatus = statusAlone ? launch.statusBuffers().take() : null;
    }

    private static long aligned(long offset) {
        return (offset + PACK_ALIGNMENT - 1) & -PACK_ALIGNMENT;
    }

    private void layOut(boolean written, boolean uploads) {
        for (Window window : windows) {
            if (window.packedAt != Window.NOT_PACKED
                    && window.operand.written == written
                    && window.uploads == uploads) {
                window.packedAt = aligned(packBytes) + window.padding();
                packBytes = window.packedAt + window.range.bytes();
            }
        }
    }

    private boolean inSharedPack(Window window) {
        return work.indexed() && window.packedAt != Window.NOT_PACKED;
    }

    private boolean hasOwnBuffer(Window window) {
        return window.operand.route != Route.RESIDENT && !inSharedPack(window);
    }

    /** The device buffers to lease: the windows', the scratch, and last the pack. */
    long[] sizes() {
        long[] sizes = new long[windows.length + scratchSizes.size() + 1];
        int count = 0;
        boolean needsPack = work.indexed() && (needsStatus || windows.length == 0);
        for (Window window : windows) {
            needsPack |= inSharedPack(window);
            if (hasOwnBuffer(window)) {
                sizes[count++] = window.bufferBytes();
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
        for (Window window : windows) {
            bytes += window.operand.route == route ? window.range.bytes() : 0;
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
        for (Window window : windows) {
            if (hasOwnBuffer(window)) {
                window.place(buffers[next++], window.padding());
            }
            streamedUp += window.uploads ? window.streamedBytes() : 0;
            streamedDown += window.downloads() ? window.streamedBytes() : 0;
        }
        List<Buffer> scratch = Arrays.asList(buffers).subList(next, next + scratchSizes.size());
        pack = next + scratch.size() < buffers.length ? buffers[buffers.length - 1] : cleanStatus;
        for (Window window : windows) {
            if (inSharedPack(window)) {
                window.place(requireNonNull(pack), window.packedAt);
            }
        }
        Binder binder = new Binder(work, operands, windows, scratch, pack, statusAt);
        try (Course course = launch.newCourse(packBytes, Math.max(streamedUp, streamedDown))) {
            course.open(launch.queue());
            launch.starting();
            upload(course);
            if (timed) {
                course.finish();
                kernelNanos = System.nanoTime();
            }
            runStages(course, binder, timed);
            download(course);
        }
    }

    private void upload(Course course) {
        long payload = 0;
        for (Window window : windows) {
            if (!inSharedPack(window)) {
                window.upload(course);
            } else if (window.uploads && window.range.bytes() > 0) {
                course.copyIn(window.host(), window.packedAt);
                payload += window.range.bytes();
            }
        }
        boolean clears = needsStatus && cleanStatus == null;
        if (clears) {
            Status.clear(course, statusAt);
        }
        if (clears || payload > 0) {
            course.uploadPack(requireNonNull(pack), 0, 0, uploadEnd, payload);
        }
    }

    private void runStages(Course course, Binder binder, boolean timed) {
        boolean followed = needsStatus;
        for (Window window : windows) {
            followed |= window.downloads();
        }
        for (int stage = 0; stage != LaunchPlan.DONE; ) {
            binder.launch(
                    followed && !timed ? course.commands() : course.commands().last(),
                    launch.name(),
                    stage,
                    0,
                    work.extent());
            if (timed) {
                course.finish();
            }
            if (!work.staged() || !needsStatus) {
                break;
            }
            course.commands().last();
            course.downloadPack(requireNonNull(pack), statusAt, statusAt, Status.BYTES, 0);
            stage = Status.await(course, statusAt, work.plan());
            if (stage != LaunchPlan.DONE) {
                Status.clear(course, statusAt);
                course.uploadPack(requireNonNull(pack), statusAt, statusAt, Status.BYTES, 0);
            }
        }
        if (timed) {
            kernelNanos = System.nanoTime() - kernelNanos;
        }
    }

    private void download(Course course) {
        boolean unchecked = needsStatus && !work.staged();
        long payload = 0;
        int commands = 0;
        for (Window window : windows) {
            payload += inSharedPack(window) && window.downloads() ? window.range.bytes() : 0;
            commands += !inSharedPack(window) && window.hasDownloadCommand() ? 1 : 0;
        }
        if (unchecked || payload > 0) {
            course.commands().last();
            course.downloadPack(requireNonNull(pack), downloadStart, downloadStart, packBytes - downloadStart, payload);
        }
        if (unchecked) {
            // After a fault, a buffer that was not uploaded holds another request's bytes, so nothing leaves before
            // this.
            Status.await(course, statusAt, work.plan());
            statusStayedClean = cleanStatus != null && Status.isClear(course, statusAt);
        }
        for (Window window : windows) {
            if (!inSharedPack(window) && window.hasDownloadCommand()) {
                if (--commands == 0) {
                    course.commands().last();
                }
                window.requestDownload(course);
            }
        }
        for (Window window : windows) {
            window.collect(course);
        }
        course.finish();
    }

    @Override
    public void close() {
        if (cleanStatus != null) {
            launch.statusBuffers().giveBack(cleanStatus, statusStayedClean);
        }
    }
}
