package io.dotcompute.queue;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.event.Event;
import io.dotcompute.event.EventStatus;
import io.dotcompute.event.UserEvent;
import io.dotcompute.rig.Rig;
import io.dotcompute.rig.Warnings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StreamPoolTest {
    private final Rig rig = new Rig();

    @AfterEach
    void close() throws Exception {
        rig.close();
    }

    @Test
    void aWarmPoolLendsWithoutTheDriverAndCounts() {
        StreamPool pool = rig.queues(settings -> settings.minQueues(1).maxQueues(3));
        rig.own(pool.acquire());
        pool.acquire().close();
        long calls = rig.driver.calls();
        pool.acquire().close();
        pool.acquire().close();
        assertThat(rig.driver.calls()).isEqualTo(calls);
        assertThat(pool.statistics())
                .extracting(
                        "activeQueues",
                        "pooledQueues",
                        "maxQueues",
                        "totalQueuesCreated",
                        "queueRecycles",
                        "poolHits",
                        "poolMisses",
                        "poolHitRate")
                .containsExactly(1, 1, 3, 2L, 3L, 3L, 1L, 0.75);
    }

    @Test
    void aBorrowerGetsItsPropertiesWithinTheMaximum() {
        StreamPool pool = rig.queues(settings -> settings.maxQueues(1));
        QueueProperties profiling = QueueProperties.inOrder().withProfiling(true);
        for (QueueProperties asked : List.of(profiling, pool.properties(), profiling)) {
            try (QueueHandle lease = pool.acquireAsync(asked).join()) {
                assertThat(lease.queue().properties()).isEqualTo(asked);
                assertThat(rig.driver.live())
                        .as("the pool's queue and the context's")
                        .containsEntry("Queue", 2);
            }
        }
    }

    @Test
    void aQueueIsNotLentAgainWhileItsWorkIsUnfinished() {
        StreamPool pool = rig.queues(settings -> settings.maxQueues(1));
        UserEvent gate = rig.gate();
        try (QueueHandle lease = pool.acquire()) {
            lease.queue().marker(gate);
        }
        CompletableFuture<QueueHandle> next = pool.acquireAsync();
        assertThat(pool.statistics().pendingAcquires()).isOne();
        gate.complete();
        assertThat(rig.own(next.join()).queue().pendingCommands()).isZero();
    }

    @Test
    void waitersAreServedInOrderAndACancelledOneIsSkipped() {
        StreamPool pool = rig.queues(settings -> settings.maxQueues(1));
        QueueHandle held = pool.acquire();
        List<CompletableFuture<QueueHandle>> line =
                new ArrayList<>(Stream.generate(pool::acquireAsync).limit(5).toList());
        line.remove(1).cancel(true);
        for (int served = 0; served < line.size(); served++) {
            assertThat(line.subList(served, line.size())).noneMatch(CompletableFuture::isDone);
            held.close();
            held = line.get(served).join();
        }
        held.close();
        assertThat(pool.statistics().activeQueues()).isZero();
    }

    @Test
    void aTimeOutCarriesTheCounts() {
        StreamPool pool = rig.queues(settings -> settings.maxQueues(1).acquireTimeout(Duration.ofMillis(20)));
        rig.own(pool.acquire());
        String message = "Timed out after 20 ms waiting for a queue (active=1, idle=0, max=1, waiting=0)";
        assertThatThrownBy(pool::acquire)
                .isInstanceOf(ComputeOverloadException.class)
                .hasMessage(message);
        assertThat(pool.acquireAsync())
                .failsWithin(PATIENCE)
                .withThrowableThat()
                .havingCause()
                .isInstanceOf(ComputeOverloadException.class)
                .withMessage(message);
        assertThat(pool.statistics().timeouts()).isEqualTo(2);
        assertThat(pool.statistics().waitNanos()).isGreaterThanOrEqualTo(40_000_000);
    }

    @Test
    void waitersAndCommandsInFlightAreBounded() {
        StreamPool pool =
                rig.queues(settings -> settings.maxQueues(1).maxWaiters(0).acquireTimeout(Duration.ofMillis(10)));
        CommandQueue queue = rig.own(pool.acquire()).queue();
        assertThatThrownBy(pool::acquire)
                .isInstanceOf(ComputeOverloadException.class)
                .hasMessageContaining("Too many");
        queue.marker(rig.gate());
        for (int i = 1; i < 1024; i++) {
            queue.marker();
        }
        assertThatThrownBy(queue::marker)
                .isInstanceOf(ComputeOverloadException.class)
                .hasMessageContaining("1024 unfinished");
    }

    @Test
    void anInterruptedWaiterLeavesTheWaitQueue() {
        StreamPool pool = rig.queues(settings -> settings.maxQueues(1));
        rig.own(pool.acquire());
        Thread.currentThread().interrupt();
        assertThatThrownBy(pool::acquire)
                .isInstanceOf(ComputeException.class)
                .hasCauseInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(pool.statistics().pendingAcquires()).isZero();
    }

    @Test
    void idleQueuesExpireDownToTheMinimum() {
        StreamPool pool = rig.queues(settings -> settings.minQueues(1).idleTimeout(Duration.ofMillis(20)));
        Stream.generate(pool::acquire).limit(4).toList().forEach(QueueHandle::close);
        eventually(() -> assertThat(rig.driver.live()).containsEntry("Queue", 2));
        assertThat(pool.statistics().pooledQueues()).isOne();
        assertThat(pool.statistics().totalQueuesCreated()).isEqualTo(4);
    }

    @Test
    void aLeaseHeldTooLongIsReportedWithItsBorrower() {
        StreamPool pool = rig.queues(settings -> settings.leakThreshold(Duration.ofMillis(20)));
        try (Warnings warnings = new Warnings()) {
            rig.own(pool.acquire());
            eventually(() -> assertThat(warnings.containing("may have leaked"))
                    .singleElement()
                    .asString()
                    .contains("aLeaseHeldTooLongIsReportedWithItsBorrower"));
        }
    }

    @Test
    void aClosedHandleCannotReachTheNextBorrowersQueue() {
        StreamPool pool = rig.queues(settings -> settings.maxQueues(1));
        QueueHandle first = pool.acquire();
        CommandQueue stale = first.queue();
        first.close();
        rig.own(pool.acquire());
        first.close();
        stale.close();
        assertThatIllegalStateException().isThrownBy(first::queue);
        assertThatIllegalStateException().isThrownBy(stale::marker);
        assertThat(pool.statistics().activeQueues()).isOne();
    }

    @Test
    void closingFailsWaitersEndsHandlesAndDrainsWork() {
        StreamPool pool = rig.queues(settings -> settings.maxQueues(1));
        UserEvent gate = rig.gate();
        QueueHandle lease = pool.acquire();
        Event work = lease.queue().marker(gate);
        CompletableFuture<QueueHandle> waiter = pool.acquireAsync();
        CompletableFuture<Void> closed = pool.closeAsync();
        assertThat(waiter)
                .failsWithin(PATIENCE)
                .withThrowableThat()
                .havingCause()
                .isInstanceOf(IllegalStateException.class);
        assertThatIllegalStateException().isThrownBy(pool::acquire);
        assertThatIllegalStateException().isThrownBy(lease::queue);
        assertThat(closed).isNotDone();
        gate.complete();
        assertThat(closed).succeedsWithin(PATIENCE);
        assertThat(work.status()).isEqualTo(EventStatus.COMPLETE);
        assertThat(rig.driver.live()).containsEntry("Queue", 1);
    }

    @Test
    void closingGivesUpOnWorkThatDoesNotEnd() {
        StreamPool pool = rig.queues(settings -> settings.closeTimeout(Duration.ofMillis(20)));
        pool.acquire().queue().marker(rig.gate());
        try (Warnings warnings = new Warnings()) {
            pool.close();
            assertThat(warnings.containing("active=1")).hasSize(1);
        }
    }

    @Test
    void badSettingsAreNamed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> rig.queues(settings -> settings.maxQueues(0)))
                .withMessageContaining("maxQueues");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> rig.queues(settings -> settings.minQueues(3).maxQueues(2)))
                .withMessageContaining("minQueues (3)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> rig.queues(settings -> settings.acquireTimeout(Duration.ofSeconds(-1))))
                .withMessageContaining("acquireTimeout");
    }
}
