package io.dotcompute.launch;

import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.device.DeviceType;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.Snapshot;
import io.dotcompute.kernel.WorkItem;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Kernels that never end for some data. A GPU that failed to stop one might need a reset, so none runs there. */
@ParameterizedClass
@EnumSource(Runtimes.class)
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StopTest {
    private static final int ITEMS = 64;
    private static final long ENDS = 27;
    private static final int STEPS = 111;
    private static final long ENDLESS = 0;
    private static final LaunchOptions BRIEFLY = LaunchOptions.defaults().withDeadline(Duration.ofMillis(300));

    record Total(int steps) {}

    private final Runtimes runtimes;
    private ComputeRuntime compute;

    StopTest(Runtimes runtimes) {
        this.runtimes = runtimes;
    }

    @BeforeEach
    void start() {
        assumeTrue(runtimes.device().type() != DeviceType.GPU);
        compute = runtimes.builder().maxQueues(2).build();
    }

    @AfterEach
    void close() {
        if (compute != null) {
            compute.close();
        }
    }

    private static int collatz(long start) {
        int steps = 0;
        for (long value = start; value != 1; steps++) {
            value = (value & 1) == 0 ? value / 2 : 3 * value + 1;
        }
        return steps;
    }

    private static ItemKernel collatz(long[] starts, int[] steps) {
        return i -> steps[i] = collatz(starts[i]);
    }

    /** Only the last item gets the value. */
    private static long[] starts(long last) {
        return LongStream.range(0, ITEMS).map(i -> i == ITEMS - 1 ? last : ENDS).toArray();
    }

    private void assertServes() {
        int[] steps = new int[ITEMS];
        compute.forEach(ITEMS, collatz(starts(ENDS), steps));
        assertThat(steps).containsOnly(STEPS);
        eventually(() -> {
            assertThat(compute.streamPool().statistics().activeQueues()).isZero();
            assertThat(compute.probe(Duration.ofSeconds(20))).isEqualTo(ProbeResult.UP);
        });
    }

    /** The first run builds the kernel, which must not be what takes the time. */
    private void assertStopsAtDeadline(BiConsumer<KernelLauncher, Long> launch) {
        launch.accept(compute, ENDS);
        assertThatThrownBy(() -> launch.accept(compute.with(BRIEFLY), ENDLESS))
                .isInstanceOf(ComputeTimeoutException.class)
                .hasMessageContaining("deadline");
        assertServes();
    }

    @Test
    void deadlineStopsMoreEndlessRequestsThanThereAreQueues() {
        for (int request = 0; request < 3; request++) {
            assertStopsAtDeadline((launcher, last) -> launcher.forEach(ITEMS, collatz(starts(last), new int[ITEMS])));
        }
    }

    @Test
    void kernelTimeOutStopsIt() {
        assertServes();
        try (ComputeRuntime impatient =
                runtimes.builder().kernelTimeout(Duration.ofMillis(300)).build()) {
            assertThatThrownBy(() -> impatient.forEach(ITEMS, collatz(starts(ENDLESS), new int[ITEMS])))
                    .isInstanceOf(ComputeTimeoutException.class)
                    .hasMessageContaining("kernel time-out");
            eventually(() -> assertThat(impatient.streamPool().statistics().activeQueues())
                    .isZero());
        }
        assertServes();
    }

    @Test
    void cancellationStopsIt() {
        assertServes();
        CompletableFuture<Void> future = compute.forEachAsync(ITEMS, collatz(starts(ENDLESS), new int[ITEMS]));
        assertThat(future).failsWithin(Duration.ofMillis(300));

        assertThat(future.cancel(true)).isTrue();

        assertServes();
    }

    @Test
    void interruptStopsIt() {
        assertServes();
        CompletableFuture<Void> call = new CompletableFuture<>();
        Thread caller = new Thread(() -> call.completeAsync(
                () -> {
                    compute.forEach(ITEMS, collatz(starts(ENDLESS), new int[ITEMS]));
                    return null;
                },
                Runnable::run));
        caller.start();
        assertThat(call).failsWithin(Duration.ofMillis(300));

        caller.interrupt();

        assertThatThrownBy(call::join)
                .cause()
                .isInstanceOf(ComputeException.class)
                .hasCauseInstanceOf(InterruptedException.class);
        assertServes();
    }

    private static CompletableFuture<Void> blockingCall(KernelLauncher launcher, long last) {
        return CompletableFuture.runAsync(
                () -> launcher.forEach(ITEMS, collatz(starts(last), new int[ITEMS])), task -> new Thread(task).start());
    }

    private ComputeRuntime patientExceptAtClose() {
        return runtimes.builder()
                .maxQueues(2)
                .kernelTimeout(Duration.ofHours(1))
                .closeTimeout(Duration.ofMillis(100))
                .build();
    }

    private void assertStoppedByClosing(ComputeRuntime closing, List<CompletableFuture<Void>> calls) {
        assertThat(calls.get(0)).failsWithin(Duration.ofSeconds(1));

        closing.close();

        for (CompletableFuture<Void> call : calls) {
            assertThatThrownBy(() -> call.get(5, TimeUnit.SECONDS))
                    .cause()
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContaining("closed");
        }
        assertServes();
    }

    @Test
    void closingStopsABlockingCall() {
        ComputeRuntime closing = patientExceptAtClose();
        blockingCall(closing, ENDS).join();

        assertStoppedByClosing(closing, List.of(blockingCall(closing, ENDLESS)));
    }

    @Test
    void closingStopsAMergedLaunch() {
        assumeTrue(runtimes != Runtimes.JVM);
        ComputeRuntime closing = patientExceptAtClose();
        eventually(() -> {
            Stream.generate(() -> blockingCall(closing, ENDS))
                    .limit(40)
                    .toList()
                    .forEach(CompletableFuture::join);
            assertThat(closing.batchStatistics().get(0).largestBatch()).isGreaterThan(1);
        });
        // These hold both queues for a while, so that the next calls wait and merge.
        List<CompletableFuture<Void>> holders = Stream.generate(() -> blockingCall(closing.with(BRIEFLY), ENDLESS))
                .limit(2)
                .toList();
        assertThat(holders.get(1)).failsWithin(Duration.ofMillis(100));

        assertStoppedByClosing(
                closing,
                Stream.generate(() -> blockingCall(closing, ENDLESS)).limit(3).toList());
    }

    @Test
    void countedLoopsThatWouldTakeYears() {
        assertStopsAtDeadline((launcher, last) -> {
            int rounds = last == ENDLESS ? Integer.MAX_VALUE : 3;
            float[] values = new float[ITEMS];
            launcher.forEach(ITEMS, i -> {
                float value = i;
                for (int outer = 0; outer < rounds; outer++) {
                    for (int inner = rounds; inner > 0; inner--) {
                        value = value * 0.5f + 1;
                    }
                }
                values[i] = value;
            });
        });
    }

    @Test
    void shortItemsThatTogetherWouldTakeMinutes() {
        assertStopsAtDeadline((launcher, last) -> {
            int[] found = new int[1];
            launcher.forEach(last == ENDLESS ? 1 << 24 : 1 << 14, i -> {
                int hash = i;
                for (int round = 0; round < 50_000; round++) {
                    hash = hash * hash + round;
                }
                if (hash == 12345) {
                    Atomics.add(found, 0, 1);
                }
            });
        });
    }

    /** The JVM device sizes its chunks by the time that the earlier items took. */
    @Test
    void slowItemsAfterManyQuickOnes() {
        assertStopsAtDeadline((launcher, last) -> {
            int[] hashes = new int[1 << 23];
            Arrays.fill(hashes, hashes.length / 2, hashes.length, last == ENDLESS ? 1 : 0);
            launcher.forEach(hashes.length, i -> {
                int hash = hashes[i];
                if (hash != 0) {
                    for (int round = 0; round < 2_500_000; round++) {
                        hash = hash * hash + round;
                    }
                }
                hashes[i] = hash;
            });
        });
    }

    @Test
    void shortMapperOverVeryManyElements() {
        assertStopsAtDeadline((launcher, last) -> Algorithms.on(launcher)
                .mapReduce(
                        last == ENDLESS ? Integer.MAX_VALUE : 1 << 17,
                        0,
                        i -> {
                            int hash = i;
                            for (int round = 0; round < 1000; round++) {
                                hash = hash * hash + round;
                            }
                            return hash;
                        },
                        Integer::sum));
    }

    @Test
    void repeatedLaunchOnDeviceArrays() {
        try (LongArray starts = compute.longs(ITEMS);
                IntArray steps = compute.upload(new int[ITEMS])) {
            for (int request = 0; request < 2; request++) {
                assertStopsAtDeadline((launcher, last) -> {
                    starts.upload(starts(last));
                    launcher.forEach(ITEMS, i -> steps.set(i, collatz(starts.get(i))));
                    assertThat(steps.download()).containsOnly(STEPS);
                });
            }
        }
    }

    @Test
    void counterThatWrapsPastItsBound() {
        assertStopsAtDeadline((launcher, last) -> {
            int bound = last == ENDLESS ? Integer.MAX_VALUE : 1 << 20;
            int[] hashes = new int[ITEMS];
            launcher.forEach(ITEMS, i -> {
                int hash = i;
                for (int k = bound - 5; k <= bound; k++) {
                    hash = hash * 31 + k;
                }
                hashes[i] = hash;
            });
        });
    }

    @Test
    void accumulation() {
        assertStopsAtDeadline((launcher, last) -> {
            long[] starts = new long[100_000];
            Arrays.fill(starts, last);
            int[] total = {0};
            launcher.forEach(starts.length, i -> total[0] += collatz(starts[i]));
            assertThat(total).containsExactly(STEPS * starts.length);
        });
    }

    @Test
    void mapperOfAnAlgorithm() {
        assertStopsAtDeadline((launcher, last) -> {
            long[] starts = starts(last);
            assertThat(Algorithms.on(launcher)
                            .mapReduce(
                                    ITEMS,
                                    new Total(0),
                                    i -> new Total(collatz(starts[i])),
                                    (a, b) -> new Total(a.steps + b.steps))
                            .steps)
                    .isEqualTo(STEPS * ITEMS);
        });
    }

    @Test
    void deferredLaunchesOfAScope() {
        assertStopsAtDeadline((launcher, last) -> launcher.inScope(scope -> {
            long[] starts = starts(last);
            scope.forEach(ITEMS, collatz(starts, new int[ITEMS]));
            scope.forEach(ITEMS, collatz(starts, new int[ITEMS]));
        }));
    }

    @Test
    void stoppedKernelLeavesNoOtherRequestsBytes() {
        int secret = 0x5EC2E7;
        int[] secrets = new int[ITEMS];
        Arrays.fill(secrets, secret);
        assertStopsAtDeadline((launcher, last) -> {
            compute.upload(secrets).close();
            long[] starts = starts(last);
            try (IntArray steps = compute.ints(ITEMS)) {
                try {
                    launcher.inScope(scope -> scope.forEach(ITEMS, i -> steps.set(i, collatz(starts[i]))));
                } finally {
                    assertThat(steps.download()).doesNotContain(secret);
                }
            }
        });
    }

    @Kernel
    static void beforeBarrier(long[] starts, int[] steps) {
        int[] shared = LocalMemory.ints(8);
        shared[WorkItem.localId(0) & 7] = collatz(starts[WorkItem.globalId(0)]);
        WorkItem.barrier();
        steps[WorkItem.globalId(0)] = shared[(WorkItem.localId(0) + 1) & 7];
    }

    @Kernel
    static void aroundBarrier(long[] starts, int[] steps) {
        int count = 0;
        for (long value = starts[ITEMS - 1]; value != 1; count++) {
            value = (value & 1) == 0 ? value / 2 : 3 * value + 1;
            WorkItem.barrier();
        }
        steps[WorkItem.globalId(0)] = count;
    }

    @Kernel
    static void countedAroundBarrier(long[] starts, int[] steps) {
        long rounds = starts[ITEMS - 1] == ENDS ? 100_000 : Long.MAX_VALUE;
        int count = STEPS - 100_000;
        for (long round = 0; round < rounds; round++) {
            count++;
            WorkItem.barrier();
        }
        steps[WorkItem.globalId(0)] = count;
    }

    @Kernel
    static void aroundGridBarrier(long[] starts, int[] steps) {
        int count = 0;
        for (long value = starts[ITEMS - 1]; value != 1; count++) {
            value = (value & 1) == 0 ? value / 2 : 3 * value + 1;
            WorkItem.gridBarrier();
        }
        steps[WorkItem.globalId(0)] = count;
    }

    private static void runInGroups(KernelLauncher launcher, String kernel, long last) {
        int[] steps = new int[ITEMS];
        launcher.execute(
                "StopTest." + kernel,
                ExecutionConfiguration.create1D(ITEMS, 8).withCooperativeGroups(true),
                starts(last),
                steps);
        assertThat(steps).containsOnly(STEPS);
    }

    @Test
    void kernelsWithBarriers() {
        compute.compiler().compileKernel(StopTest.class);
        for (String kernel : List.of("beforeBarrier", "aroundBarrier", "countedAroundBarrier", "aroundGridBarrier")) {
            assertStopsAtDeadline((launcher, last) -> runInGroups(launcher, kernel, last));
        }
    }

    @Test
    void kernelTimeOutCoversAllStagesTogether() {
        try (ComputeRuntime impatient =
                runtimes.builder().kernelTimeout(Duration.ofSeconds(2)).build()) {
            impatient.compiler().compileKernel(StopTest.class);
            assertThatThrownBy(() -> runInGroups(impatient, "aroundGridBarrier", ENDLESS))
                    .isInstanceOf(ComputeTimeoutException.class);
        }
    }

    /** With two queues, most of them wait and then share a launch. */
    @Test
    void endlessRequestsAmongManyHarmNoOther() {
        LongConsumer burst = last -> {
            List<int[]> results =
                    IntStream.range(0, 40).mapToObj(id -> new int[ITEMS]).toList();
            List<CompletableFuture<Void>> calls = IntStream.range(0, 40)
                    .mapToObj(id -> id % 10 == 5 && last == ENDLESS
                            ? compute.with(BRIEFLY).forEachAsync(ITEMS, collatz(starts(last), results.get(id)))
                            : compute.forEachAsync(ITEMS, collatz(starts(ENDS), results.get(id))))
                    .toList();
            for (int id = 0; id < 40; id++) {
                if (id % 10 == 5 && last == ENDLESS) {
                    assertThatThrownBy(calls.get(id)::join).hasCauseInstanceOf(ComputeTimeoutException.class);
                    assertThat(results.get(id)[ITEMS - 1]).isZero();
                } else {
                    calls.get(id).join();
                    assertThat(results.get(id)).containsOnly(STEPS);
                }
            }
        };
        eventually(() -> {
            burst.accept(ENDS);
            assertThat(runtimes == Runtimes.JVM
                            || compute.batchStatistics().get(0).largestBatch() > 1)
                    .isTrue();
        });

        burst.accept(ENDLESS);

        assertServes();
    }

    static final class Link {
        Link next;
        int length;
    }

    private static ItemKernel measure(List<Link> chains) {
        return i -> {
            int length = 0;
            for (Link link = chains.get(i); link != null; link = link.next) {
                length++;
            }
            chains.get(i).length = length;
        };
    }

    @Test
    void aWalkAroundACycleOfObjectsStopsAndWritesNothingLater() {
        List<Link> chains = Stream.generate(Link::new).limit(ITEMS).toList();
        chains.get(0).next = chains.get(1);
        assertStopsAtDeadline((launcher, last) -> {
            chains.forEach(link -> link.length = -1);
            chains.get(1).next = last == ENDLESS ? chains.get(0) : null;
            launcher.forEach(ITEMS, measure(chains));
        });
        assertThat(chains.get(0).length).isEqualTo(-1);
    }

    @Test
    void aWalkAroundACycleInASnapshotStops() {
        assertStopsAtDeadline((launcher, last) -> {
            Link first = new Link();
            first.next = new Link();
            first.next.next = new Link();
            first.next.next.next = last == ENDLESS ? first : null;
            int[] lengths = new int[ITEMS];
            try (Snapshot<Link> chain = compute.snapshot(first)) {
                launcher.forEach(ITEMS, i -> {
                    for (Link link = chain.get(); link != null; link = link.next) {
                        lengths[i]++;
                    }
                });
            }
        });
    }
}
