package io.dotcompute.launch;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.launch.ExecutionConfiguration.create2D;
import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.batch.BatchStatistics;
import io.dotcompute.device.Context;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.event.Profiler;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.Snapshot;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.rig.Rig;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls queue behind one that the driver holds up, and so are sure to share a launch when it lets go. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
class MergingTest {
    private static final int TABLE = 100;
    private static final String LOOK_UP = "MergingTest.lookUp";

    private final Rig rig = new Rig();
    private final QueueProperties mode;
    private final ExecutorService callers = Executors.newCachedThreadPool();
    private ComputeRuntime compute;
    private IntArray table;

    record Point(float x, double y) {}

    interface Client {
        void scale(ExecutionConfiguration size, double factor, long[] values);

        CompletableFuture<Void> scaleAsync(ExecutionConfiguration size, double factor, long[] values);
    }

    MergingTest(boolean outOfOrder) {
        mode = outOfOrder ? QueueProperties.outOfOrder() : QueueProperties.inOrder();
    }

    @Kernel
    static void scale(double factor, long[] values) {
        int at = WorkItem.globalId(1) * WorkItem.globalSize(0) + WorkItem.globalId(0);
        values[at] = (long) (factor * at) + WorkItem.globalSize(1);
    }

    @AfterEach
    void leavesNoNativeObject() throws Exception {
        callers.shutdownNow();
        rig.close();
    }

    private void start(UnaryOperator<ComputeRuntime.Builder> settings) {
        compute = rig.own(settings.apply(ComputeRuntime.builder()
                        .context(rig.context)
                        .maxQueues(1)
                        .queueProperties(mode))
                .build());
        table = compute.upload(IntStream.range(0, TABLE).map(i -> i * i).toArray());
    }

    private void start() {
        start(settings -> settings);
    }

    private static ItemKernel lookUp(IntArray table, int[] keys, int add, int[] out) {
        return i -> out[i] = table.get(keys[i]) + add;
    }

    private static int[] keys(int length) {
        return IntStream.range(0, length).map(i -> (i + length) % TABLE).toArray();
    }

    private void lookUp(KernelLauncher launcher, int length) {
        int[] keys = keys(length);
        int[] out = new int[length];
        launcher.forEach(length, lookUp(table, keys, length, out));
        assertThat(out)
                .isEqualTo(IntStream.of(keys).map(key -> key * key + length).toArray());
    }

    private CompletableFuture<Void> inBackground(Runnable call) {
        return CompletableFuture.runAsync(call, callers);
    }

    /** Takes the only slot until the driver is healed. The run before fills the pools, which a stall would stop. */
    private CompletableFuture<Void> block(Runnable call) {
        // Until the merged variant is built, a second call runs alone instead of queueing.
        eventually(() -> {
            List<CompletableFuture<Void>> calls = List.of(stall(call), inBackground(call));
            assertThat(calls.get(1)).failsWithin(Duration.ofMillis(50));
            long merging = waiting();
            rig.driver.heal();
            calls.forEach(CompletableFuture::join);
            assertThat(merging).isOne();
        });

        return stall(call);
    }

    private long waiting() {
        return compute.batchStatistics().stream()
                .mapToLong(BatchStatistics::waiting)
                .sum();
    }

    private CompletableFuture<Void> stall(Runnable call) {
        call.run();
        long launches = rig.driver.calls("launch");
        rig.driver.stall();
        CompletableFuture<Void> blocker = inBackground(call);
        eventually(() -> assertThat(rig.driver.calls("launch")).isGreaterThan(launches));
        return blocker;
    }

    private CompletableFuture<Void> blockLookUps() {
        return block(() -> lookUp(compute, 10));
    }

    private void awaitWaiting(int count) {
        eventually(() -> assertThat(waiting()).isEqualTo(count));
    }

    private BatchStatistics statistics() {
        assertThat(compute.batchStatistics()).hasSize(1);
        return compute.batchStatistics().get(0);
    }

    /** Runs the calls, each on a thread of its own, and checks that they took one launch. */
    private void assertMerged(int count, IntConsumer call) {
        CompletableFuture<Void> blocker = block(() -> call.accept(0));
        List<CompletableFuture<Void>> calls = IntStream.rangeClosed(1, count)
                .mapToObj(id -> inBackground(() -> call.accept(id)))
                .toList();
        awaitWaiting(count);
        List<Long> before = commands();
        rig.driver.heal();
        blocker.join();
        calls.forEach(CompletableFuture::join);
        assertThat(commands()).containsExactly(before.get(0) + 1, before.get(1) + 1);
        assertThat(statistics().largestBatch()).isEqualTo(count);
    }

    private List<Long> commands() {
        return List.of(rig.driver.calls("write"), rig.driver.calls("launch"));
    }

    private static Throwable failureOf(CompletableFuture<?> future) {
        Throwable thrown = catchThrowable(() -> future.get(30, TimeUnit.SECONDS));
        return thrown instanceof ExecutionException ? thrown.getCause() : thrown;
    }

    @Test
    void eachMergedCallDividesByItsOwnValues() {
        start();
        assertMerged(4, id -> {
            int divisor = 3 + 2 * id;
            long modulus = 1000L + id;
            long[] out = new long[100];
            compute.forEach(out.length, i -> out[i] = (i - 50) / divisor + ((long) i << 40) % modulus);
            assertThat(out)
                    .isEqualTo(IntStream.range(0, out.length)
                            .mapToLong(i -> (i - 50) / divisor + ((long) i << 40) % modulus)
                            .toArray());
        });
    }

    /** Alone, the longer calls would keep partial results. A step of 0 makes items share what they might have owned. */
    @ParameterizedTest
    @ValueSource(ints = {100, 2000})
    void callsThatAccumulateShareOneLaunch(int items) {
        start();
        assertMerged(3, id -> {
            float[] sum = {id};
            byte[] counts = new byte[3];
            int step = counts[0];
            compute.forEach(items + id, i -> {
                sum[0] += i;
                counts[i * step + 1]++;
            });
            assertThat(sum).containsExactly(id + (items + id) * (items + id - 1) / 2);
            assertThat(counts).containsExactly(0, (byte) (items + id), 0);
        });
    }

    @Test
    void mergedCallsOnPartsOfOneArrayKeepEachOthersWrites() {
        start();
        int[] alternate = new int[400];
        int[] ranges = new int[400];
        int[][] rows = new int[4][100];

        assertMerged(
                3,
                id -> compute.forEach(100, i -> {
                    alternate[4 * i + id] = id + 1;
                    ranges[100 * id + i] = id + 1;
                    rows[id][i] = id + 1;
                }));

        assertThat(alternate)
                .isEqualTo(IntStream.range(0, 400).map(i -> i % 4 + 1).toArray());
        assertThat(ranges)
                .isEqualTo(IntStream.range(0, 400).map(i -> i / 100 + 1).toArray());
        assertThat(Stream.of(rows).flatMapToInt(IntStream::of).toArray()).isEqualTo(ranges);
    }

    @Test
    void callsWithTheirOwnArraysScalarsAndSizesShareOneLaunch() {
        start(settings -> settings.queueProperties(mode.withProfiling(true)));
        List<Integer> heard = new CopyOnWriteArrayList<>();
        List<Boolean> onCaller = new CopyOnWriteArrayList<>();
        compute.addLaunchListener(new LaunchListener() {
            @Override
            public Ending started(String kernel) {
                Thread caller = Thread.currentThread();
                return (device, failure) -> onCaller.add(Thread.currentThread().equals(caller));
            }

            @Override
            public void batchStarted(String name, long[] queuedNanos) {
                heard.add(queuedNanos.length);
            }
        });

        assertMerged(20, id -> lookUp(compute, 1 + 31 * id));

        long calls = onCaller.size();
        assertThat(heard).endsWith(1, 1, 20);
        assertThat(onCaller).containsOnly(true);
        assertThat(statistics())
                .extracting("name", "batches", "requests", "waiting")
                .containsExactly(LOOK_UP, (long) heard.size(), heard.size() + 19L, 0L);
        assertThat(statistics().waitNanos()).isPositive();
        assertThat(compute.kernelStatistics())
                .filteredOn(kernel -> kernel.name().equals(LOOK_UP))
                .extracting("launches")
                .containsExactly(calls);
        assertThat(Profiler.of(rig.context).records())
                .filteredOn(command -> command.requests() > 1)
                .singleElement()
                .satisfies(command -> {
                    assertThat(command.requests()).isEqualTo(20);
                    assertThat(command.requestWaitNanos()).isPositive();
                });
    }

    @Test
    void twoDimensionsNestedArraysAndRecords() {
        start();

        assertMerged(9, id -> {
            int width = 1 + 5 * id;
            int height = 11 - id;
            float[][] grid = new float[height][width];
            Point[] points =
                    IntStream.range(0, width).mapToObj(x -> new Point(x, id)).toArray(Point[]::new);
            compute.forEach(width, height, (x, y) -> grid[y][x] = points[x].x() + 100 * y + (float) points[x].y());
            for (int y = 0; y < height; y++) {
                for (int x = 0; x < width; x++) {
                    assertThat(grid[y][x]).isEqualTo(x + 100f * y + id);
                }
            }
        });
    }

    @Test
    void namedKernelsAndTypedClientsBlockingOrNot() {
        start();
        compute.compiler().compileKernel(MergingTest.class);
        Client client = compute.compiler().getExec(Client.class);

        assertMerged(12, id -> {
            ExecutionConfiguration size = create2D(3 + id, 1 + id % 4);
            long[] values = new long[(int) size.globalSize().count()];
            switch (id % 3) {
                case 0 -> compute.execute("scale", size, id + 0.5, values);
                case 1 -> client.scale(size, id + 0.5, values);
                default -> client.scaleAsync(size, id + 0.5, values).join();
            }
            assertThat(values)
                    .isEqualTo(LongStream.range(0, values.length)
                            .map(at -> (long) ((id + 0.5) * at) + 1 + id % 4)
                            .toArray());
        });
    }

    @Test
    void asynchronousCallsNeedNoThreadWhileTheyWait() {
        start();
        CompletableFuture<Void> blocker = blockLookUps();
        int[][] outputs = new int[300][3];

        List<CompletableFuture<Void>> calls = IntStream.range(0, outputs.length)
                .mapToObj(id -> compute.forEachAsync(3, lookUp(table, new int[] {1, 2, 3}, id, outputs[id])))
                .toList();
        awaitWaiting(outputs.length);
        rig.driver.heal();
        blocker.join();
        calls.forEach(CompletableFuture::join);

        assertThat(statistics().largestBatch()).isEqualTo(outputs.length);
        IntStream.range(0, outputs.length)
                .forEach(id -> assertThat(outputs[id]).containsExactly(1 + id, 4 + id, 9 + id));
    }

    @Test
    void aFaultFailsItsOwnCallWithItsOwnItemAndReachesNoNeighbour() {
        start();

        assertMerged(8, id -> {
            int[] source = IntStream.range(0, 40).map(i -> 1000 * id + i).toArray();
            int[] from = indices(40);
            int[] to = indices(40);
            int[][] out = new int[5][8];
            // Just past the end, and far enough to lie in another call's arrays.
            (id % 4 == 1 ? from : to)[8 * 3 + id % 8] = id % 2 == 1 ? 40 + 16 * id : 8 * 3 + id % 8;
            Throwable thrown = catchThrowable(() ->
                    compute.forEach(8, 5, (x, y) -> out[y][to[8 * y + x] - 8 * y] = source[from[8 * y + x]]));
            if (id % 2 == 1) {
                assertThat(thrown)
                        .isInstanceOf(ArrayIndexOutOfBoundsException.class)
                        .hasMessageContainingAll("MergingTest.java:", "item (" + id + ", 3)");
                assertThat(thrown.getStackTrace())
                        .anyMatch(frame -> frame.getMethodName().equals("catchThrowable"));
                assertThat(out).isDeepEqualTo(new int[5][8]);
            } else {
                assertThat(thrown).isNull();
                assertThat(Stream.of(out).flatMapToInt(IntStream::of).toArray()).isEqualTo(source);
            }
        });
    }

    @Test
    void aDeadlineACancellationOrAnInterruptEndsOneQueuedCall() {
        start();
        CompletableFuture<Void> blocker = blockLookUps();
        int[] out = new int[4];
        ItemKernel kernel = lookUp(table, keys(4), 1, out);
        KernelLauncher hurried = compute.with(LaunchOptions.defaults().withDeadline(Duration.ofMillis(50)));
        CompletableFuture<Void> patient = inBackground(() -> lookUp(compute, 7));
        CompletableFuture<Void> cancelled = compute.forEachAsync(4, kernel);
        Future<?> interrupted = callers.submit(() -> compute.forEach(4, kernel));
        awaitWaiting(3);

        assertThat(cancelled.cancel(true)).isTrue();
        interrupted.cancel(true);
        assertThatExceptionOfType(ComputeTimeoutException.class)
                .isThrownBy(() -> hurried.forEach(4, kernel))
                .withMessageContaining("deadline");
        assertThat(failureOf(hurried.forEachAsync(4, kernel))).isInstanceOf(ComputeTimeoutException.class);
        awaitWaiting(1);
        rig.driver.heal();

        CompletableFuture.allOf(blocker, patient).join();
        assertThat(out).containsOnly(0);
    }

    @Test
    void aCallThatGivesUpDuringItsLaunchIsNotWritten() {
        start();
        assertMerged(2, id -> lookUp(compute, 4));
        CompletableFuture<Void> blocker = blockLookUps();
        int[] out = new int[4];
        CompletableFuture<Void> cancelled = compute.forEachAsync(4, lookUp(table, keys(4), 1, out));
        awaitWaiting(1);
        AtomicBoolean launched = new AtomicBoolean();
        rig.driver.stallFrom("launch", launched);
        blocker.join();
        eventually(() -> assertThat(launched).isTrue());

        assertThat(cancelled.cancel(true)).isTrue();
        IntArray shared = table;
        CompletableFuture<Void> writer = compute.forEachAsync(1, i -> shared.set(i, 5));
        assertThat(compute.streamPool().statistics().activeQueues()).isOne();
        rig.driver.heal();

        writer.join();
        assertThat(out).containsOnly(0);
    }

    @Test
    void waitersAreBoundedInNumberAndTime() {
        start(settings -> settings.maxBatchWaiters(2).acquireTimeout(Duration.ofSeconds(1)));
        CompletableFuture<Void> blocker = blockLookUps();
        List<CompletableFuture<Void>> queued = List.of(
                inBackground(() -> lookUp(compute, 3)), compute.forEachAsync(1, lookUp(table, keys(1), 0, new int[1])));
        awaitWaiting(2);

        assertThatExceptionOfType(ComputeOverloadException.class)
                .isThrownBy(() -> lookUp(compute, 3))
                .withMessageContainingAll(LOOK_UP, "waiting=2");
        assertThat(queued)
                .allSatisfy(call -> assertThat(failureOf(call))
                        .isInstanceOf(ComputeOverloadException.class)
                        .hasMessageContaining("waited 1000 ms"));
        assertThat(statistics().refused()).isEqualTo(3);
        rig.driver.heal();
        blocker.join();
    }

    @Test
    void aBatchIsCappedAndALargeCallRunsAlone() {
        start();
        CompletableFuture<Void> blocker = blockLookUps();
        List<CompletableFuture<Void>> calls = new ArrayList<>();
        IntStream.range(0, 50).forEach(id -> calls.add(inBackground(() -> lookUp(compute, 4000))));
        awaitWaiting(50);
        rig.driver.heal();
        blocker.join();
        calls.forEach(CompletableFuture::join);
        assertThat(statistics().largestBatch()).isBetween(20L, 32L);

        long requests = statistics().requests();
        lookUp(compute, 100_000);
        assertThat(statistics().requests()).isEqualTo(requests);
    }

    @Test
    void kernelsTakeTurns() {
        start();
        int[] values = new int[4];
        Runnable other = () -> compute.forEach(4, i -> values[i]++);
        CompletableFuture<Void> warmUp = block(other);
        rig.driver.heal();
        warmUp.join();
        CompletableFuture<Void> blocker = blockLookUps();
        Arrays.fill(values, 1);
        List<String> order = new CopyOnWriteArrayList<>();
        compute.addLaunchListener(new LaunchListener() {
            @Override
            public Ending started(String kernel) {
                return (device, failure) -> {};
            }

            @Override
            public void batchStarted(String name, long[] queuedNanos) {
                order.add(name);
            }
        });
        List<CompletableFuture<Void>> calls = new ArrayList<>();
        IntStream.range(0, 70).forEach(id -> calls.add(inBackground(() -> lookUp(compute, 4000))));
        awaitWaiting(70);
        calls.add(inBackground(other));
        awaitWaiting(71);

        rig.driver.heal();
        blocker.join();
        calls.forEach(CompletableFuture::join);

        assertThat(order).containsExactly(LOOK_UP, "MergingTest.kernelsTakeTurns", LOOK_UP, LOOK_UP);
        assertThat(values).containsOnly(2);
    }

    @Test
    void whatCannotOrMayNotMergeRunsAlone() {
        start();
        IntArray written = compute.ints(4);
        int[] values = new int[4];

        lookUp(compute.with(LaunchOptions.defaults().withMerging(false)), 4);
        compute.inScope(scope -> scope.forEach(4, lookUp(table, keys(4), 0, values)));
        compute.forEach(4, i -> written.set(i, values[i]));
        compute.forEach(4, i -> values[i] = WorkItem.localId(0));
        assertThat(compute.batchStatistics()).isEmpty();

        start(settings -> settings.merging(false));
        lookUp(compute, 4);
        assertThat(compute.batchStatistics()).isEmpty();
    }

    @Test
    void aLossOrACloseFailsTheQueuedCalls() {
        start(settings -> settings.closeTimeout(Duration.ofMillis(20)));
        CompletableFuture<Void> blocker = blockLookUps();
        List<CompletableFuture<Void>> calls = List.of(
                blocker,
                inBackground(() -> lookUp(compute, 3)),
                compute.forEachAsync(1, lookUp(table, keys(1), 0, new int[1])));
        awaitWaiting(2);
        rig.driver.loseDevice();
        assertThat(calls).allSatisfy(call -> assertThat(failureOf(call)).isInstanceOf(DeviceLostException.class));
        rig.driver.heal();
        eventually(() -> assertThat(rig.context.state()).isEqualTo(Context.State.READY));

        start(settings -> settings.closeTimeout(Duration.ofMillis(20)));
        blocker = blockLookUps();
        calls = List.of(
                inBackground(() -> lookUp(compute, 3)), compute.forEachAsync(1, lookUp(table, keys(1), 0, new int[1])));
        awaitWaiting(2);
        compute.close();
        assertThat(calls)
                .allSatisfy(call -> assertThat(failureOf(call))
                        .isInstanceOf(IllegalStateException.class)
                        .hasMessageContaining("closed"));
        rig.driver.heal();
        assertThat(failureOf(blocker)).isNull();
    }

    @Test
    void aQueuedCallerIsParkedAndPinsNoVirtualThread() throws InterruptedException {
        start();
        CompletableFuture<Void> blocker = blockLookUps();
        Thread waiter = new Thread(() -> lookUp(compute, 3));
        waiter.start();
        awaitWaiting(1);

        eventually(() -> {
            ThreadInfo info =
                    ManagementFactory.getThreadMXBean().getThreadInfo(new long[] {waiter.getId()}, true, false)[0];
            assertThat(info.getThreadState()).isEqualTo(Thread.State.TIMED_WAITING);
            assertThat(info.getStackTrace())
                    .filteredOn(StackTraceElement::isNativeMethod)
                    .hasSize(1);
            assertThat(info.getLockedMonitors()).isEmpty();
        });
        rig.driver.heal();
        blocker.join();
        waiter.join();
    }

    @Test
    void callsRunAloneWhileTheMergedVariantIsBeingBuilt() {
        start();
        CompletableFuture<Void> built = new CompletableFuture<>();
        AtomicBoolean building = new AtomicBoolean();
        CompletableFuture<Void> blocker = stall(() -> lookUp(compute, 10));
        rig.driver.failWhen(call -> {
            if (call.equals("buildProgram")) {
                building.set(true);
                built.join();
            }
            return null;
        });
        CompletableFuture<Void> second = inBackground(() -> lookUp(compute, 5));
        eventually(() -> assertThat(building).isTrue());

        rig.driver.heal();

        assertThat(CompletableFuture.allOf(blocker, second)).succeedsWithin(PATIENCE);
        built.complete(null);
    }

    @Test
    void whenAMergedLaunchOverrunsItsCallsRunAgainEachOnItsOwn() {
        start(settings -> settings.kernelTimeout(Duration.ofSeconds(6)));
        CompletableFuture<Void> blocker = blockLookUps();
        int[] out = new int[1];
        List<CompletableFuture<Void>> calls = List.of(
                inBackground(() -> lookUp(compute, 3)), compute.forEachAsync(1, lookUp(table, new int[] {3}, 1, out)));
        awaitWaiting(2);
        rig.driver.stallFrom("launch", new AtomicBoolean());
        blocker.join();

        eventually(() ->
                assertThat(compute.streamPool().statistics().pendingAcquires()).isEqualTo(2));
        rig.driver.heal();

        calls.forEach(CompletableFuture::join);
        assertThat(out).containsExactly(10);
    }

    @Test
    void requestsToOneSnapshotShareALaunchWithTheirOwnObjectsAndExceptions() {
        start();
        Snapshot<Shop> shop = rig.own(compute.snapshot(new Shop(2)));
        assertMerged(6, id -> {
            if (id % 3 != 2) {
                assertThat(Shop.serves(compute, shop, 1 + 7 * id)).isTrue();
                return;
            }
            List<Shop.Line> lines = Shop.lines(id);
            lines.get(1).quantity = -1;
            assertThat(catchThrowable(() -> compute.forEach(id, Shop.pricing(shop, "client " + id, lines))))
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessage("client " + id + " ordered too few of product " + (id + 1));
        });
    }
}
