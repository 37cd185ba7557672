package io.dotcompute.memory.internal;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.MemoryStatistics;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.rig.Rig;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BlockPoolTest {
    private final Rig rig = new Rig();
    private final MemoryPoolManager memory =
            rig.memory(settings -> settings.maxBytes(4096).maxIdleBytes(4096));
    private final BlockPool pool = MemoryPool.of(memory).device();

    @AfterEach
    void close() throws Exception {
        rig.close();
    }

    private void makeIdle(long... sizes) {
        List.of(pool.acquire(sizes, LeaseLifetime.COMMAND, 0)).forEach(Buffer::close);
    }

    @Test
    void tryReuseLeasesIdleBlocksForACommandOrAScope() {
        makeIdle(1024, 1024, 512);
        Buffer[] buffers = pool.tryAcquire(new long[] {1020, 512, 1024}, LeaseLifetime.COMMAND, null, false);
        assertThat(buffers).extracting(Buffer::size).containsExactly(1020L, 512L, 1024L);
        assertThat(buffers).extracting(Buffer::serial).doesNotHaveDuplicates();
        assertThat(memory.statistics())
                .extracting("liveBytes", "idleBytes", "poolHits", "poolMisses")
                .containsExactly(2560L, 0L, 3L, 3L);
        assertThat(pool.roomForCommands()).isEqualTo(4096);
        List.of(buffers).forEach(Buffer::close);

        AllocationGroup group = new AllocationGroup();
        Buffer scoped = rig.own(pool.tryAcquire(new long[] {512}, LeaseLifetime.COMMAND, group, false)[0]);
        assertThat(group.open()).containsExactly(scoped);
        assertThat(pool.roomForCommands()).isEqualTo(4096 - 512);
    }

    @Test
    void tryReuseChangesNothingUnlessEverySizeHasAnIdleBlock() {
        makeIdle(1024, 512);
        MemoryStatistics before = memory.statistics();
        AllocationGroup group = new AllocationGroup();
        for (long[] sizes : new long[][] {{1024, 256}, {512, 1024, 1020}, {512, 8192}, {512, Long.MAX_VALUE}}) {
            assertThat(pool.tryAcquire(sizes, LeaseLifetime.COMMAND, group, false))
                    .isNull();
        }
        assertThat(memory.statistics()).isEqualTo(before);
        assertThat(group.open()).isEmpty();
    }

    @Test
    void tryReuseDoesNotOvertakeAWaitingRequest() {
        makeIdle(512);
        PooledBufferHandle held = rig.own(memory.acquire(1024));
        CompletableFuture<Void> waiter =
                CompletableFuture.runAsync(() -> memory.acquire(4096).close());
        eventually(() -> assertThat(pool.hasWaiters()).isTrue());
        assertThat(memory.statistics().idleBytes()).isEqualTo(512);
        assertThat(pool.tryAcquire(new long[] {512}, LeaseLifetime.COMMAND, null, false))
                .isNull();
        held.close();
        assertThat(waiter).succeedsWithin(PATIENCE);
    }
}
