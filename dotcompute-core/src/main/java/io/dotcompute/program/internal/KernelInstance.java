package io.dotcompute.program.internal;

import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.memory.internal.Buffer;

/** A lease on a native kernel, for one thread, which must close it exactly once. It remembers the arguments that it has. */
public final class KernelInstance implements AutoCloseable {
    private final KernelObjectPool pool;
    private final long handle;
    private final int[] sentKinds;
    private final long[] sentValues;

    KernelInstance(KernelObjectPool pool, long handle, int arguments) {
        this.pool = pool;
        this.handle = handle;
        this.sentKinds = new int[arguments];
        this.sentValues = new long[arguments];
    }

    public Session session() {
        return pool.build().session();
    }

    public long handle() {
        return handle;
    }

    /** Gives the driver the arguments that have changed. The caller keeps each buffer until the launch has ended. */
    public void send(KernelArguments arguments) {
        for (int i = 0; i < sentKinds.length; i++) {
            int kind = arguments.kinds[i];
            long value = arguments.values[i];
            Buffer buffer = arguments.buffers[i];
            if (kind == KernelArguments.UNSET) {
                throw new IllegalStateException("Argument " + i + " of a kernel was not set");
            }
            if (kind == KernelArguments.VALUE) {
                session().driver().setValueArgument(handle, i, arguments.encoded[i]);
                continue;
            }
            if (buffer != null) {
                value = buffer.serial();
            }
            if (kind == sentKinds[i] && value == sentValues[i]) {
                continue;
            }
            Driver driver = session().driver();
            sentKinds[i] = KernelArguments.UNSET;
            if (buffer != null) {
                driver.setArgument(handle, i, Long.BYTES, buffer.handle());
            } else if (kind == KernelArguments.LOCAL) {
                driver.setLocalArgument(handle, i, value);
            } else {
                driver.setArgument(handle, i, kind, value);
            }
            sentKinds[i] = kind;
            sentValues[i] = value;
        }
    }

    /** The driver copies the arguments at the launch, so this need not wait for its end. */
    @Override
    public void close() {
        pool.giveBack(this);
    }
}
