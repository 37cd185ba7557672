package io.dotcompute.launch;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.ComputeException;
import io.dotcompute.kernel.IntArray;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Runtimes.class)
class ScopeTest {
    private static final int N = 1000;

    private final Runtimes kind;
    private final ComputeRuntime compute;

    ScopeTest(Runtimes kind) {
        this.kind = kind;
        this.compute = kind.builder().maxMemoryBytes(100_000).build();
    }

    @AfterEach
    void aScopeLeavesNothingBehind() {
        eventually(
                () -> assertThat(compute.memoryPool().statistics().liveBytes()).isZero());
        compute.close();
    }

    private static void addOne(KernelLauncher launcher, int[] values) {
        launcher.forEach(values.length, i -> values[i]++);
    }

    @Test
    void arraysMoveOnceHoweverManyLaunchesUseThem() {
        int[] x = indices(N);
        int[] y = new int[N];
        compute.inScope(scope -> {
            IntArray t = scope.ints(N);
            scope.forEach(N, i -> t.set(i, x[i] * x[i]));
            scope.forEach(N, i -> y[i] = t.get(i) - x[i]);
            addOne(scope, y);
        });
        assertThat(y).isEqualTo(IntStream.range(0, N).map(i -> i * i - i + 1).toArray());
        long once = kind == Runtimes.JVM ? 0 : 4 * N;
        assertThat(compute.transferStatistics().uploadedBytes()).isEqualTo(once);
        assertThat(compute.transferStatistics().downloadedBytes()).isEqualTo(once);
    }

    @Test
    void readAndUpdateSyncInBetween() {
        int[] values = new int[N];
        int seen = compute.callInScope(scope -> {
            addOne(scope, values);
            scope.read(values);
            int first = values[0];
            values[0] = 10;
            scope.update(values);
            assertThat(scope.forEachAsync(N, i -> values[i] *= 2)).isCompleted();
            return first;
        });
        assertThat(new int[] {seen, values[0], values[1]}).containsExactly(1, 20, 2);
    }

    @Test
    void aFailedScopeWritesBackOnlyWhatWasRead() {
        int[] read = new int[N];
        int[][] rows = new int[4][4];
        RuntimeException problem = new RuntimeException("the body's own");
        assertThatThrownBy(() -> compute.inScope(scope -> {
                    addOne(scope, read);
                    scope.read(read);
                    addOne(scope, read);
                    scope.forEach(4, 4, (x, y) -> rows[y][x] = 7);
                    throw problem;
                }))
                .isSameAs(problem);
        assertThat(read).containsOnly(1);
        assertThat(rows).isDeepEqualTo(new int[4][4]);
    }

    @Test
    void aFaultThatTheBodySwallowsStillFailsTheScope() {
        int[] values = indices(N);
        assertThatExceptionOfType(ComputeException.class)
                .isThrownBy(() -> compute.inScope(scope -> assertThatThrownBy(() ->
                                scope.forEach(N, i -> values[i] = 5000 / (values[i] - 900)))
                        .isInstanceOf(ArithmeticException.class)))
                .withCauseInstanceOf(ArithmeticException.class);
        assertThat(values).isEqualTo(indices(N));
    }

    @Test
    void aScopeAndItsArraysEndWithItsBody() {
        List<IntArray> leaked = new ArrayList<>();
        DeviceScope ended = compute.callInScope(scope -> {
            scope.inScope(inner -> leaked.add(inner.ints(N)));
            assertThat(compute.memoryPool().statistics().liveBytes()).isZero();
            leaked.add(scope.upload(indices(N)));
            return scope;
        });
        assertThat(leaked).allSatisfy(array -> assertThatIllegalStateException().isThrownBy(array::download));
        assertThatIllegalStateException()
                .isThrownBy(() -> addOne(ended, new int[1]))
                .withMessageContaining("ended");
    }

    @Test
    void anAsynchronousScopeThatIsCancelledWritesNothing() throws InterruptedException {
        int[] values = new int[N];
        compute.inScopeAsync(scope -> addOne(scope, values)).join();
        CountDownLatch launched = new CountDownLatch(1);
        CompletableFuture<Void> future = compute.inScopeAsync(scope -> {
            addOne(scope, values);
            launched.countDown();
            assertThatThrownBy(() -> Thread.sleep(60_000)).isInstanceOf(InterruptedException.class);
        });
        launched.await();
        future.cancel(true);
        assertThat(values).containsOnly(1);
        compute.close();
        assertThat(values).containsOnly(1);
    }

    @Test
    void aScopeLendsItsMemoryToTheLaunchThatItWaitsFor() {
        int[] large = indices(15_000);
        int[] seen = new int[1];
        try (IntArray shared = compute.ints(1)) {
            compute.inScope(scope -> {
                IntArray held = scope.ints(15_000);
                held.fill(100);
                CompletableFuture<Void> earlier = compute.forEachAsync(1, i -> shared.set(i, large[large[7]]));
                scope.forEach(1, i -> seen[i] = shared.get(i) + held.get(14_999));
                earlier.join();
            });
        }
        assertThat(seen).containsExactly(107);
    }

    @Test
    void scopesThatEachHoldPartOfWhatTheyNeedAllFinish() throws Exception {
        int threads = 3;
        CyclicBarrier allHoldSome = new CyclicBarrier(threads);
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        List<Future<Integer>> results = IntStream.range(0, threads)
                .mapToObj(id -> pool.submit(() -> compute.callInScope(scope -> {
                    IntArray held = scope.ints(8000);
                    held.fill(id + 1);
                    assertThat(catchThrowable(allHoldSome::await)).isNull();
                    IntArray more = scope.ints(15_000);
                    held.copyTo(more);
                    return more.get(7999);
                })))
                .toList();
        pool.shutdown();
        for (int id = 0; id < threads; id++) {
            assertThat(results.get(id).get()).isEqualTo(id + 1);
        }
    }
}
