package io.dotcompute.transfer.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.internal.Retainable;
import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.memory.internal.HostData;
import io.dotcompute.memory.internal.ParallelCopy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
    private final ArrayLock lock;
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
        this.lock = new ArrayLock(resources.arrayMutex(), buffer::close);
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

    /** Valid while the array is locked. */
    public @Nullable HostMemory host() {
        return host;
    }

    ArrayLock lock() {
        return lock;
    }

    public boolean awaitsZeros() {
        return awaitsZeros;
    }

    void zeroHostMemory() {
        if (host != null) {
            host.fill(0, bytes, 1, 0);
        }
    }

    /** Call this before commands that use the buffer, with the bytes that they are sure to write without reading. */
    public void prepare(CommandStream stream, long overwrittenBytes) {
        if (!awaitsZeros) {
            return;
        }
        // A scope's stream calls prepared() before its commands have run.
        stream.commands().hold(Retainable.onRelease(succeeded -> {
            if (!succeeded) {
                awaitsZeros = true;
            }
        }));
        if (overwrittenBytes < bytes) {
            int patternBytes = bytes % Integer.BYTES == 0 ? Integer.BYTES : 1;
            stream.commands().fill("zero", buffer, 0, bytes, patternBytes, 0);
        }
    }

    /** Call this once those commands have succeeded, or are deferred and cannot fault. */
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

    /** Copies from or to memory that lies on the host. The caller has locked the array, and no command is using it. */
    public void copyOnHost(long offset, HostData data, boolean intoArray) {
        ParallelCopy.copy(resources.workers(), data, requireNonNull(host), offset, intoArray);
    }

    /** As with the other transfers, the stream must have locked the array unless nobody else knows of it. */
    public void write(CommandStream stream, long offset, HostData data) {
        if (host != null) {
            stream.finish();
            copyOnHost(offset, data, true);
        } else if (data.bytes() > 0) {
            try (Staging staging = stagingFor(stream, data)) {
                staging.open(null);
                prepare(stream, data.bytes());
                staging.upload(data, buffer, offset, isSmall(data) ? 0 : Staging.NOT_PACKED);
                stream.defer(CommandStream.Completion.NONE);
                prepared();
            }
        }
    }

    /** The data has arrived, and {@code then} has run, once the stream has finished. */
    public void read(CommandStream stream, long offset, HostData data, Runnable then) {
        if (host != null || data.bytes() == 0) {
            stream.finish();
            if (host != null) {
                copyOnHost(offset, data, false);
            }
            then.run();
            return;
        }
        try (Staging staging = stagingFor(stream, data)) {
            staging.open(null);
            prepare(stream, 0);
            if (isSmall(data)) {
                staging.downloadLater(data, buffer, offset, then);
            } else {
                staging.download(data, buffer, offset);
                then.run();
            }
            prepared();
        }
    }

    /** Lets the action change a range in place, or in a copy. It may use the current scope, so this never joins its stream. */
    void edit(long offset, int count, Consumer<ByteBuffer> action) {
        try (CommandStream stream = new CommandStream(resources, "An edit")) {
            stream.acquire(new ArrayAccess().on(this, true));
            ByteBuffer range = host != null
                    ? host.slice(offset, count)
                    : ByteBuffer.allocate(count).order(ByteOrder.nativeOrder());
            HostData copy = HostData.ofBuffer(range.duplicate());
            if (host == null) {
                read(stream, offset, copy, () -> {});
                stream.drain();
            }
            lock.editor = Thread.currentThread();
            try {
                action.accept(range);
            } finally {
                lock.editor = null;
            }
            if (host == null) {
                CurrentScope.drain();
                write(stream, offset, copy);
            }
        }
    }

    private boolean isSmall(HostData data) {
        return data.bytes() <= Staging.largestPack(resources);
    }

    private Staging stagingFor(CommandStream stream, HostData data) {
        return isSmall(data) ? new Staging(stream, data.bytes(), 0) : new Staging(stream, 0, data.bytes());
    }

    void fill(CommandStream stream, long offset, long count, int patternBytes, long pattern) {
        if (host != null) {
            stream.finish();
            host.fill(offset, count, patternBytes, pattern);
        } else if (count > 0) {
            stream.open();
            prepare(stream, count);
            stream.commands().fill("fill", buffer, offset, count, patternBytes, pattern);
            stream.defer(CommandStream.Completion.NONE);
            prepared();
        }
    }

    /** Copies to a range that does not overlap. */
    void copy(CommandStream stream, long offset, Allocation target, long targetOffset, long count) {
        if (host != null && target.host != null) {
            stream.finish();
            host.copyTo(offset, target.host, targetOffset, count);
            return;
        }
        stream.open();
        prepare(stream, 0);
        if (target != this) {
            target.prepare(stream, count);
        }
        if (pinned) {
            stream.write(buffer, offset, target.buffer, targetOffset, count, count);
        } else if (target.pinned) {
            stream.read(target.buffer, targetOffset, buffer, offset, count, count);
        } else {
            stream.commands().copy("copy", buffer, offset, target.buffer, targetOffset, count);
        }
        stream.defer(CommandStream.Completion.NONE);
        prepared();
        target.prepared();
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
