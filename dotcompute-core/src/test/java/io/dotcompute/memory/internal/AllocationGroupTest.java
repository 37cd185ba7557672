package io.dotcompute.memory.internal;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.bytes;
import static io.dotcompute.rig.Rig.ints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.device.Device;
import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.rig.Rig;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AllocationGroupTest {
    private static final int PART = 1024;

    private static Buffer grow(BlockPool pool, AllocationGroup group, long bytes) {
        return pool.acquire(new long[] {bytes}, group, PATIENCE.toNanos())[0];
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void groupsThatEachNeedTheWholeBudgetAllFinishWithTheirData(boolean onJvm) throws Exception {
        try (Rig rig = new Rig(onJvm ? Device.jvm() : Rig.openCl())) {
            MemoryPoolManager memory = rig.memory(settings -> settings.maxBytes(4 * PART));
            BlockPool pool = MemoryPool.of(memory).device();
            CyclicBarrier allHoldSome = new CyclicBarrier(4);
            ExecutorService threads = Executors.newFixedThreadPool(4);
            rig.own(threads::shutdownNow);
            List<Future<?>> groups = new ArrayList<>();
            for (int owner = 0; owner < 4; owner++) {
                int mark = owner * 100;
                CommandQueue queue = rig.queue(QueueProperties.inOrder());
                groups.add(threads.submit(() -> {
                    AllocationGroup group = new AllocationGroup();
                    List<Buffer> parts = new ArrayList<>();
                    for (int i = 0; i < 4; i++) {
                        parts.add(grow(pool, group, PART));
                        queue.fill(parts.get(i), 0, PART, bytes(mark + i).array())
                                .await(PATIENCE);
                        if (i == 0) {
                            allHoldSome.await();
                        }
                    }
                    for (int i = 0; i < 4; i++) {
                        assertThat(ints(queue, parts.get(i))).containsOnly(mark + i);
                    }
                    parts.forEach(Buffer::close);
                    return null;
                }));
            }
            groups.forEach(group -> assertThat(group).succeedsWithin(PATIENCE));
            assertThat(memory.statistics())
                    .extracting("liveBytes", "peakLiveBytes")
                    .containsExactly(0L, 4L * PART);
        }
    }

    @Test
    void aGroupCanGrowToTheBudgetDespiteRoundingButNotPastIt() throws Exception {
        try (Rig rig = new Rig()) {
            BlockPool pool = MemoryPool.of(rig.memory(settings -> settings.maxBytes(2000)))
                    .device();
            CommandQueue queue = rig.queue(QueueProperties.inOrder());
            AllocationGroup group = new AllocationGroup();
            Buffer first = rig.own(grow(pool, group, 1000));
            queue.fill(first, 0, 1000, bytes(7).array()).await(PATIENCE);
            assertThatThrownBy(() -> grow(pool, group, 1001))
                    .isInstanceOf(RequestTooLargeException.class)
                    .hasMessageContaining("the 1000 that its scope holds");
            rig.own(grow(pool, group, 1000));
            assertThat(ints(queue, first)).containsOnly(7);
        }
    }

    @Test
    void aSpilledGroupThatTimesOutHoldsNothingAndRefusesUse() throws Exception {
        try (Rig rig = new Rig()) {
            MemoryPoolManager memory = rig.memory(settings -> settings.maxBytes(2000));
            BlockPool pool = MemoryPool.of(memory).device();
            AllocationGroup group = new AllocationGroup();
            Buffer first = rig.own(grow(pool, group, 1000));
            rig.own(memory.acquire(16));
            assertThatThrownBy(() -> pool.acquire(new long[] {1000}, group, 0))
                    .isInstanceOf(ComputeOverloadException.class);
            assertThat(memory.statistics().liveBytes()).isEqualTo(16);
            assertThatIllegalStateException().isThrownBy(() -> ints(rig.queue(QueueProperties.inOrder()), first));
        }
    }

    @Test
    void othersUseTheMemoryOfAGroupThatWaitsForSomethingElse() throws Exception {
        try (Rig rig = new Rig()) {
            MemoryPoolManager memory = rig.memory(settings -> settings.maxBytes(PART));
            BlockPool pool = MemoryPool.of(memory).device();
            CommandQueue queue = rig.queue(QueueProperties.inOrder());
            AllocationGroup group = new AllocationGroup();
            Buffer own = rig.own(grow(pool, group, PART));
            queue.fill(own, 0, PART, bytes(7).array()).await(PATIENCE);
            pool.whileSpilled(
                    group,
                    () -> {
                        try (PooledBufferHandle other = memory.acquire(PART)) {
                            assertThat(ints(queue, other.buffer())).containsOnly(0);
                        }
                    },
                    PATIENCE.toNanos());
            assertThat(ints(queue, own)).containsOnly(7);
        }
    }

    @Test
    void severalBuffersComeAllOrNone() throws Exception {
        try (Rig rig = new Rig()) {
            MemoryPoolManager memory = rig.memory(settings -> settings.maxBytes(2 * PART));
            rig.own(memory.acquire(PART));
            assertThatThrownBy(() ->
                            MemoryPool.of(memory).device().acquire(new long[] {PART, PART}, LeaseLifetime.COMMAND, 0))
                    .isInstanceOf(ComputeOverloadException.class);
            assertThat(memory.statistics().peakLiveBytes()).isEqualTo(PART);
        }
    }
}
