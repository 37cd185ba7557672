package io.dotcompute.launch;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.event.Profiler;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.rig.Rig;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jocl.CL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A scope only enqueues its work, and waits once. Nobody but its caller may be able to tell. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class DeferredWorkTest {
    private static final int N = 256;
    private static final LaunchOptions DEFERRED = LaunchOptions.defaults().withDeferredFaults(true);
    private static final Duration BRIEF = Duration.ofMillis(50);

    private final Rig rig = new Rig();
    private final QueueProperties mode;
    private final List<String> ended = new CopyOnWriteArrayList<>();

    DeferredWorkTest(boolean outOfOrder) {
        mode = outOfOrder ? QueueProperties.outOfOrder() : QueueProperties.inOrder();
    }

    @AfterEach
    void leavesNoNativeObject() throws Exception {
        rig.close();
    }

    private ComputeRuntime runtime(UnaryOperator<ComputeRuntime.Builder> settings) {
        return Runtimes.withKernels(rig.own(settings.apply(ComputeRuntime.builder()
                        .context(rig.context)
                        .queueProperties(mode)
                        .launchListener(
                                name -> (device, failure) -> ended.add(name + (failure == null ? "" : " failed"))))
                .build()));
    }

    private ComputeRuntime runtime() {
        return runtime(settings -> settings);
    }

    private static void addOne(KernelLauncher launcher, IntArray values) {
        launcher.forEach(N, i -> values.set(i, values.get(i) + 1));
    }

    private static void addOne(KernelLauncher launcher, int[] values) {
        launcher.forEach(N, i -> values[i]++);
    }

    private static void gather(KernelLauncher launcher, IntArray from, int[] keys, IntArray to) {
        launcher.forEach(N, i -> to.set(i, from.get(keys[i])));
    }

    private static void divide(KernelLauncher launcher, IntArray values) {
        launcher.forEach(N, i -> values.set(i, 1000 / values.get(i)));
    }

    private static int[] keysWith(int bad) {
        int[] keys = indices(N);
        keys[7] = bad;
        return keys;
    }

    /** Runs the request once to fill the pools, and then with a device that ends nothing until the body has returned. */
    private void assertBodyNeverWaits(KernelLauncher launcher, Consumer<DeviceScope> body) {
        launcher.inScope(body);
        rig.driver.stall();
        launcher.inScope(scope -> {
            body.accept(scope);
            rig.driver.heal();
        });
    }

    private static void assertIdle(ComputeRuntime compute) {
        eventually(() -> {
            assertThat(compute.streamPool().statistics().activeQueues()).isZero();
            assertThat(compute.memoryPool().statistics().liveBytes()).isZero();
            assertThat(compute.memoryPool().statistics().pinnedLiveBytes()).isZero();
        });
    }

    @Test
    void launchesAndTransfersAreOnlyEnqueued() {
        ComputeRuntime compute = runtime(settings -> settings.kernelTimeout(Duration.ofSeconds(10)));
        int[] first = new int[N];
        int[] second = new int[N];
        IntArray lasting = compute.ints(N);

        assertBodyNeverWaits(compute, scope -> {
            IntArray own = scope.upload(indices(N));
            lasting.fill(3);
            for (int i = 0; i < 100; i++) {
                addOne(scope, own);
            }
            own.slice(0, 10).copyTo(lasting.slice(1, 11));
            scope.execute("increment", create1D(N), lasting);
            addOne(scope, first);
            addOne(scope, second);
        });

        assertThat(lasting.download()).startsWith(4, 101, 102).endsWith(4);
        assertThat(first).isEqualTo(second).containsOnly(2);
        eventually(() -> assertThat(ended).hasSize(2 * 103).noneMatch(name -> name.endsWith("failed")));
    }

    @Test
    void algorithmsJoinTheStream() {
        ComputeRuntime compute = runtime(settings -> settings.kernelTimeout(Duration.ofSeconds(10)));
        IntArray values = compute.ints(10_000);

        assertBodyNeverWaits(compute, scope -> {
            values.fill(1);
            Algorithms.on(scope).inclusiveScan(values);
            addOne(scope, values);
        });

        assertThat(values.download()).startsWith(2, 3).endsWith(10_000);
    }

    @Test
    void theProfileShowsEachLaunch() {
        ComputeRuntime compute = runtime(settings -> settings.queueProperties(mode.withProfiling(true)));

        compute.with(LaunchOptions.defaults().withName("step")).inScope(scope -> {
            IntArray values = scope.ints(N);
            IntStream.range(0, 5).forEach(i -> addOne(scope, values));
        });

        assertThat(Profiler.of(rig.context).records())
                .filteredOn(command -> command.name().equals("step"))
                .hasSize(5);
    }

    @Test
    void aLongScopeBoundsItsWorkInFlight() {
        ComputeRuntime compute = runtime();
        int[] values = new int[N];

        compute.inScope(scope -> {
            for (int i = 1; i <= 1500; i++) {
                addOne(scope, values);
                assertThat(i - ended.size()).isLessThanOrEqualTo(256);
            }
        });

        assertThat(values).containsOnly(1500);
    }

    @Test
    void aBodyThatBlocksKeepsNeitherArraysNorItsQueueNorClosedMemory() {
        ComputeRuntime compute = runtime(settings -> settings.maxQueues(1).maxMemoryBytes(64 << 10));
        IntArray shared = compute.ints(N);

        compute.inScope(scope -> {
            try (IntArray large = scope.ints(12_000)) {
                addOne(scope, large);
            }
            addOne(scope, shared);
            assertThat(CompletableFuture.supplyAsync(() -> {
                        compute.ints(12_000).close();
                        addOne(compute, shared);
                        return shared.get(0);
                    }))
                    .succeedsWithin(PATIENCE)
                    .isEqualTo(2);
            addOne(scope, shared);
            addOne(compute, shared);
            addOne(scope, shared);
            compute.inScope(inner -> addOne(inner, shared));
            addOne(scope, shared);
            shared.edit(ints -> ints.put(0, ints.get(0) * 10));
        });

        assertThat(shared.download()).startsWith(70, 7);
    }

    @Test
    void aBusyScopeLetsAWaitingWriterIn() {
        ComputeRuntime compute = runtime();
        IntArray shared = compute.ints(N);
        int[] seen = new int[N];

        compute.inScope(scope -> {
            addOne(scope, shared);
            CompletableFuture<Void> writer = compute.forEachAsync(N, i -> shared.set(i, shared.get(i) * 10));
            scope.forEach(N, i -> seen[i] = shared.get(i));
            writer.join();
        });

        assertThat(seen).containsOnly(10);
    }

    @Test
    void temporaryArraysReuseTheirMemory() {
        ComputeRuntime compute = runtime();

        compute.inScope(scope -> {
            for (int i = 0; i < 20; i++) {
                try (IntArray temporary = scope.ints(1 << 20)) {
                    addOne(scope, temporary);
                }
            }
        });

        assertThat(compute.memoryPool().statistics().peakLiveBytes()).isEqualTo(4 << 20);
    }

    @Test
    void aLaunchOnARawBufferOrWithItsOwnDeadlineHasEndedWhenItReturns() {
        ComputeRuntime compute = runtime();

        compute.inScope(scope -> {
            try (PooledBufferHandle raw = compute.memoryPool().acquire(4 * N)) {
                scope.execute("increment", create1D(N), raw);
                assertThat(ended).hasSize(1);
            }
            addOne(scope.with(LaunchOptions.defaults().withDeadline(PATIENCE)), scope.ints(N));
            assertThat(ended).hasSize(2);
        });
    }

    @Test
    void checkedLaunchesAreDeferredOnRequest() {
        ComputeRuntime compute = runtime(settings -> settings.kernelTimeout(Duration.ofSeconds(10)));
        IntArray table = compute.upload(IntStream.range(1, N + 1).toArray());
        IntArray result = compute.ints(N);

        assertBodyNeverWaits(compute.with(DEFERRED), scope -> {
            gather(scope, table, indices(N), result);
            divide(scope, result);
            addOne(scope, result);
        });

        assertThat(result.download()).startsWith(1001, 501, 334);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theFirstDeferredFaultHasItsOwnKernelAndLineAndStopsLaterLaunches(boolean bodyPauses) {
        ComputeRuntime compute = runtime();
        IntArray table = compute.upload(IntStream.range(1, N + 1).toArray());
        IntArray counter = compute.ints(N);
        IntArray zeros = compute.ints(N);
        int[] output = new int[N];
        Throwable direct = catchThrowable(() -> gather(compute, table, keysWith(999), compute.ints(N)));
        AtomicBoolean reachedEnd = new AtomicBoolean();
        // The first round builds the kernels, which takes long enough for the stream to drain.
        for (int round = 0; round < 3; round++) {
            int bad = round == 0 ? 7 : 999;
            counter.fill(0);
            zeros.fill(round == 0 ? 1 : 0);
            ended.clear();
            Throwable thrown = catchThrowable(() -> compute.with(DEFERRED).inScope(scope -> {
                IntArray own = scope.ints(N);
                gather(scope, table, indices(N), own);
                addOne(scope, counter);
                gather(scope, table, keysWith(bad), own);
                if (bodyPauses) {
                    eventually(() -> assertThat(ended).hasSize(3));
                }
                divide(scope, zeros);
                addOne(scope, counter);
                addOne(scope, output);
                reachedEnd.set(true);
            }));
            assertThat(reachedEnd.getAndSet(false)).isTrue();
            if (round > 0) {
                assertThat(thrown)
                        .isInstanceOf(ArrayIndexOutOfBoundsException.class)
                        .hasMessage(direct.getMessage());
                assertThat(counter.download()).containsOnly(1);
                assertThat(output).containsOnly(1);
                assertThat(ended.stream().map(name -> name.endsWith("failed")))
                        .containsExactly(false, false, true, true, true, true);
            }
        }
    }

    @Test
    void aReadThrowsTheFaultAndOpenClCAndTransfersAfterItDoNotRun() {
        ComputeRuntime compute = runtime();
        IntArray kept = compute.ints(N);
        List<Consumer<DeviceScope>> waits = List.of(
                scope -> kept.download(),
                scope -> kept.fill(9),
                scope -> scope.read(new int[1]),
                scope -> scope.execute("increment", create1D(N), kept));

        for (Consumer<DeviceScope> wait : waits) {
            assertThatExceptionOfType(ComputeException.class)
                    .isThrownBy(() -> compute.with(DEFERRED).inScope(scope -> {
                        divide(scope, scope.ints(N));
                        assertThatThrownBy(() -> wait.accept(scope)).isInstanceOf(ArithmeticException.class);
                        assertThat(kept.download()).containsOnly(0);
                    }))
                    .withCauseInstanceOf(ArithmeticException.class);
        }
    }

    @Test
    void aFaultComesBeforeWhatTheBodyThrowsLater() {
        RuntimeException later = new IllegalStateException("later");

        assertThatThrownBy(() -> runtime().with(DEFERRED).inScope(scope -> {
                    divide(scope, scope.ints(N));
                    throw later;
                }))
                .isInstanceOf(ArithmeticException.class)
                .hasSuppressedException(later);
    }

    @Test
    void aLaunchThatFaultsOrIsSkippedPassesOnNoOtherRequestsBytes() {
        ComputeRuntime compute = runtime();
        IntArray table = compute.upload(new int[N]);
        for (int round = 0; round < 2; round++) {
            List<IntArray> secrets =
                    Stream.generate(() -> compute.ints(N)).limit(6).toList();
            secrets.forEach(secret -> secret.fill(42));
            secrets.forEach(IntArray::close);
            IntArray faulted = compute.ints(N);
            IntArray skipped = compute.ints(N);
            IntArray pinned = compute.pinnedInts(N);

            assertThatThrownBy(() -> compute.with(DEFERRED).inScope(scope -> {
                        gather(scope, table, keysWith(-1), faulted);
                        for (IntArray output : List.of(skipped, pinned)) {
                            scope.forEach(N, i -> output.set(i, 5));
                        }
                    }))
                    .isInstanceOf(ArrayIndexOutOfBoundsException.class);

            assertThat(List.of(faulted, skipped, pinned))
                    .allSatisfy(array -> assertThat(array.download()).containsOnly(0));
        }
    }

    @Test
    void deferredWorkThatOverrunsFailsTheScopeAndKeepsItsMemoryUntilItEnds() {
        ComputeRuntime compute = runtime();
        int[] values = new int[N];
        compute.inScope(scope -> addOne(scope, values));
        ended.clear();
        rig.driver.stall();

        assertThatExceptionOfType(ComputeTimeoutException.class)
                .isThrownBy(() -> compute.with(LaunchOptions.defaults().withDeadline(BRIEF))
                        .inScope(scope -> addOne(scope, values)));

        assertThat(ended).singleElement().asString().endsWith("failed");
        assertThat(compute.memoryPool().statistics().liveBytes()).isEqualTo(4 * N);
        rig.driver.heal();
        assertIdle(compute);
        assertThat(values).containsOnly(1);
    }

    @Test
    void aLossWhileTheBodyIsBusyFailsItsNextCall() {
        ComputeRuntime compute = runtime();
        int[] values = new int[N];
        compute.inScope(scope -> addOne(scope, values));

        assertThatExceptionOfType(DeviceLostException.class)
                .isThrownBy(() -> compute.inScope(scope -> {
                    rig.driver.stall();
                    addOne(scope, values);
                    rig.driver.loseDevice();
                    eventually(() -> assertThat(ended).hasSize(2));
                    addOne(scope, values);
                }));

        rig.driver.heal();
        assertIdle(compute);
        assertThat(values).containsOnly(1);
    }

    @Test
    void afterEachDriverCallInDeferredWorkFailsInTurnTheNextRequestSucceeds() {
        ComputeRuntime compute = runtime(settings -> settings.maxPinnedBytes(64 << 10));
        int[] keys = IntStream.range(0, 5000).map(i -> i % N).toArray();
        int[] output = new int[N];
        AtomicInteger launches = new AtomicInteger();
        compute.addLaunchListener(name -> {
            launches.incrementAndGet();
            return (device, failure) -> launches.decrementAndGet();
        });
        Runnable request = () -> {
            Arrays.fill(output, 0);
            compute.with(DEFERRED).inScope(scope -> {
                IntArray table = scope.upload(indices(N));
                IntArray own = scope.ints(N);
                addOne(scope, table);
                gather(scope, table, keys, own);
                divide(scope, own);
                scope.forEach(N, i -> output[i] = own.get(i));
            });
            assertThat(output).startsWith(1000, 500, 333);
        };
        request.run();

        for (String call : List.of(
                "createBuffer", "write", "fill", "setArgument", "launch", "read", "marker", "flush", "eventStatus")) {
            int number = 0;
            for (boolean injected = true; injected && number < 12; number++) {
                compute.memoryPool().trim();
                AtomicBoolean failed = rig.driver.failCall(call, number, CL.CL_INVALID_VALUE);
                Throwable failure = catchThrowable(request::run);
                rig.driver.heal();
                injected = failed.get();
                if (failure != null) {
                    assertThat(failure).as("%s number %d", call, number).isInstanceOf(ComputeException.class);
                    assertThat(output).containsOnly(0);
                }
                assertIdle(compute);
                assertThat(launches).hasValue(0);
                request.run();
            }
            assertThat(number).as("faults injected into %s", call).isGreaterThan(1);
        }
    }

    @Test
    void anIdleBodyWithADeferredCheckReadsItsStatusOnce() {
        ComputeRuntime compute = runtime();
        IntArray values = compute.upload(IntStream.range(1, N + 1).toArray());
        compute.with(DEFERRED).inScope(scope -> divide(scope, values));
        long reads = rig.driver.calls("read");

        compute.with(DEFERRED).inScope(scope -> {
            rig.driver.stall();
            divide(scope, values);
            long polls = rig.driver.calls("eventStatus");
            eventually(() -> assertThat(rig.driver.calls("eventStatus")).isGreaterThan(polls + 10));
            rig.driver.heal();
        });

        assertThat(rig.driver.calls("read")).isEqualTo(reads + 1);
    }

    @Test
    void aLaunchsOwnDeadlineStartsAfterTheEarlierWork() {
        ComputeRuntime compute = runtime();
        IntArray values = compute.ints(N);
        addOne(compute, values);

        compute.inScope(scope -> {
            rig.driver.stall();
            addOne(scope, values);
            CompletableFuture.delayedExecutor(1500, TimeUnit.MILLISECONDS).execute(rig.driver::heal);
            addOne(scope.with(LaunchOptions.defaults().withDeadline(Duration.ofSeconds(1))), values);
        });

        assertThat(values.download()).containsOnly(3);
    }

    @Test
    void aListenerMayUseWhatTheLaunchUsed() {
        ComputeRuntime compute = runtime(settings -> settings.maxQueues(1).kernelTimeout(Duration.ofSeconds(10)));
        IntArray values = compute.ints(N);
        List<Integer> seen = new CopyOnWriteArrayList<>();
        compute.addLaunchListener(name -> (device, failure) -> seen.add(values.get(0)));

        compute.inScope(scope -> addOne(scope, values));

        eventually(() -> assertThat(seen).containsExactly(1));
    }

    @Test
    void aScopeWithADeadlineLeavesLittleWorkBehind() {
        ComputeRuntime compute = runtime();
        IntArray values = compute.ints(N);
        addOne(compute, values);
        rig.driver.stall();

        assertThatExceptionOfType(ComputeTimeoutException.class)
                .isThrownBy(() -> compute.with(LaunchOptions.defaults().withDeadline(BRIEF))
                        .inScope(scope -> IntStream.range(0, 200).forEach(i -> addOne(scope, values))));

        rig.driver.heal();
        assertThat(values.get(0)).isLessThanOrEqualTo(1 + 16);
    }
}
