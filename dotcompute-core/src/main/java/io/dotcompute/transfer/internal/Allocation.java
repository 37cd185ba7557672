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
    private final DeviceResources resources;
    private final Buffer buffer;
    private final long bytes;
    private final boolean pinned;
    private final boolean lasting;
    private final @Nullable HostMemory host;
    private final ArrayAccess.ArrayLock lock;
    /** Zeros are written at first use, and not at all if that use overwrites everything. */
    private volatile boolean awaitsZeros;

    Allocation(DeviceResources resources, Buffer buffer, long bytes, boolean pinned, boolean lasting) {
        this.lasting = lasting;
        this.resources = resources;
        this.buffer = buffer;
        this.bytes = bytes;
        this.pinned = pinned;
        this.host = pinned || resources.isJvm() ? buffer.host() : null;
        this.awaitsZeros = host == null && bytes > 0;
        this.lock = new ArrayAccess.ArrayLock(buffer::close);
    }

    public DeviceResources resources() {
        return resources;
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

    ArrayAccess.ArrayLock lock() {
        return lock;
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
    public void prepare(CommandStream stream, long overwrittenBytes) {
        if (awaitsZeros && overwrittenBytes < bytes) {
            int patternBytes = bytes % Integer.BYTES == 0 ? Integer.BYTES : 1;
            stream.commands().fill("zero", buffer, 0, bytes, patternBytes, 0);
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
                            + resources.context().device().name() + " was lost. Close it and make it again",
                    resources.context().lastFailure().orElse(null));
        }
    }

    /** Runs the action in a turn on this allocation. */
    void during(CancellationToken token, boolean writes, Consumer<ArrayAccess> action) {
        ArrayAccess access = new ArrayAccess().on(this, writes).take();
        try {
            access.await(token, resources.timeoutNanos());
            checkIntact();
            action.accept(access);
        } finally {
            access.release();
        }
    }

    void write(CancellationToken token, long offset, HostData data) {
        during(token, true, access -> write(token, access, offset, data));
    }

    /** For the holder of a turn. */
    public void write(CancellationToken token, @Nullable ArrayAccess access, long offset, HostData data) {
        if (host != null) {
            ParallelCopy.copy(resources.workers(), data, host, offset, true);
        } else if (data.bytes() > 0) {
            onDevice(token, access, data.bytes(), data.bytes(), stream -> stream.upload(data, buffer, offset));
        }
    }

    /** For the holder of a turn. */
    public void read(CancellationToken token, @Nullable ArrayAccess access, long offset, HostData data) {
        if (host != null) {
            ParallelCopy.copy(resources.workers(), data, host, offset, false);
        } else if (data.bytes() > 0) {
            onDevice(token, access, data.bytes(), 0, stream -> stream.download(data, buffer, offset));
        }
    }

    void fill(CancellationToken token, ArrayAccess access, long offset, long count, int patternBytes, long pattern) {
        if (host != null) {
            host.fill(offset, count, patternBytes, pattern);
        } else if (count > 0) {
            onDevice(
                    token,
                    access,
                    0,
                    count,
                    stream -> stream.commands().last().fill("fill", buffer, offset, count, patternBytes, pattern));
        }
    }

    /** Copies to a range that does not overlap, for the holder of a turn on both. */
    void copy(
            CancellationToken token,
            ArrayAccess access,
            long offset,
            Allocation target,
            long targetOffset,
            long count) {
        if (host != null && target.host != null) {
            host.copyTo(offset, target.host, targetOffset, count);
            return;
        }
        onDevice(token, access, 0, 0, stream -> {
            if (target != this) {
                target.prepare(stream, count);
            }
            if (pinned) {
                stream.uploadPinned(buffer, offset, target.buffer, targetOffset, count);
            } else if (target.pinned) {
                stream.downloadPinned(target.buffer, targetOffset, buffer, offset, count);
            } else {
                stream.commands().last().copy("copy", buffer, offset, target.buffer, targetOffset, count);
            }
        });
        target.prepared();
    }

    private void onDevice(
            CancellationToken token,
            @Nullable ArrayAccess access,
            long streamedBytes,
            long overwrittenBytes,
            Consumer<CommandStream> commands) {
        try (CommandStream stream = new CommandStream(resources, token, access, 0, streamedBytes)) {
            stream.open(null);
            prepare(stream, overwrittenBytes);
            commands.accept(stream);
            stream.finish();
            prepared();
        }
    }

    /** Whether it was made outside any scope. */
    boolean isLasting() {
        return lasting;
    }

    public boolean isClosed() {
        return !resources.isOpen(this);
    }

    public void close() {
        lock.close();
        resources.forget(this);
    }
}
