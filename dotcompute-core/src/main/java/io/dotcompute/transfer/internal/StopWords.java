package io.dotcompute.transfer.internal;

import io.dotcompute.device.Context;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.error.ComputeException;
import io.dotcompute.memory.internal.Buffer;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Issues the tickets by which a context's kernels are stopped. It makes a {@link StopTable} when one is first needed. */
public final class StopWords {
    private static final Logger LOG = LoggerFactory.getLogger(StopWords.class);

    /** Stops the launches that were given it, whether they run now or later. */
    public static final class Ticket {
        private final StopTable table;
        private final long number;

        private Ticket(StopTable table, long number) {
            this.table = table;
            this.number = number;
        }

        public Buffer words() {
            return table.words;
        }

        public long number() {
            return number;
        }

        /** Does not wait. Nothing that a stopped launch has written may count as its result. */
        public void stop() {
            try {
                table.set(number);
            } catch (ComputeException | IllegalStateException lostOrClosed) {
                LOG.debug("A kernel could not be stopped", lostOrClosed);
            }
        }
    }

    private final DeviceContext context;
    private final ReentrantLock lock = new ReentrantLock();
    private @Nullable StopTable table;
    private long issued;

    private StopWords(DeviceContext context) {
        this.context = context;
        context.addListener(changed -> dropIfUnusable());
    }

    public static Ticket issue(DeviceResources resources) {
        return resources.context().part(StopWords.class, StopWords::new).next(resources.timeoutNanos());
    }

    private Ticket next(long timeoutNanos) {
        lock.lock();
        try {
            dropIfUnusable();
            if (table == null) {
                table = new StopTable(context, timeoutNanos);
            }
            return new Ticket(table, ++issued);
        } finally {
            lock.unlock();
        }
    }

    private void dropIfUnusable() {
        lock.lock();
        try {
            if (table != null && (table.words.isLost() || context.state() == Context.State.CLOSED)) {
                table.close();
                table = null;
            }
        } finally {
            lock.unlock();
        }
    }
}
