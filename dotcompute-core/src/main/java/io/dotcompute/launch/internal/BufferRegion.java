package io.dotcompute.launch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.launch.internal.ArrayBinding.Range;
import io.dotcompute.launch.internal.ArrayBinding.Route;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.transfer.internal.CommandStream;
import io.dotcompute.transfer.internal.HostData;
import org.jspecify.annotations.Nullable;

/** A range of an operand in a device buffer, and the commands that bring it there and back. */
final class BufferRegion {
    static final long NOT_PACKED = -1;
    private static final int ALIGNMENT = 16;

    final ArrayBinding binding;
    final Range range;
    /** False if the kernel is sure to replace all of the range. */
    final boolean uploads;

    private @Nullable Buffer buffer;
    private long at;
    long packedAt = NOT_PACKED;

    BufferRegion(ArrayBinding binding, Range range, boolean uploads) {
        this.binding = binding;
        this.range = range;
        this.uploads = uploads;
        if (binding.route == Route.RESIDENT) {
            place(binding.buffer(), binding.start);
        }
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

    /** Where the operand's first byte would lie in the buffer. */
    long origin() {
        return at - range.from();
    }

    long streamedBytes() {
        return binding.route == Route.STAGED && packedAt == NOT_PACKED ? range.bytes() : 0;
    }

    HostData host() {
        return binding.host().part(range.from(), range.bytes());
    }

    void upload(CommandStream stream) {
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
            case PINNED -> stream.uploadPinned(binding.buffer(), source, buffer(), at, range.bytes());
            case STAGED -> {
                if (packedAt == NOT_PACKED) {
                    stream.upload(host(), buffer(), at);
                } else {
                    stream.copyIn(host(), packedAt);
                    stream.uploadPack(buffer(), at, packedAt, range.bytes(), range.bytes());
                }
            }
        }
    }

    boolean downloads() {
        return binding.written && binding.route != Route.RESIDENT && range.bytes() > 0;
    }

    /** Whether {@link #requestDownload} adds a command. */
    boolean hasDownloadCommand() {
        return downloads() && streamedBytes() == 0;
    }

    /** The part of the way back that needs nothing of the host. */
    void requestDownload(CommandStream stream) {
        if (!hasDownloadCommand()) {
            return;
        }
        long target = binding.start + range.from();
        switch (binding.route) {
            case RESIDENT -> {}
            case COPIED -> stream.commands().copy("copy", buffer(), at, binding.buffer(), target, range.bytes());
            case PINNED -> stream.downloadPinned(binding.buffer(), target, buffer(), at, range.bytes());
            case STAGED -> stream.downloadPack(buffer(), at, packedAt, range.bytes(), range.bytes());
        }
    }

    /** The rest of the way back. */
    void collect(CommandStream stream) {
        if (!downloads() || binding.route != Route.STAGED) {
            return;
        }
        if (packedAt == NOT_PACKED) {
            stream.download(host(), buffer(), at);
        } else {
            stream.finish();
            stream.copyOut(host(), packedAt);
        }
    }
}
