package io.dotcompute.transfer.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.Waits;
import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.internal.CommandList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue and pinned staging, leased for one thread's series of commands, which run in order in either queue mode. The
 * staging has a pack, which its user lays out, and a ring of slots through which data of any size streams: the host
 * copies one slot while the device moves another. Whatever a command uses stays out of the pools until it really ends,
 * so closing is safe at any time.
 */
public final class CommandStream implements AutoCloseable {
    private static final String UPLOAD = "upload";
    private static final String DOWNLOAD = "download";
    private static final int SLOTS = 4;
    private static final long SMALLEST_SLOT = 1 << 20;
    private static final long LARGEST_SLOT = 16 << 20;
    private static final long LARGEST_PACK = 1 << 20;

    private final DeviceResources resources;
    private final CancellationToken token;
    private final @Nullable ArrayAccess access;
    private final long ringStart;
    private final long slotBytes;
    private final @Nullable DeviceEvent[] slotUsers = new DeviceEvent[SLOTS];
    private final List<DeviceEvent> unseen = new ArrayList<>(2);
    private int nextSlot;
    private @Nullable Buffer staging;
    private @Nullable QueueHandle lease;
    private @Nullable CommandQueue queue;
    private @Nullable CommandList sequence;
    private @Nullable DeviceEvent latest;

    /** Leases nothing yet. {@code streamedBytes} is the more of what will be uploaded and downloaded through the ring. */
    public CommandStream(
            DeviceResources resources,
            CancellationToken token,
            @Nullable ArrayAccess access,
            long packBytes,
            long streamedBytes) {
        this.resources = resources;
        this.token = token;
        this.access = access;
        this.ringStart = (packBytes + 63) & -64;
        this.slotBytes = streamedBytes == 0 ? 0 : slotBytes(resources, streamedBytes);
    }

    private static long slotBytes(DeviceResources resources, long streamedBytes) {
        long wanted = Math.max(SMALLEST_SLOT, Math.min(LARGEST_SLOT, streamedBytes / SLOTS));
        long allowed =
                Math.min(2 * streamedBytes - 1, resources.memory().pinned().maxBytes() / (4 * SLOTS));
        return Long.highestOneBit(Math.max(64, Math.min(wanted, allowed)));
    }

    /** The most bytes that are worth sending as one piece, with no overlap of copying and transfer. */
    public static long largestPack(DeviceResources resources) {
        return Math.min(LARGEST_PACK, resources.memory().pinned().maxBytes() / 4);
    }

    private long stagingBytes() {
        return ringStart + SLOTS * slotBytes;
    }

    /** Takes the staging and then a queue, the order in which every thread takes them. */
    public void open(@Nullable CommandQueue given) {
        if (stagingBytes() > 0) {
            staging = DeviceResources.lease(resources.memory().pinned(), token, null, stagingBytes())[0];
        }
        if (given == null) {
            lease = resources.leaseQueue(token);
            queue = lease.queue();
        } else {
            queue = given;
            // Orders this course after the owner's commands, also on an out-of-order queue.
            if (!given.context().equals(resources.context())) {
                throw new IllegalArgumentException("The queue in the configuration of " + token.name()
                        + " belongs to another context, on " + given.device());
            }
            latest = DeviceEvent.of(given.marker());
            unseen.add(latest);
        }
    }

    /** As {@link #open}, for a thread that holds another course and so must not wait. */
    public boolean tryOpen() {
        if (stagingBytes() > 0) {
            staging = resources.memory().pinned().tryAcquire(stagingBytes());
            if (staging == null) {
                return false;
            }
            staging.willBeOverwritten();
        }
        lease = resources.queues().tryAcquire();
        queue = lease == null ? null : lease.queue();
        return lease != null;
    }

    /** The commands since the last {@link #submit()}. */
    public CommandList commands() {
        if (sequence == null) {
            token.check();
            sequence = CommandList.on(requireNonNull(queue));
            if (access != null) {
                sequence.hold(access);
            }
            if (latest != null) {
                sequence.after(latest);
            }
        }
        return sequence;
    }

    public DeviceEvent submit() {
        try (CommandList submitted = commands()) {
            sequence = null;
            DeviceEvent event = submitted.submit();
            unseen.add(event);
            latest = event;
            return event;
        }
    }

    /** Sends the commands so far on their way. */
    public void flush() {
        if (sequence != null) {
            submit();
        }
    }

    /** Makes the following commands, but not the earlier ones, wait for another course's event. */
    public void after(DeviceEvent event) {
        flush();
        commands().after(event);
    }

    /** Waits for everything so far. */
    public void finish() {
        flush();
        if (latest != null) {
            await(latest);
        }
    }

    private void await(DeviceEvent event) {
        try {
            // An event gives up its holds when it is seen to end, so the earlier ones are looked at too.
            for (int count = unseen.indexOf(event); count >= 0; count--) {
                unseen.get(0).await(token.remaining(resources.timeoutNanos()));
                unseen.remove(0);
            }
        } catch (ComputeTimeoutException e) {
            throw token.translate(new ComputeTimeoutException(token.name()
                    + " did not end within the kernel time-out of " + Waits.describe(resources.timeoutNanos())
                    + ". What it holds stays out of the pools until it ends"));
        }
    }

    /** The pack, from offset 0. */
    public HostMemory pack() {
        return requireNonNull(staging).host();
    }

    public void copyIn(HostData data, long stagingOffset) {
        ParallelCopy.copy(resources.workers(), data, pack(), stagingOffset, true);
    }

    public void copyOut(HostData data, long stagingOffset) {
        token.guardWrite(() -> ParallelCopy.copy(resources.workers(), data, pack(), stagingOffset, false));
    }

    /** Sends a range of the pack to a buffer. Of its bytes, {@code payload} are arrays. */
    public void uploadPack(Buffer target, long offset, long packedAt, long bytes, long payload) {
        commands().write(UPLOAD, target, offset, requireNonNull(staging), packedAt, bytes);
        resources.counters().uploaded(payload);
    }

    public void downloadPack(Buffer source, long offset, long packedAt, long bytes, long payload) {
        commands().read(DOWNLOAD, source, offset, requireNonNull(staging), packedAt, bytes);
        resources.counters().downloaded(payload);
    }

    public void uploadPinned(Buffer pinned, long pinnedOffset, Buffer target, long offset, long bytes) {
        commands().write(UPLOAD, target, offset, pinned, pinnedOffset, bytes);
        resources.counters().uploaded(bytes);
    }

    public void downloadPinned(Buffer pinned, long pinnedOffset, Buffer source, long offset, long bytes) {
        commands().read(DOWNLOAD, source, offset, pinned, pinnedOffset, bytes);
        resources.counters().downloaded(bytes);
    }

    /** Returns once the data has left the host's array, which may be before it reaches the device. */
    public void upload(HostData data, Buffer target, long offset) {
        for (long done = 0; done < data.bytes(); done += slotBytes) {
            int slot = nextSlot++ & (SLOTS - 1);
            if (slotUsers[slot] != null) {
                await(slotUsers[slot]);
            }
            HostData chunk = chunk(data, done);
            copyIn(chunk, slotOffset(slot));
            commands()
                    .last()
                    .write(UPLOAD, target, offset + done, requireNonNull(staging), slotOffset(slot), chunk.bytes());
            slotUsers[slot] = submit();
            resources.counters().uploaded(chunk.bytes());
        }
    }

    /** Returns once the data is in the host's array. */
    public void download(HostData data, Buffer source, long offset) {
        long chunks = data.bytes() == 0 ? 0 : (data.bytes() - 1) / slotBytes + 1;
        long requested = 0;
        for (long arrived = 0; arrived < chunks; arrived++) {
            for (; requested < Math.min(chunks, arrived + SLOTS); requested++) {
                int slot = (int) (requested % SLOTS);
                long at = requested * slotBytes;
                long bytes = Math.min(slotBytes, data.bytes() - at);
                commands().last().read(DOWNLOAD, source, offset + at, requireNonNull(staging), slotOffset(slot), bytes);
                slotUsers[slot] = submit();
                resources.counters().downloaded(bytes);
            }
            int slot = (int) (arrived % SLOTS);
            await(requireNonNull(slotUsers[slot]));
            copyOut(chunk(data, arrived * slotBytes), slotOffset(slot));
        }
    }

    private HostData chunk(HostData data, long from) {
        return data.part(from, Math.min(slotBytes, data.bytes() - from));
    }

    private long slotOffset(int slot) {
        return ringStart + slot * slotBytes;
    }

    @Override
    public void close() {
        try {
            if (sequence != null) {
                sequence.close();
            }
            for (DeviceEvent event : unseen) {
                if (!event.isDone()) {
                    event.watch();
                }
            }
        } finally {
            if (lease != null) {
                lease.close();
            }
            if (staging != null) {
                staging.close();
            }
        }
    }
}
