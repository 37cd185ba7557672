package io.dotcompute.driver;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.bytes;
import static io.dotcompute.rig.Rig.ints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.driver.internal.HostMemory;
import io.dotcompute.driver.internal.JvmDriver;
import io.dotcompute.error.KernelBuildException;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.event.Event;
import io.dotcompute.event.EventStatus;
import io.dotcompute.event.UserEvent;
import io.dotcompute.memory.DeviceBuffer;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.internal.Buffer;
import io.dotcompute.memory.internal.MemoryPool;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.queue.internal.CommandList;
import io.dotcompute.rig.Rig;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jocl.CL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The traps of JOCL and the drivers, each as what a user would otherwise see. */
class DriverFactsTest {
    private final Rig rig = new Rig();
    private final MemoryPoolManager memory = rig.memory();
    private final CommandQueue queue = rig.queue(QueueProperties.inOrder());

    @AfterEach
    void close() throws Exception {
        rig.close();
    }

    @Test
    void failuresLookTheSameWhetherOrNotTheApplicationEnablesJoclsExceptions() {
        try {
            for (boolean enabled : new boolean[] {true, false}) {
                CL.setExceptionsEnabled(enabled);
                assertThatThrownBy(() -> rig.kernel("kernel void k() { missing_name = 1; }", "k"))
                        .isInstanceOf(KernelBuildException.class)
                        .hasMessageContaining("missing_name");
                Session session = DeviceContext.of(rig.context).session();
                assertThatThrownBy(() -> session.driver().createBuffer(session.handle(), 0, false))
                        .isInstanceOf(DriverException.class)
                        .hasMessageContaining("CL_INVALID_BUFFER_SIZE");
            }
        } finally {
            CL.setExceptionsEnabled(false);
        }
    }

    @Test
    void pendingTransfersTakeNoThreadEach() {
        DeviceBuffer buffer = rig.own(memory.acquire(64)).buffer();
        UserEvent gate = rig.gate();
        queue.marker(gate);
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long before = threads.getTotalStartedThreadCount();
        ByteBuffer source = ByteBuffer.allocateDirect(64);
        for (int i = 0; i < 300; i++) {
            queue.write(buffer, 0, source);
        }
        assertThat(threads.getTotalStartedThreadCount() - before).isLessThan(10);
    }

    @Test
    void aPendingReadIntoTheHeapLetsTheCollectorMoveItsTarget() {
        DeviceBuffer buffer = rig.own(memory.acquire(4)).buffer();
        UserEvent gate = rig.gate();
        queue.write(buffer, 0, bytes(42), gate);
        ByteBuffer target = bytes(0);
        Event read = queue.read(buffer, 0, target);
        System.gc();
        gate.complete();
        read.await(PATIENCE);
        assertThat(target.getInt(0)).isEqualTo(42);
    }

    @Test
    void aDirectBuffersPositionAndLimitCount() {
        DeviceBuffer buffer = rig.own(memory.acquire(8)).buffer();
        ByteBuffer direct =
                ByteBuffer.allocateDirect(16).order(ByteOrder.nativeOrder()).put(bytes(1, 2, 3, 4));
        queue.write(buffer, 0, direct.position(8));
        queue.read(buffer, 4, direct.duplicate().position(4).limit(8)).await(PATIENCE);
        assertThat(ints(queue, buffer)).containsExactly(3, 4);
        assertThat(direct.clear()).isEqualTo(bytes(1, 4, 3, 4));
    }

    @Test
    void pinnedMemoryIsInNativeOrder() {
        DeviceBuffer buffer = rig.own(memory.acquire(4)).buffer();
        try (Buffer pinned = MemoryPool.of(memory).pinned().tryAcquire(4);
                CommandList commands = CommandList.on(queue)) {
            pinned.willBeOverwritten();
            pinned.host().putInt(0, 0x01020304);
            commands.write("write", Buffer.of(buffer), 0, pinned, 0, 4).submit().await(PATIENCE);
        }
        assertThat(ints(queue, buffer)).containsExactly(0x01020304);
    }

    @Test
    void hostMemoryReachesPastTwoGibibytes() {
        long size = (2L << 30) + 16;
        long address = JvmDriver.INSTANCE.createBuffer(0, size, false);
        try {
            HostMemory host = new HostMemory(address, size);
            host.putLong(8, 1);
            host.fill(size - 24, 24, 4, 0x11223344);
            assertThat(host.getInt(size - 4)).isEqualTo(0x11223344);
            assertThat(host.slice(size - 24, 24).getInt(20)).isEqualTo(0x11223344);
            assertThat(host.getLong(8)).isOne();
        } finally {
            JvmDriver.INSTANCE.releaseBuffer(address);
        }
    }

    @Test
    void aBufferThatTheDriverMightPromiseButCannotBackIsRefused() {
        MemoryPoolManager unbounded = rig.memory(pool -> pool.maxBytes(Long.MAX_VALUE));
        assertThatThrownBy(() -> unbounded.acquire(rig.context.device().limits().globalMemoryBytes() + 1))
                .isInstanceOf(RequestTooLargeException.class);
        assertThatThrownBy(() -> unbounded.acquire(rig.context.device().limits().maxAllocationBytes() + 1))
                .isInstanceOf(RequestTooLargeException.class);
        assertThat(rig.driver.calls("createBuffer")).isZero();
    }

    @Test
    void contextsCanBeMadeAndReleasedFromManyThreads() {
        Device device = rig.driver.device();
        List<CompletableFuture<Void>> workers = Stream.generate(() -> CompletableFuture.runAsync(
                        () -> Context.create(device).close(), task -> new Thread(task).start()))
                .limit(4)
                .toList();
        workers.forEach(CompletableFuture::join);
        assertThat(rig.driver.live()).containsEntry("Context", 1);
    }

    @Test
    void aCallbackThatThrowsHarmsNothingElse() {
        UserEvent gate = rig.gate();
        Event marker = queue.marker(gate);
        CompletableFuture<Void> broken = marker.future().thenRun(() -> {
            throw new IllegalStateException("from the application");
        });
        CompletableFuture<Void> other = marker.future();
        gate.complete();
        assertThat(broken).failsWithin(PATIENCE);
        assertThat(other).succeedsWithin(PATIENCE);
    }

    @Test
    void failingAUserEventWhileItsDependantsAreEnqueuedNeitherHangsNorAborts() {
        DeviceBuffer buffer = rig.own(memory.acquire(64)).buffer();
        for (CommandQueue on : List.of(queue, rig.queue(QueueProperties.outOfOrder()))) {
            for (int round = 0; round < 100; round++) {
                UserEvent failing = rig.gate();
                UserEvent other = rig.gate();
                Event last = on.fill(buffer, 0, 64, new byte[] {1}, failing, other);
                CompletableFuture<Void> failed =
                        CompletableFuture.runAsync(() -> failing.fail(new IOException("no input")));
                for (int i = 0; i < 5; i++) {
                    last = on.fill(buffer, 0, 64, new byte[] {1}, last, failing);
                }
                failed.join();
                other.complete();
                on.finish(PATIENCE);
                assertThat(last.status()).isEqualTo(EventStatus.FAILED);
            }
        }
        assertThat(ints(queue, buffer)).containsOnly(0);
    }
}
