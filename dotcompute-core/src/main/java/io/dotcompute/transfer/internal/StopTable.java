package io.dotcompute.transfer.internal;

import static java.util.Objects.requireNonNull;

import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.event.internal.DeviceEvent;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.internal.BlockPool;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.memory.internal.MemoryPool;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.queue.internal.CommandList;
import io.dotcompute.translate.internal.LaunchPlan;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * The words that stoppable kernels poll, in one driver context. They take at most 128 KiB and a queue, outside the pools.
 * OpenCL does not promise that a running kernel sees a write. A CPU's sees a plain store to mapped memory, and a GPU's a
 * transfer on another queue.
 */
final class StopTable implements AutoCloseable {
    private static final int BYTES = LaunchPlan.STOP_WORDS * Long.BYTES;

    final Buffer words;
    private final Buffer host;
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private @Nullable QueueHandle queue;

    StopTable(DeviceContext context, long timeoutNanos) {
        try {
            MemoryPool memory = MemoryPool.of(MemoryPoolManager.builder(context)
                    .maxBytes(BYTES)
                    .maxPinnedBytes(BYTES)
                    .closeTimeout(Duration.ZERO)
                    .build());
            closers.push(memory::close);
            host = lease(memory.pinned());
            host.host().fill(0, BYTES, 1, 0);
            if (context.device().type() == DeviceType.CPU) {
                words = host;
            } else {
                words = lease(memory.device());
                openQueue(context);
                send(0, BYTES).await(timeoutNanos);
            }
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    private Buffer lease(BlockPool pool) {
        Buffer buffer = pool.acquire(new long[] {BYTES}, LeaseLifetime.APPLICATION, 0)[0];
        closers.push(buffer::close);
        buffer.willBeOverwritten();
        return buffer;
    }

    private void openQueue(DeviceContext context) {
        StreamPool pool = StreamPool.builder(context)
                .maxQueues(1)
                .acquireTimeout(Duration.ZERO)
                .closeTimeout(Duration.ZERO)
                .build();
        closers.push(pool::close);
        queue = pool.acquire();
        closers.push(queue::close);
    }

    /** Does not wait. */
    synchronized void set(long ticket) {
        host.checkOpen();
        long at = (ticket & (LaunchPlan.STOP_WORDS - 1)) * Long.BYTES;
        host.host().putLong(at, ticket);
        if (queue != null) {
            send(at, Long.BYTES).watch();
        }
    }

    private DeviceEvent send(long at, long bytes) {
        try (CommandList commands = CommandList.on(requireNonNull(queue).queue())) {
            return commands.last().write("stop", words, at, host, at, bytes).submit();
        }
    }

    @Override
    public synchronized void close() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
