package io.dotcompute.launch.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.launch.internal.Operand.Range;
import io.dotcompute.launch.internal.Operand.Route;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.transfer.internal.Course;
import io.dotcompute.transfer.internal.HostData;
import org.jspecify.annotations.Nullable;

/** A range of an operand in a device buffer, and the commands that bring it there and back. */
final class Window {
    static final long NOT_PACKED = -1;
    private static final int ALIGNMENT = 16;

    final Operand operand;
    final Range range;
    /** False if the kernel is sure to replace all of the range. */
    final boolean uploads;

    private @Nullable Buffer buffer;
    private long at;
    long packedAt = NOT_PACKED;

    Window(Operand operand, Range range, boolean uploads) {
        this.operand = operand;
        this.range = range;
        this.uploads = uploads;
        if (operand.route == Route.RESIDENT) {
            place(operand.buffer(), operand.start);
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
        return operand.route == Route.STAGED && packedAt == NOT_PACKED ? range.bytes() : 0;
    }

    HostData host() {
        return operand.host().part(range.from(), range.bytes());
    }

    void upload(Course course) {
        if (operand.allocation != null) {
            operand.allocation.prepare(course, uploads || operand.route != Route.RESIDENT ? 0 : operand.bytes);
        }
        if (!uploads || range.bytes() == 0) {
            return;
        }
        long source = operand.start + range.from();
        switch (operand.route) {
            case RESIDENT -> {}
            case COPIED -> course.commands().copy("copy", operand.buffer(), source, buffer(), at, range.bytes());
            case PINNED -> course.uploadPinned(operand.buffer(), source, buffer(), at, range.bytes());
            case STAGED -> {
                if (packedAt == NOT_PACKED) {
                    course.upload(host(), buffer(), at);
                } else {
                    course.copyIn(host(), packedAt);
                    course.uploadPack(buffer(), at, packedAt, range.bytes(), range.bytes());
                }
            }
        }
    }

    boolean downloads() {
        return operand.written && operand.route != Route.RESIDENT && range.bytes() > 0;
    }

    /** Whether {@link #requestDownload} adds a command. */
    boolean hasDownloadCommand() {
        return downloads() && streamedBytes() == 0;
    }

    /** The part of the way back that needs nothing of the host. */
    void requestDownload(Course course) {
        if (!hasDownloadCommand()) {
            return;
        }
        long target = operand.start + range.from();
        switch (operand.route) {
            case RESIDENT -> {}
            case COPIED -> course.commands().copy("copy", buffer(), at, operand.buffer(), target, range.bytes());
            case PINNED -> course.downloadPinned(operand.buffer(), target, buffer(), at, range.bytes());
            case STAGED -> course.downloadPack(buffer(), at, packedAt, range.bytes(), range.bytes());
        }
    }

    /** The rest of the way back. */
    void collect(Course course) {
        if (!downloads() || operand.route != Route.STAGED) {
            return;
        }
        if (packedAt == NOT_PACKED) {
            course.download(host(), buffer(), at);
        } else {
            course.finish();
            course.copyOut(host(), packedAt);
        }
    }
}
