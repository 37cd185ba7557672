package io.dotcompute.batch;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.ComputeTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BatcherTest {
    private final ComputeRuntime compute =
            Runtimes.JVM.builder().maxBatchWaiters(6).build();
    private final ExecutorService callers = Executors.newCachedThreadPool();
    private final CountDownLatch gate = new CountDownLatch(1);
    private final List<List<Integer>> batches = new CopyOnWriteArrayList<>();

    /** Squares on the device. A negative request waits for the gate, and 13 throws. */
    private final Batcher<Integer, Integer> squares = compute.batcher("squares", 4, requests -> {
        batches.add(requests);
        if (requests.get(0) < 0) {
            assertThat(catchThrowable(gate::await)).isNull();
        }
        if (requests.contains(13)) {
            throw new ArithmeticException("unlucky");
        }
        int[] values = requests.stream().mapToInt(Integer::intValue).toArray();
        compute.forEach(values.length, i -> values[i] *= values[i]);
        return IntStream.of(values).boxed().toList();
    });

    @AfterEach
    void close() {
        gate.countDown();
        callers.shutdown();
        compute.close();
    }

    private void fillSlots() {
        List<CompletableFuture<Integer>> unused = List.of(squares.submit(-1), squares.submit(-2));
        eventually(() -> assertThat(batches).hasSize(2));
        batches.clear();
    }

    private BatchStatistics statistics() {
        return compute.batchStatistics().get(0);
    }

    @Test
    void aLoneCallRunsAtOnceOnItsOwnThread() {
        Batcher<String, Thread> threads = compute.batcher("threads", 8, requests -> List.of(Thread.currentThread()));

        assertThat(threads.call("any")).isSameAs(Thread.currentThread());
        assertThat(squares.call(7, PATIENCE)).isEqualTo(49);
    }

    @Test
    void whatQueuesWhileTheSlotsAreBusyRunsInBatchesOfAtMostTheSize() {
        fillSlots();
        List<CompletableFuture<Integer>> results = new ArrayList<>(
                IntStream.rangeClosed(1, 5).mapToObj(squares::submit).toList());
        results.add(CompletableFuture.supplyAsync(() -> squares.call(6), callers));
        eventually(() -> assertThat(statistics().waiting()).isEqualTo(6));

        assertThatExceptionOfType(ComputeOverloadException.class).isThrownBy(() -> squares.call(7));
        assertThat(squares.submit(7))
                .failsWithin(PATIENCE)
                .withThrowableThat()
                .withCauseInstanceOf(ComputeOverloadException.class);
        gate.countDown();

        assertThat(results.stream().map(CompletableFuture::join)).containsExactly(1, 4, 9, 16, 25, 36);
        assertThat(batches).containsExactlyInAnyOrder(List.of(1, 2, 3, 4), List.of(5, 6));
        assertThat(statistics())
                .extracting("name", "batches", "requests", "largestBatch", "refused")
                .containsExactly("squares", 4L, 8L, 4L, 2L);
    }

    @Test
    void aRequestThatIsCancelledOrLateLeavesTheQueue() {
        fillSlots();
        CompletableFuture<Integer> kept = squares.submit(1);

        squares.submit(2).cancel(true);
        assertThatExceptionOfType(ComputeTimeoutException.class)
                .isThrownBy(() -> squares.call(3, Duration.ofMillis(20)))
                .withMessage("squares missed its deadline of 20 ms");
        gate.countDown();

        assertThat(kept.join()).isOne();
        assertThat(batches).containsExactly(List.of(1));
    }

    @Test
    void theFunctionsFailureFailsItsBatchAndNoOther() {
        fillSlots();
        List<CompletableFuture<Integer>> results =
                IntStream.rangeClosed(10, 14).mapToObj(squares::submit).toList();
        gate.countDown();

        assertThat(results.subList(0, 4))
                .allSatisfy(result -> assertThat(result)
                        .failsWithin(PATIENCE)
                        .withThrowableThat()
                        .withCauseInstanceOf(ArithmeticException.class));
        assertThat(results.get(4).join()).isEqualTo(196);
    }

    @Test
    void closingFailsTheQueuedRequestsAndRefusesNewOnes() {
        fillSlots();
        CompletableFuture<Integer> queued = squares.submit(1);

        compute.close();

        assertThat(queued).failsWithin(PATIENCE).withThrowableThat().withCauseInstanceOf(IllegalStateException.class);
        assertThatIllegalStateException().isThrownBy(() -> squares.call(2)).withMessageContaining("closed");
    }

    @Test
    void mistakesAreNamed() {
        assertThatIllegalStateException()
                .isThrownBy(
                        () -> compute.batcher("short", 2, requests -> List.of()).call(1))
                .withMessageContainingAll("short", "1 requests", "0 results");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.batcher("none", 0, requests -> requests))
                .withMessageContaining("maxBatchSize");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.batcher(" ", 1, requests -> requests))
                .withMessageContaining("name");
        assertThatNullPointerException().isThrownBy(() -> squares.call(null)).withMessageContaining("request");
        assertThat(squares.call(3)).isEqualTo(9);
    }

    @Test
    void aBatchThatOverrunsFailsItsRequests() {
        try (ComputeRuntime brief = Runtimes.JVM
                .builder()
                .kernelTimeout(Duration.ofMillis(50))
                .acquireTimeout(Duration.ofHours(1))
                .build()) {
            Batcher<Integer, Integer> stuck =
                    brief.batcher("stuck", 1, requests -> catchThrowable(gate::await) == null ? requests : List.of());

            assertThat(stuck.submit(1))
                    .failsWithin(PATIENCE)
                    .withThrowableThat()
                    .withCauseInstanceOf(ComputeTimeoutException.class);
        }
    }
}
