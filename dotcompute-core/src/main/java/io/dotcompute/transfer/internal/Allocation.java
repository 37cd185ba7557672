package io.dotcompute.transfer.internal;

import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.memory.internal.Buffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The memory behind a device array and its slices. It lies on the device, or in native host memory if it is pinned or
 * belongs to the JVM device. Offsets are in bytes.
 */
public final class Allocation {
    private final DeviceLink link;
    private final Buffer buffer;
    private final long bytes;
    private final boolean pinned;
    private final boolean lasting;
    private final @Nullable HostMemory host;
    private final Turn.Line line;
    /** Zeros are written at first use, and not at all if that use overwrites everything. */
    private volatile boolean awaitsZeros;

    Allocation(DeviceLink link, Buffer buffer, long bytes, boolean pinned, boolean lasting) {
        this.lasting = lasting;
        this.link = link;
        this.buffer = buffer;
        this.bytes = bytes;
        this.pinned = pinned;
        this.host = pinned || link.isJvm() ? buffer.host() : null;
        this.awaitsZeros = host == null && bytes > 0;
        this.line = new Turn.Line(buffer::close);
    }

    public DeviceLink link() {
        return link;
    }

    public Buffer buffer() {
        return buffer;
    }

    public long bytes() {
        return bytes;
    }

    /** Whether a launch on an OpenCL device has to move it. */
    public boolean isPinned() {
        return pinned;
    }

    /** Valid during a turn. */
    public @Nullable HostMemory host() {
        return host;
    }

    Turn.Line line() {
        return line;
    }

    boolean awaitsZeros() {
        return awaitsZeros;
    }

    void zeroHostMemory() {
        if (host != null) {
            host.fill(0, bytes, 1, 0);
        }
    }

    /** Comes before commands that use the buffer and are sure to write, without reading, so many bytes of it. */
    public void prepare(Course course, long overwrittenBytes) {
        if (awaitsZeros && overwrittenBytes < bytes) {
            int patternBytes = bytes % Integer.BYTES == 0 ? Integer.BYTES : 1;
            course.commands().fill("zero", buffer, 0, bytes, patternBytes, 0);
        }
    }

    /** Comes after those commands have succeeded. */
    public void prepared() {
        if (awaitsZeros) {
            awaitsZeros = false;
        }
    }

    public void checkIntact() {
        if (buffer.isLost()) {
            throw new DeviceLostException(
                    "The contents of this device array are gone, since "
                            + link.context().device().name() + " was lost. Close it and make it again",
                    link.context().lastFailure().orElse(null));
        }
    }

    /** Runs the action in a turn on this allocation. */
    void during(Operation operation, boolean writes, Consumer<Turn> action) {
        Turn turn = new Turn().on(this, writes).take();
        try {
            turn.await(operation, link.timeoutNanos());
            checkIntact();
            action.accept(turn);
        } finally {
            turn.drop();
        }
    }

    void write(Operation operation, long offset, HostData data) {
        during(operation, true, turn -> write(operation, turn, offset, data));
    }

    /** For the holder of a turn. */
    public void write(Operation operation, @Nullable Turn turn, long offset, HostData data) {
        if (host != null) {
            ParallelCopy.copy(link.helpers(), data, host, offset, true);
        } else if (data.bytes() > 0) {
            onDevice(operation, turn, data.bytes(), data.bytes(), course -> course.upload(data, buffer, offset));
        }
    }

    /** For the holder of a turn. */
    public void read(Operation operation, @Nullable Turn turn, long offset, HostData data) {
        if (host != null) {
            ParallelCopy.copy(link.helpers(), data, host, offset, false);
        } else if (data.bytes() > 0) {
            onDevice(operation, turn, data.bytes(), 0, course -> course.download(data, buffer, offset));
        }
    }

    void fill(Operation operation, Turn turn, long offset, long count, int patternBytes, long pattern) {
        if (host != null) {
            host.fill(offset, count, patternBytes, pattern);
        } else if (count > 0) {
            onDevice(
                    operation,
                    turn,
                    0,
                    count,
                    course -> course.commands().last().fill("fill", buffer, offset, count, patternBytes, pattern));
        }
    }

    /** Copies to a range that does not overlap, for the holder of a turn on both. */
    void copy(Operation operation, Turn turn, long offset, Allocation target, long targetOffset, long count) {
        if (host != null && target.host != null) {
            host.copyTo(offset, target.host, targetOffset, count);
            return;
        }
        onDevice(operation, turn, 0, 0, course -> {
            if (target != this) {
                target.prepare(course, count);
            }
            if (pinned) {
                course.uploadPinned(buffer, offset, target.buffer, targetOffset, count);
            } else if (target.pinned) {
                course.downloadPinned(target.buffer, targetOffset, buffer, offset, count);
            } else {
                course.commands().last().copy("copy", buffer, offset, target.buffer, targetOffset, count);
            }
        });
        target.prepared();
    }

    private void onDevice(
            Operation operation,
            @Nullable Turn turn,
            long streamedBytes,
            long overwrittenBytes,
            Consumer<Course> commands) {
        try (Course course = new Course(link, operation, turn, 0, streamedBytes)) {
            course.open(null);
            prepare(course, overwrittenBytes);
            commands.accept(course);
            course.finish();
            prepared();
        }
    }

    /** Whether it was made outside any scope. */
    boolean isLasting() {
        return lasting;
    }

    public boolean isClosed() {
        return !link.isOpen(this);
    }

    public void close() {
        line.close();
        link.forget(this);
    }
}
