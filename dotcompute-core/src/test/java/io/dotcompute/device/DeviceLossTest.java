package io.dotcompute.device;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.eventually;
import static io.dotcompute.rig.Rig.ints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.event.Event;
import io.dotcompute.event.EventStatus;
import io.dotcompute.event.UserEvent;
import io.dotcompute.memory.DeviceBuffer;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.program.Dimensions3D;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jocl.CL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DeviceLossTest {
    private final Rig rig = new Rig();
    private final MemoryPoolManager memory = rig.memory(pool -> pool.maxBytes(1 << 20));
    private final StreamPool queues = rig.queues(pool -> pool.maxQueues(1));

    @AfterEach
    void close() throws Exception {
        rig.close();
    }

    private void recover() {
        rig.driver.heal();
        eventually(() -> assertThat(rig.context.state()).isEqualTo(Context.State.READY));
    }

    @Test
    void everyPendingFutureFails() {
        try (QueueHandle lease = queues.acquire();
                PooledBufferHandle all = memory.acquire(1 << 20)) {
            UserEvent gate = rig.gate();
            List<CompletableFuture<?>> pending = List.of(
                    gate.future(),
                    lease.queue().fill(all.buffer(), 0, 4, new byte[1], gate).future(),
                    lease.queue().marker().future(),
                    queues.acquireAsync(),
                    CompletableFuture.supplyAsync(() -> memory.acquire(1)));
            eventually(() -> assertThat(memory.statistics().pendingAcquires()).isOne());
            rig.driver.loseDevice();
            pending.forEach(future -> assertThat(future)
                    .failsWithin(PATIENCE)
                    .withThrowableThat()
                    .havingCause()
                    .isInstanceOf(DeviceLostException.class));
            assertThat(rig.context.state()).isEqualTo(Context.State.LOST);
            assertThat(rig.context.losses()).isOne();
            assertThatThrownBy(() -> memory.acquire(1)).isInstanceOf(DeviceLostException.class);
        }
    }

    @Test
    void theSameFrontsAndKernelsWorkAfterTheRebuildButOldBuffersAreGone() {
        KernelHandle kernel = rig.kernel("kernel void mark(global int* x) { x[get_global_id(0)] = 3; }", "mark");
        DeviceBuffer old = rig.own(memory.acquire(8)).buffer();
        memory.acquire(16).close();
        CommandQueue oldQueue = rig.queue(QueueProperties.inOrder());
        rig.driver.loseDevice();
        assertThatThrownBy(oldQueue::marker).isInstanceOf(DeviceLostException.class);
        recover();

        assertThatThrownBy(oldQueue::marker).isInstanceOf(DeviceLostException.class);
        try (QueueHandle lease = queues.acquire();
                PooledBufferHandle fresh = memory.acquire(16)) {
            lease.queue().launch(kernel, Dimensions3D.of(3), null, List.of(fresh.buffer()));
            assertThat(ints(lease.queue(), fresh.buffer())).containsExactly(3, 3, 3, 0);
            assertThat(old.isLost()).isTrue();
            assertThatThrownBy(() -> ints(lease.queue(), old))
                    .isInstanceOf(DeviceLostException.class)
                    .hasMessageContaining("its contents are gone");
            assertThatThrownBy(old::unwrap).isInstanceOf(DeviceLostException.class);
        }
    }

    @Test
    void failedRebuildsAreCountedAndSpacedOut() {
        List<Long> attempts = new CopyOnWriteArrayList<>();
        rig.context.addListener(context -> attempts.add(System.nanoTime()));
        rig.driver.loseDevice();
        assertThatThrownBy(() -> memory.acquire(1)).isInstanceOf(DeviceLostException.class);
        eventually(() -> assertThat(rig.context.failedRebuilds()).isGreaterThan(4));
        assertThat(rig.context.lastFailure()).get().asString().contains("createContext");
        assertThat(Duration.ofNanos(attempts.get(4) - attempts.get(0)))
                .isGreaterThanOrEqualTo(Duration.ofMillis(2 + 4 + 8 + 16));
        recover();
        assertThat(rig.context.failedRebuilds()).isZero();
        eventually(() -> assertThat(queues.statistics().pooledQueues()).isOne());
    }

    @Test
    void theLongestDelayAlsoLimitsTheFirst() {
        try (Context context = Context.builder(rig.driver.device())
                        .rebuildBackoff(Duration.ofDays(1), Duration.ofMillis(2))
                        .build();
                MemoryPoolManager pool = MemoryPoolManager.builder(context).build()) {
            rig.driver.loseDevice();
            assertThatThrownBy(() -> pool.acquire(1)).isInstanceOf(DeviceLostException.class);
            rig.driver.heal();
            eventually(() -> assertThat(context.state()).isEqualTo(Context.State.READY));
        }
    }

    @Test
    void aNullListenerIsRefused() {
        assertThatThrownBy(() -> rig.context.addListener(null))
                .isInstanceOf(NullPointerException.class)
                .hasMessageContaining("listener");
    }

    @Test
    void anAmbiguousCodeMeansALossOnlyIfTheDeviceStopsAnswering() {
        CommandQueue queue = rig.queue(QueueProperties.inOrder());
        rig.driver.failNext("barrier", 1, CL.CL_OUT_OF_RESOURCES);
        assertThatThrownBy(queue::barrier)
                .isExactlyInstanceOf(DriverException.class)
                .hasMessageContaining("CL_OUT_OF_RESOURCES");
        assertThat(rig.context.losses()).isZero();

        rig.driver.failWhen(call -> CL.CL_OUT_OF_RESOURCES);
        assertThatThrownBy(queue::barrier).isInstanceOf(DeviceLostException.class);
    }

    @Test
    void anOverrunKeepsWhatItHoldsUntilItReallyEnds() {
        try (QueueHandle lease = queues.acquire();
                PooledBufferHandle handle = memory.acquire(64)) {
            rig.driver.stall();
            Event slow = lease.queue().fill(handle.buffer(), 0, 64, new byte[1]);
            assertThatThrownBy(() -> slow.await(Duration.ofMillis(10))).isInstanceOf(ComputeTimeoutException.class);
            assertThat(slow.status()).isEqualTo(EventStatus.RUNNING);
        }
        assertThat(memory.statistics().liveBytes()).isEqualTo(64);
        assertThat(queues.statistics().activeQueues()).isOne();
        rig.driver.heal();
        eventually(() -> assertThat(
                        memory.statistics().liveBytes() + queues.statistics().activeQueues())
                .isZero());
    }

    @Test
    void closingTheContextFailsWaitersAndLaterUse() {
        rig.own(queues.acquire());
        CompletableFuture<QueueHandle> waiter = queues.acquireAsync();
        rig.context.close();
        assertThat(waiter)
                .failsWithin(PATIENCE)
                .withThrowableThat()
                .havingCause()
                .isInstanceOf(IllegalStateException.class);
        assertThatIllegalStateException().isThrownBy(() -> memory.acquire(1));
        assertThatIllegalStateException().isThrownBy(rig.context::unwrap);
    }
}
