package io.dotcompute.program.internal;

import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.memory.internal.Buffer;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A lease on a native kernel, for one thread, which must set every argument and close it exactly once. The arguments
 * are sent to the driver at the launch, once their buffers are retained, and only if they have changed.
 */
public final class KernelInstance implements AutoCloseable {
    private static final int UNSET = 0;
    private static final int BUFFER = -1;
    private static final int LOCAL = -2;

    private final KernelObjectPool pool;
    private final long handle;

    /** Each argument is a kind, which for a scalar is its size, and a value. */
    private final int[] kinds;

    private final long[] values;
    private final @Nullable Buffer[] buffers;
    private final int[] sentKinds;
    private final long[] sentValues;

    KernelInstance(KernelObjectPool pool, long handle, int arguments) {
        this.pool = pool;
        this.handle = handle;
        this.kinds = new int[arguments];
        this.values = new long[arguments];
        this.buffers = new Buffer[arguments];
        this.sentKinds = new int[arguments];
        this.sentValues = new long[arguments];
    }

    public Session session() {
        return pool.build().session();
    }

    public long handle() {
        return handle;
    }

    /** A value of 1, 2, 4 or 8 bytes, as raw bits. */
    public void setScalar(int index, int bytes, long bits) {
        set(index, bytes, bits, null);
    }

    public void setBuffer(int index, Buffer buffer) {
        set(index, BUFFER, 0, buffer);
    }

    public void setLocal(int index, long bytes) {
        set(index, LOCAL, bytes, null);
    }

    private void set(int index, int kind, long value, @Nullable Buffer buffer) {
        kinds[index] = kind;
        values[index] = value;
        buffers[index] = buffer;
    }

    /** Gives the arguments to the driver. {@code hold} must keep each buffer until the launch has ended. */
    public void send(Consumer<Buffer> hold) {
        Driver driver = session().driver();
        for (int i = 0; i < kinds.length; i++) {
            if (kinds[i] == UNSET) {
                throw new IllegalStateException("Argument " + i + " of a kernel was not set");
            }
            Buffer buffer = buffers[i];
            if (buffer != null) {
                hold.accept(buffer);
                values[i] = buffer.serial();
            }
            if (kinds[i] == sentKinds[i] && values[i] == sentValues[i]) {
                continue;
            }
            sentKinds[i] = UNSET;
            if (buffer != null) {
                driver.setArgument(handle, i, Long.BYTES, buffer.handle());
            } else if (kinds[i] == LOCAL) {
                driver.setLocalArgument(handle, i, values[i]);
            } else {
                driver.setArgument(handle, i, kinds[i], values[i]);
            }
            sentKinds[i] = kinds[i];
            sentValues[i] = values[i];
        }
    }

    /** The driver copies the arguments at the launch, so this need not wait for its end. */
    @Override
    public void close() {
        Arrays.fill(kinds, UNSET);
        Arrays.fill(buffers, null);
        pool.giveBack(this);
    }
}
