package io.dotcompute.memory;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.bytes;
import static io.dotcompute.rig.Rig.eventually;
import static io.dotcompute.rig.Rig.ints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.event.Event;
import io.dotcompute.event.EventStatus;
import io.dotcompute.event.UserEvent;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.rig.Rig;
import io.dotcompute.rig.Warnings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import org.jocl.CL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MemoryPoolManagerTest {
    private final Rig rig = new Rig();
    private final CommandQueue queue = rig.queue(QueueProperties.inOrder());

    @AfterEach
    void close() throws Exception {
        rig.close();
    }

    private void soil(MemoryPoolManager pool, long size) {
        try (PooledBufferHandle handle = pool.acquire(size)) {
            queue.fill(handle.buffer(), 0, size, new byte[] {-1}).await(PATIENCE);
        }
    }

    @Test
    void aWarmPoolLendsWithoutTheDriver() {
        MemoryPoolManager pool = rig.memory();
        pool.acquire(1000).close();
        long calls = rig.driver.calls();
        assertThat(rig.own(pool.acquire(1001)).buffer().size()).isEqualTo(1001);
        assertThat(rig.driver.calls()).isEqualTo(calls);
        assertThat(pool.statistics())
                .extracting("liveBytes", "idleBytes", "poolHitRate")
                .containsExactly(1024L, 0L, 0.5);
    }

    @Test
    void statisticsHaveThreeTiers() {
        MemoryPoolManager pool = rig.memory();
        rig.own(pool.acquire(64 << 10));
        pool.acquire(1 << 20).close();
        rig.own(pool.acquire(17 << 20));
        assertThat(pool.statistics().tiers())
                .extracting("name", "liveBytes", "idleBytes")
                .containsExactly(
                        tuple("small", 64L << 10, 0L), tuple("medium", 0L, 1L << 20), tuple("large", 17L << 20, 0L));
    }

    @Test
    void aReusedBufferShowsNothingOfItsPreviousBorrower() {
        MemoryPoolManager pool = rig.memory();
        soil(pool, 12);
        DeviceBuffer reused = rig.own(pool.acquire(12)).buffer();
        assertThat(pool.statistics().poolHits()).isOne();
        Event partial = rig.queue(QueueProperties.outOfOrder()).write(reused, 4, bytes(5));
        assertThat(ints(queue, reused, partial)).containsExactly(0, 5, 0);
    }

    @Test
    void zeroingIsSkippedOnlyForAWholeOverwriteThatHappens() {
        MemoryPoolManager pool = rig.memory();
        soil(pool, 8);
        long fills = rig.driver.calls("fill");
        try (PooledBufferHandle handle = pool.acquire(8)) {
            queue.write(handle.buffer(), 0, bytes(1, 2));
            assertThat(ints(queue, handle.buffer())).containsExactly(1, 2);
            assertThat(rig.driver.calls("fill")).isEqualTo(fills);
            queue.finish();
        }
        try (PooledBufferHandle handle = pool.acquire(8)) {
            rig.driver.failNext("write", 1, CL.CL_INVALID_VALUE);
            assertThatThrownBy(() -> queue.write(handle.buffer(), 0, bytes(3, 4)))
                    .isInstanceOf(ComputeException.class);
            UserEvent gate = rig.gate();
            queue.write(handle.buffer(), 0, bytes(5, 6), gate);
            gate.fail(new IOException());
            assertThat(ints(queue, handle.buffer())).containsExactly(0, 0);
        }
    }

    @Test
    void whenFullItFreesIdleBuffersThenWaitsThenThrows() {
        MemoryPoolManager pool = rig.memory(settings -> settings.maxBytes(4096).acquireTimeout(Duration.ofMillis(20)));
        pool.acquire(2048).close();
        rig.own(pool.acquire(3072));
        assertThat(rig.driver.live()).containsEntry("Buffer", 1);
        assertThatThrownBy(() -> pool.acquire(2048))
                .isInstanceOf(ComputeOverloadException.class)
                .hasMessageContainingAll("20 ms", "requested=2048", "live=3072", "max=4096");
    }

    @Test
    void aSmallRequestDoesNotAtOncePassALargeOneThatWaits() {
        MemoryPoolManager pool = rig.memory(settings -> settings.maxBytes(4096));
        PooledBufferHandle half = pool.acquire(2048);
        List<CompletableFuture<PooledBufferHandle>> line = new ArrayList<>();
        for (long size : new long[] {4096, 1}) {
            line.add(CompletableFuture.supplyAsync(() -> pool.acquire(size), task -> new Thread(task).start()));
            eventually(() -> assertThat(pool.statistics().pendingAcquires()).isEqualTo(line.size()));
        }
        half.close();
        PooledBufferHandle large = line.get(0).join();
        assertThat(line.get(1)).isNotDone();
        large.close();
        line.get(1).join().close();
    }

    @Test
    void copiesBothWaysBetweenTwoNewBuffersDoNotWaitForEachOther() {
        MemoryPoolManager pool = rig.memory();
        CommandQueue other = rig.queue(QueueProperties.inOrder());
        for (int round = 0; round < 300; round++) {
            try (PooledBufferHandle a = pool.acquire(64);
                    PooledBufferHandle b = pool.acquire(64)) {
                Phaser start = new Phaser(2);
                assertThat(CompletableFuture.allOf(copy(start, queue, a, b), copy(start, other, b, a)))
                        .succeedsWithin(PATIENCE);
            }
        }
    }

    private static CompletableFuture<Void> copy(
            Phaser start, CommandQueue queue, PooledBufferHandle from, PooledBufferHandle to) {
        return CompletableFuture.runAsync(
                () -> {
                    start.arriveAndAwaitAdvance();
                    queue.copy(from.buffer(), 0, to.buffer(), 0, 64).await(PATIENCE);
                },
                task -> new Thread(task).start());
    }

    @Test
    void theWholeBudgetCanBeHadButNoMore() {
        MemoryPoolManager pool = rig.memory(settings -> settings.maxBytes(1_000_000));
        pool.acquire(1_000_000).close();
        assertThatThrownBy(() -> pool.acquire(1_000_001))
                .isInstanceOf(RequestTooLargeException.class)
                .hasMessageContainingAll("1000001", "1000000");
        assertThatThrownBy(() -> pool.acquire(Long.MAX_VALUE)).isInstanceOf(RequestTooLargeException.class);
        assertThatIllegalArgumentException().isThrownBy(() -> pool.acquire(-1));
    }

    @Test
    void pinnedMemoryHasABudgetOfItsOwn() {
        MemoryPoolManager pool = rig.memory(settings -> settings.maxPinnedBytes(4096));
        DeviceBuffer buffer = rig.own(pool.acquire(8192)).buffer();
        queue.write(buffer, 0, ByteBuffer.allocate(4096)).await(PATIENCE);
        assertThat(pool.statistics())
                .extracting("pinnedLiveBytes", "pinnedIdleBytes", "liveBytes")
                .containsExactly(0L, 4096L, 8192L);
        assertThatThrownBy(() -> queue.write(buffer, 0, ByteBuffer.allocate(4097)))
                .isInstanceOf(RequestTooLargeException.class)
                .hasMessageContaining("pinned");
    }

    @Test
    void whenTheDriverHasNoRoomIdleBuffersGoFirst() {
        MemoryPoolManager pool = rig.memory();
        pool.acquire(512).close();
        rig.driver.failNext("createBuffer", 1, CL.CL_MEM_OBJECT_ALLOCATION_FAILURE);
        DeviceBuffer buffer = rig.own(pool.acquire(64)).buffer();
        assertThat(pool.statistics().idleBytes()).isZero();

        pool.acquire(512).close();
        rig.driver.failNext("fill", 1, CL.CL_MEM_OBJECT_ALLOCATION_FAILURE);
        queue.fill(buffer, 0, 64, new byte[1]).await(PATIENCE);
        assertThat(pool.statistics().idleBytes()).isZero();

        rig.driver.failNext("createBuffer", 2, CL.CL_MEM_OBJECT_ALLOCATION_FAILURE);
        assertThatThrownBy(() -> pool.acquire(128))
                .isInstanceOf(ComputeOverloadException.class)
                .hasMessageContaining("driver has no room");
        assertThat(pool.statistics().liveBytes()).isEqualTo(64);
    }

    @Test
    void idleBuffersExpire() {
        MemoryPoolManager pool = rig.memory(settings -> settings.idleTimeout(Duration.ofMillis(20)));
        pool.acquire(100).close();
        eventually(() -> assertThat(rig.driver.live()).doesNotContainKey("Buffer"));
        assertThat(pool.statistics().idleBytes()).isZero();
    }

    @Test
    void handlesAreEqualOnlyAsTheSameLeaseAndUselessOnceClosed() {
        MemoryPoolManager pool = rig.memory();
        PooledBufferHandle first = pool.acquire(8);
        DeviceBuffer stale = first.buffer();
        first.close();
        PooledBufferHandle second = rig.own(pool.acquire(8));
        first.close();
        assertThat(new HashSet<>(List.of(first, second, second))).hasSize(2);
        assertThatIllegalStateException().isThrownBy(first::buffer);
        assertThatIllegalStateException().isThrownBy(stale::unwrap);
        assertThatIllegalStateException().isThrownBy(() -> queue.write(stale, 0, bytes(1)));
        assertThat(pool.statistics().liveBuffers()).isOne();
    }

    @Test
    void aLeaseHeldTooLongIsReportedWithItsBorrower() {
        MemoryPoolManager pool = rig.memory(settings -> settings.leakThreshold(Duration.ofMillis(20)));
        try (Warnings warnings = new Warnings()) {
            rig.own(pool.acquire(77));
            eventually(() -> assertThat(warnings.containing("77 bytes"))
                    .singleElement()
                    .asString()
                    .contains("aLeaseHeldTooLongIsReportedWithItsBorrower"));
        }
    }

    @Test
    void aReusedBufferIsWatchedAndRevokedLikeANewOneAndSweepsSpareThoseNotLongIdle() {
        MemoryPoolManager pool = rig.memory(settings -> settings.leakThreshold(Duration.ofMillis(20)));
        pool.acquire(4096).close();
        pool.acquire(80).close();
        try (Warnings warnings = new Warnings()) {
            PooledBufferHandle reused = pool.acquire(79);
            eventually(() -> assertThat(warnings.containing("79 bytes")).hasSize(1));
            assertThat(pool.statistics())
                    .extracting(MemoryStatistics::poolHits, MemoryStatistics::idleBytes)
                    .containsExactly(1L, 4096L);
            pool.close();
            assertThatIllegalStateException().isThrownBy(reused::buffer);
        }
    }

    @Test
    void anIdleBufferDoesNotLetARequestPassOneThatWaits() {
        MemoryPoolManager pool = rig.memory(settings -> settings.maxBytes(4096));
        pool.acquire(64).close();
        PooledBufferHandle half = pool.acquire(2048);
        List<CompletableFuture<Void>> line = new ArrayList<>();
        for (long size : new long[] {4096, 64}) {
            line.add(CompletableFuture.runAsync(() -> pool.acquire(size).close(), task -> new Thread(task).start()));
            eventually(() -> assertThat(pool.statistics().pendingAcquires()).isEqualTo(line.size()));
        }
        half.close();
        assertThat(line).allSatisfy(request -> assertThat(request).succeedsWithin(PATIENCE));
    }

    @Test
    void closingDrainsWorkAndReleasesEverything() {
        MemoryPoolManager pool = rig.memory();
        pool.acquire(100).close();
        PooledBufferHandle open = pool.acquire(8);
        UserEvent gate = rig.gate();
        Event work = queue.write(open.buffer(), 0, bytes(1), gate);
        CompletableFuture<Void> closed = pool.closeAsync();
        assertThatIllegalStateException().isThrownBy(() -> pool.acquire(1));
        assertThatIllegalStateException().isThrownBy(pool::trim);
        assertThatIllegalStateException().isThrownBy(open::buffer);
        assertThat(closed).isNotDone();
        gate.complete();
        assertThat(closed).succeedsWithin(PATIENCE);
        assertThat(work.status()).isEqualTo(EventStatus.COMPLETE);
        assertThat(rig.driver.live()).doesNotContainKeys("Buffer", "Mapping");
    }
}
