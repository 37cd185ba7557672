package io.dotcompute.transfer.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.memory.internal.ParallelCopy;
import io.dotcompute.queue.CommandQueue;
import org.jspecify.annotations.Nullable;

/**
 * Pinned memory through which one operation's host data passes. It has a pack, which its user lays out, and a ring of
 * slots for data of any size: the host copies one slot while the device moves another.
 */
public final class Staging implements AutoCloseable {
    /** In place of an offset in the pack: the data goes through the ring. */
    public static final long NOT_PACKED = -1;

    private static final int SLOTS = 4;
    private static final long SMALLEST_SLOT = 1 << 20;
    private static final long LARGEST_SLOT = 16 << 20;
    private static final long LARGEST_PACK = 1 << 20;

    public final CommandStream stream;
    private final DeviceResources resources;
    private final long ringStart;
    private final long slotBytes;
    private final @Nullable DeviceEvent[] slotUsers = new DeviceEvent[SLOTS];
    private int nextSlot;
    private @Nullable Buffer buffer;

    /** Leases nothing yet. {@code streamedBytes} is the larger of what goes up and what comes down through the ring. */
    public Staging(CommandStream stream, long packBytes, long streamedBytes) {
        this.stream = stream;
        this.resources = stream.resources;
        this.ringStart = (packBytes + 63) & -64;
        long wanted = Math.max(SMALLEST_SLOT, Math.min(LARGEST_SLOT, streamedBytes / SLOTS));
        long allowed =
                Math.min(2 * streamedBytes - 1, resources.memory().pinned().maxBytes() / (4 * SLOTS));
        this.slotBytes = streamedBytes == 0 ? 0 : Long.highestOneBit(Math.max(64, Math.min(wanted, allowed)));
    }

    /** The most bytes that are worth sending as one piece, with no overlap of copying and transfer. */
    public static long largestPack(DeviceResources resources) {
        return Math.min(LARGEST_PACK, resources.memory().pinned().maxBytes() / 4);
    }

    private long bytes() {
        return ringStart + SLOTS * slotBytes;
    }

    /** Leases the memory, and then opens the stream. */
    public void open(@Nullable CommandQueue given) {
        if (bytes() > 0) {
            buffer = stream.lease(resources.memory().pinned(), LeaseLifetime.COMMAND, bytes())[0];
        }
        stream.open(given);
    }

    /** As {@link #open}, but gives false rather than wait. */
    public boolean tryOpen() {
        buffer = resources.memory().pinned().tryAcquire(bytes());
        if (buffer != null) {
            buffer.willBeOverwritten();
        }
        return buffer != null && stream.tryOpen();
    }

    /** The pack, from offset 0. */
    public HostMemory pack() {
        return requireNonNull(buffer).host();
    }

    public void copyIn(HostData data, long packedAt) {
        ParallelCopy.copy(resources.workers(), data, pack(), packedAt, true);
    }

    public void copyOut(HostData data, long packedAt) {
        stream.token.guardWrite(() -> ParallelCopy.copy(resources.workers(), data, pack(), packedAt, false));
    }

    /** Sends a range of the pack to a buffer. Of its bytes, {@code payload} are arrays. */
    public void uploadPack(Buffer target, long offset, long packedAt, long bytes, long payload) {
        stream.write(requireNonNull(buffer), packedAt, target, offset, bytes, payload);
    }

    public void downloadPack(Buffer source, long offset, long packedAt, long bytes, long payload) {
        stream.read(requireNonNull(buffer), packedAt, source, offset, bytes, payload);
    }

    /** Returns once the data has left the host's array, which may be before it reaches the device. */
    public void upload(HostData data, Buffer target, long offset, long packedAt) {
        if (packedAt != NOT_PACKED) {
            copyIn(data, packedAt);
            uploadPack(target, offset, packedAt, data.bytes(), data.bytes());
            return;
        }
        for (long done = 0; done < data.bytes(); done += slotBytes) {
            int slot = nextSlot++ & (SLOTS - 1);
            if (slotUsers[slot] != null) {
                stream.await(slotUsers[slot]);
            }
            HostData chunk = chunk(data, done);
            copyIn(chunk, slotOffset(slot));
            stream.commands().last();
            uploadPack(target, offset + done, slotOffset(slot), chunk.bytes(), chunk.bytes());
            slotUsers[slot] = stream.submit();
        }
    }

    /** Downloads through the ring, and returns once the data is in the host's array. */
    public void download(HostData data, Buffer source, long offset) {
        stream.awaitChecks();
        long chunks = data.bytes() == 0 ? 0 : (data.bytes() - 1) / slotBytes + 1;
        long requested = 0;
        for (long arrived = 0; arrived < chunks; arrived++) {
            for (; requested < Math.min(chunks, arrived + SLOTS); requested++) {
                int slot = (int) (requested % SLOTS);
                long bytes = Math.min(slotBytes, data.bytes() - requested * slotBytes);
                stream.commands().last();
                downloadPack(source, offset + requested * slotBytes, slotOffset(slot), bytes, bytes);
                slotUsers[slot] = stream.submit();
            }
            int slot = (int) (arrived % SLOTS);
            stream.await(requireNonNull(slotUsers[slot]));
            copyOut(chunk(data, arrived * slotBytes), slotOffset(slot));
        }
    }

    /** Downloads through the pack, which stays leased until the stream's next wait has copied it out and run {@code then}. */
    void downloadLater(HostData data, Buffer source, long offset, Runnable then) {
        Buffer pinned = requireNonNull(buffer);
        stream.commands().last();
        downloadPack(source, offset, 0, data.bytes(), data.bytes());
        pinned.retain();
        stream.defer(new CommandStream.Completion() {
            @Override
            public void complete() {
                copyOut(data, 0);
                then.run();
            }

            @Override
            public void end(@Nullable Throwable failure) {
                pinned.release();
            }
        });
    }

    private HostData chunk(HostData data, long from) {
        return data.part(from, Math.min(slotBytes, data.bytes() - from));
    }

    private long slotOffset(int slot) {
        return ringStart + slot * slotBytes;
    }

    @Override
    public void close() {
        if (buffer != null) {
            buffer.close();
        }
    }
}
