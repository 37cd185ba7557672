package io.dotcompute.launch;

import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.memory.PooledBufferHandle;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Requests that hold memory or an array, and need more, beside others that wait for what they hold. */
class MemoryContentionTest {
    private static final int BUDGET_INTS = 1 << 18;
    private static final int TWO_FIFTHS = BUDGET_INTS / 5 * 2;

    private static final ComputeRuntime compute =
            Runtimes.OPENCL.builder().maxMemoryBytes(4L * BUDGET_INTS).build();

    @AfterEach
    void nobodyTimedOutAndAllIsBack() {
        assertThat(compute.memoryPool().statistics())
                .extracting("timeouts", "liveBytes")
                .containsExactly(0L, 0L);
    }

    @AfterAll
    static void close() {
        compute.close();
    }

    private static CompletableFuture<Void> waitingForMemory(Runnable request) {
        CompletableFuture<Void> future = CompletableFuture.runAsync(request, task -> new Thread(task).start());
        eventually(() ->
                assertThat(compute.memoryPool().statistics().pendingAcquires()).isOne());
        return future;
    }

    private static int[] count(KernelLauncher launcher, IntArray start, int length) {
        int[] counts = new int[length];
        launcher.forEach(length, i -> counts[i] = start.get(0) + i);
        return counts;
    }

    @Test
    void theUsersOfAnOldValuePassTheReplacementThatWaitsForThem() {
        try (Resident<IntArray> resident = compute.resident(() -> compute.ints(TWO_FIFTHS))) {
            CompletableFuture<Void> replaced;
            try (Resident.Lease<IntArray> old = resident.lease()) {
                resident.replace(() -> compute.ints(TWO_FIFTHS));
                replaced = waitingForMemory(() -> resident.replace(() -> compute.ints(TWO_FIFTHS)));
                assertThat(count(compute, old.get(), 3)).containsExactly(0, 1, 2);
                assertThat(compute.<int[]>callInScope(scope -> count(scope, old.get(), 2)))
                        .containsExactly(0, 1);
                compute.ints(1).close();
                assertThat(replaced).isNotDone();
            }
            assertThat(replaced).succeedsWithin(PATIENCE);
        }
    }

    @Test
    void aScopeThatWaitsForAnArrayToCloseLendsItsMemoryToThatArraysUser() {
        CompletableFuture<Void> growing;
        try (IntArray held = compute.ints(TWO_FIFTHS)) {
            growing = waitingForMemory(() -> compute.inScope(scope -> {
                IntArray first = scope.ints(TWO_FIFTHS);
                first.fill(5);
                assertThat(scope.ints(TWO_FIFTHS).get(0) + first.get(0)).isEqualTo(5);
            }));
            assertThat(compute.<int[]>callInScope(scope -> count(scope, held, TWO_FIFTHS)))
                    .endsWith(TWO_FIFTHS - 1);
        }
        assertThat(growing).succeedsWithin(PATIENCE);
    }

    @Test
    void aScopeThatReadsAnArrayOnTheHostLendsItsMemoryToThatArraysWriter() {
        int[] keys = new int[2 * TWO_FIFTHS];
        try (IntArray shared = compute.ints(1)) {
            compute.inScope(scope -> {
                IntArray own = scope.ints(TWO_FIFTHS);
                own.fill(5);
                CompletableFuture<Void> writer =
                        waitingForMemory(() -> compute.forEach(1, i -> shared.set(i, keys[keys[i]] + 7)));
                assertThat(shared.get(0) + own.get(TWO_FIFTHS - 1)).isEqualTo(12);
                assertThat(writer).succeedsWithin(PATIENCE);
            });
        }
    }

    @Test
    void aLaunchRunsInChunksRatherThanWaitForAHandleOrForAnArraysRounding() {
        try (IntArray start = compute.ints(BUDGET_INTS / 2 + 1)) {
            int fitsUnrounded = BUDGET_INTS / 2 - 1000;
            assertThat(count(compute, start, fitsUnrounded)).endsWith(fitsUnrounded - 1);
            try (PooledBufferHandle handle = compute.memoryPool().acquire(BUDGET_INTS)) {
                int length = (int) handle.buffer().size() / Integer.BYTES;
                assertThat(count(compute, start, length)).endsWith(length - 1);
            }
        }
    }
}
