package io.dotcompute.launch.internal.device;

import static java.util.Objects.requireNonNull;

import io.dotcompute.launch.internal.device.ArrayBinding.Range;
import io.dotcompute.launch.internal.device.ArrayBinding.Route;
import io.dotcompute.launch.internal.kernel.PlannedLaunch;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.transfer.internal.Staging;
import org.jspecify.annotations.Nullable;

/** A range of an array in a device buffer, and the commands that bring it there and back. */
final class BufferRegion {

    static final int ALIGNMENT = 16;

    final ArrayBinding binding;
    final Range range;
    /** False if the kernel is sure to replace all of the range. */
    final boolean uploads;

    private @Nullable Buffer buffer;
    private @Nullable HostData host;
    private long at;
    long packedAt = Staging.NOT_PACKED;

    BufferRegion(ArrayBinding binding, Range range, boolean uploads) {
        this.binding = binding;
        this.range = range;
        this.uploads = uploads;
        if (binding.route == Route.RESIDENT) {
            place(binding.buffer(), binding.start);
        }
    }

    /** All that the launch may touch. */
    static BufferRegion whole(ArrayBinding binding, PlannedLaunch planned) {
        return new BufferRegion(binding, binding.touched(planned), !binding.overwritten);
    }

    /** The gap before the range that keeps element 0 aligned. */
    long padding() {
        return range.from() % ALIGNMENT;
    }

    /** The size of a buffer of its own. */
    long bufferBytes() {
        return Math.max(1, padding() + range.bytes());
    }

    void place(Buffer buffer, long at) {
        this.buffer = buffer;
        this.at = at;
    }

    Buffer buffer() {
        return requireNonNull(buffer);
    }

    /** Where the array's first byte would lie in the buffer. */
    long origin() {
        return at - range.from();
    }

    /** Whether it moves in just these directions. */
    boolean moves(boolean down, boolean up) {
        return binding.written == down && uploads == up;
    }

    /** Takes a place in a pack from this aligned offset on, and returns where that ends. */
    long packAt(long offset) {
        packedAt = offset + padding();
        return packedAt + range.bytes();
    }

    boolean isPacked() {
        return packedAt != Staging.NOT_PACKED;
    }

    long streamedBytes() {
        return binding.route == Route.STAGED && !isPacked() ? range.bytes() : 0;
    }

    /** Copying out to it stores only the elements that the kernel has written. */
    HostData host() {
        if (host == null) {
            host = binding.host(range);
        }
        return host;
    }

    void upload(Staging staging) {
        CommandStream stream = staging.stream;
        if (binding.allocation != null) {
            binding.allocation.prepare(stream, uploads || binding.route != Route.RESIDENT ? 0 : binding.bytes);
        }
        if (!uploads || range.bytes() == 0) {
            return;
        }
        long source = binding.start + range.from();
        switch (binding.route) {
            case RESIDENT -> {}
            case COPIED -> stream.commands().copy("copy", binding.buffer(), source, buffer(), at, range.bytes());
            case PINNED -> stream.write(binding.buffer(), source, buffer(), at, range.bytes(), range.bytes());
            case STAGED -> staging.upload(host(), buffer(), at, packedAt);
        }
    }

    boolean downloads() {
        return binding.written && binding.route != Route.RESIDENT && range.bytes() > 0;
    }

    /** Enqueues the download, unless it goes through the ring, which needs the host's help. */
    void requestDownload(Staging staging) {
        if (!downloads() || streamedBytes() > 0) {
            return;
        }
        CommandStream stream = staging.stream;
        long target = binding.start + range.from();
        switch (binding.route) {
            case RESIDENT -> {}
            case COPIED -> stream.commands().copy("copy", buffer(), at, binding.buffer(), target, range.bytes());
            case PINNED -> stream.read(binding.buffer(), target, buffer(), at, range.bytes(), range.bytes());
            case STAGED -> staging.downloadPack(buffer(), at, packedAt, range.bytes(), range.bytes());
        }
    }

    /** Waits until a Java array has its results. */
    void collect(Staging staging) {
        if (!downloads() || binding.route != Route.STAGED) {
            return;
        }
        if (isPacked()) {
            staging.stream.finish();
            staging.copyOut(host(), packedAt);
        } else {
            staging.download(host(), buffer(), at);
        }
    }
}
