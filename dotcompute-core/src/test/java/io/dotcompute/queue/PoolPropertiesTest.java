package io.dotcompute.queue;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.MemoryStatistics;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.rig.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random sequences of acquire, cancel, time-out, interrupt and close, against a model of the counts. */
class PoolPropertiesTest {
    private static final int MAX_QUEUES = 3;
    private static final int BUDGET = 1 << 16;

    private final Rig rig = new Rig();

    @AfterEach
    void close() throws Exception {
        rig.close();
    }

    private static <T> T takeAny(List<T> list, Random random) {
        return list.remove(random.nextInt(list.size()));
    }

    private static QueueProperties anyProperties(Random random) {
        return QueueProperties.inOrder().withProfiling(random.nextInt(8) == 0);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void queueCountsFollowTheModel(long seed) {
        Random random = new Random(seed);
        StreamPool pool = rig.queues(settings -> settings.maxQueues(MAX_QUEUES));
        List<QueueHandle> held = new ArrayList<>();
        List<CompletableFuture<QueueHandle>> waiting = new ArrayList<>();
        long served = 0;
        for (int step = 0; step < 1500; step++) {
            int choice = random.nextInt(7);
            if (choice < 3) {
                waiting.add(pool.acquireAsync(anyProperties(random)));
            } else if (choice < 6 && !held.isEmpty()) {
                QueueHandle handle = takeAny(held, random);
                handle.close();
                handle.close();
            } else if (!waiting.isEmpty()) {
                assertThat(takeAny(waiting, random).cancel(false)).isTrue();
            }
            if (held.size() < MAX_QUEUES && !waiting.isEmpty()) {
                held.add(waiting.remove(0).join());
                served++;
            }
            QueueStatistics now = pool.statistics();
            assertThat(now.activeQueues()).isEqualTo(held.size());
            assertThat(now.pendingAcquires()).isEqualTo(waiting.size());
            assertThat(now.poolHits() + now.poolMisses()).isEqualTo(served);
            assertThat(rig.driver.live().get("Queue") - 1)
                    .isEqualTo(now.activeQueues() + now.pooledQueues())
                    .isLessThanOrEqualTo(MAX_QUEUES);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void memoryCountsFollowTheModel(long seed) {
        Random random = new Random(seed);
        MemoryPoolManager pool = rig.memory(
                settings -> settings.maxBytes(BUDGET).maxIdleBytes(BUDGET / 2).acquireTimeout(Duration.ZERO));
        List<PooledBufferHandle> held = new ArrayList<>();
        Map<PooledBufferHandle, Long> charges = new HashMap<>();
        long live = 0;
        long refusals = 0;
        for (int step = 0; step < 3000; step++) {
            int choice = random.nextInt(41);
            long size = 1L + random.nextInt(1 << random.nextInt(17));
            if (choice < 22 && live + size > BUDGET) {
                assertThatThrownBy(() -> pool.acquire(size)).isInstanceOf(ComputeOverloadException.class);
                refusals++;
            } else if (choice < 22) {
                PooledBufferHandle handle = pool.acquire(size);
                long charge = pool.statistics().liveBytes() - live;
                assertThat(charge).isBetween(size, size + size / 8);
                held.add(handle);
                charges.put(handle, charge);
                live += charge;
            } else if (choice < 40 && !held.isEmpty()) {
                PooledBufferHandle handle = takeAny(held, random);
                handle.close();
                live -= charges.remove(handle);
            } else {
                assertThat(pool.statistics().idleBytes()).isEqualTo(pool.trim());
            }
            MemoryStatistics now = pool.statistics();
            assertThat(now.liveBytes()).isEqualTo(live).isLessThanOrEqualTo(BUDGET - now.idleBytes());
            assertThat(now.idleBytes()).isLessThanOrEqualTo(BUDGET / 2);
            assertThat(now.timeouts()).isEqualTo(refusals);
            assertThat(rig.driver.live().getOrDefault("Buffer", 0)).isEqualTo(held.size() + now.idleBuffers());
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void racesLoseNoLease(long seed) throws Exception {
        Duration brief = Duration.ofNanos(200_000);
        StreamPool queues = rig.queues(
                settings -> settings.maxQueues(MAX_QUEUES).acquireTimeout(brief).idleTimeout(brief));
        MemoryPoolManager memory = rig.memory(
                settings -> settings.maxBytes(BUDGET).acquireTimeout(brief).idleTimeout(brief));
        Queue<Throwable> surprises = new ConcurrentLinkedQueue<>();
        AtomicInteger steps = new AtomicInteger();
        AtomicBoolean closing = new AtomicBoolean();
        List<Thread> workers = IntStream.range(0, 8)
                .mapToObj(worker -> new Thread(() -> {
                    Random random = new Random(seed * 100 + worker);
                    while (steps.incrementAndGet() < 4000) {
                        try {
                            borrow(queues, memory, random);
                        } catch (RuntimeException e) {
                            boolean expected = e instanceof ComputeOverloadException
                                    || e.getCause() instanceof InterruptedException
                                    || (e instanceof IllegalStateException && closing.get());
                            if (!expected) {
                                surprises.add(e);
                            }
                        }
                        Thread.interrupted();
                    }
                }))
                .toList();
        workers.forEach(Thread::start);
        Random random = new Random(seed);
        while (steps.get() < 3500) {
            workers.get(random.nextInt(workers.size())).interrupt();
            Thread.sleep(1);
        }
        if (seed % 2 == 0) {
            closing.set(true);
            assertThat(CompletableFuture.allOf(queues.closeAsync(), memory.closeAsync()))
                    .succeedsWithin(PATIENCE);
        }
        for (Thread worker : workers) {
            worker.join();
        }
        assertThat(surprises).isEmpty();
        eventually(() -> {
            assertThat(queues.statistics())
                    .extracting("activeQueues", "pendingAcquires")
                    .containsExactly(0, 0);
            assertThat(memory.statistics())
                    .extracting("liveBytes", "pendingAcquires")
                    .containsExactly(0L, 0);
        });
        assertThat(memory.statistics().peakLiveBytes()).isBetween(1L, (long) BUDGET);
    }

    private static void borrow(StreamPool queues, MemoryPoolManager memory, Random random) {
        if (random.nextBoolean()) {
            CompletableFuture<QueueHandle> lease = queues.acquireAsync(anyProperties(random));
            CompletableFuture<Void> unused = lease.thenAccept(QueueHandle::close);
            if (random.nextBoolean()) {
                lease.cancel(true);
            }
            return;
        }
        try (PooledBufferHandle handle = memory.acquire(1 + random.nextInt(BUDGET / 2));
                QueueHandle lease = queues.acquire()) {
            lease.queue().fill(handle.buffer(), 0, 1, new byte[] {1});
        }
    }
}
