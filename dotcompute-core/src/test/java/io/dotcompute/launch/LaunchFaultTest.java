package io.dotcompute.launch;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.rig.Rig.PATIENCE;
import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.device.Context;
import io.dotcompute.device.DeviceType;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.DeviceLostException;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.rig.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jocl.CL;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Time-outs, cancellation, loss and closing, on a real driver whose commands can be made to seem endless. */
class LaunchFaultTest {
    private static final ExecutionConfiguration ITEMS = create1D(256);
    private static final Duration BRIEF = Duration.ofMillis(50);

    private final Rig rig = new Rig();
    private final int[] values = new int[256];

    @AfterEach
    void leavesNoNativeObject() throws Exception {
        rig.close();
    }

    /** The first launch makes the pools' queues and staging, which cannot be done while the driver stalls. */
    private ComputeRuntime runtime(UnaryOperator<ComputeRuntime.Builder> settings) {
        ComputeRuntime compute = Runtimes.withKernels(rig.own(
                settings.apply(ComputeRuntime.builder().context(rig.context)).build()));
        eventually(() -> assertThat(catchThrowable(() -> compute.execute("increment", ITEMS, new int[256])))
                .isNull());
        assertIdle(compute);
        return compute;
    }

    private CompletableFuture<Void> stalled(Supplier<CompletableFuture<Void>> launch) {
        long before = rig.driver.calls("launch");
        rig.driver.stall();
        CompletableFuture<Void> future = launch.get();
        eventually(() -> assertThat(rig.driver.calls("launch")).isGreaterThan(before));
        return future;
    }

    private static void assertIdle(ComputeRuntime compute) {
        eventually(() -> {
            assertThat(compute.streamPool().statistics().activeQueues()).isZero();
            assertThat(compute.memoryPool().statistics().liveBytes()).isZero();
            assertThat(compute.memoryPool().statistics().pinnedLiveBytes()).isZero();
        });
    }

    private void assertNothingWrittenOrLost(ComputeRuntime compute) {
        rig.driver.heal();
        assertIdle(compute);
        assertThat(values).containsOnly(0);
    }

    private static void assertFails(CompletableFuture<Void> future, Class<? extends Throwable> cause) {
        assertThat(catchThrowable(() -> future.get(30, TimeUnit.SECONDS)))
                .cause()
                .isInstanceOf(cause);
    }

    @Test
    void aKernelThatOverrunsFailsItsCallerAndKeepsItsMemoryUntilItEnds() {
        ComputeRuntime compute = runtime(settings -> settings.kernelTimeout(BRIEF));
        rig.driver.stall();
        assertThatExceptionOfType(ComputeTimeoutException.class)
                .isThrownBy(() -> compute.execute("increment", ITEMS, values))
                .withMessageContainingAll("increment", "50 ms");
        assertThat(compute.memoryPool().statistics().liveBytes()).isEqualTo(1024);
        assertNothingWrittenOrLost(compute);
    }

    @Test
    void aDeadlineCoversTheWaitForAQueueAndForTheKernel() {
        ComputeRuntime compute = runtime(settings -> settings.maxQueues(1));
        KernelLauncher hurried =
                compute.with(LaunchOptions.defaults().withName("quote").withDeadline(BRIEF));
        QueueHandle taken = compute.streamPool().acquire();
        assertThatExceptionOfType(ComputeTimeoutException.class)
                .isThrownBy(() -> hurried.execute("increment", ITEMS, values))
                .withMessage("quote missed its deadline of 50 ms");
        taken.close();
        rig.driver.stall();
        assertFails(hurried.executeAsync("increment", ITEMS, values), ComputeTimeoutException.class);
        assertNothingWrittenOrLost(compute);
    }

    @Test
    void fullPoolsAreAnOverloadAndTheProbeCallsThemBusy() {
        ComputeRuntime compute = runtime(settings -> settings.maxQueues(1).acquireTimeout(BRIEF));
        assertThat(compute.probe(PATIENCE)).isEqualTo(ProbeResult.UP);
        QueueHandle taken = compute.streamPool().acquire();
        assertThat(compute.probe(PATIENCE)).isEqualTo(ProbeResult.BUSY);
        assertThatExceptionOfType(ComputeOverloadException.class)
                .isThrownBy(() -> compute.execute("increment", ITEMS, values));
        Stream.generate(() -> compute.executeAsync("increment", ITEMS, values))
                .limit(40)
                .toList()
                .forEach(future -> assertFails(future, ComputeOverloadException.class));
        taken.close();
        assertNothingWrittenOrLost(compute);
    }

    @Test
    void aHungDeviceFailsEachProbeWithoutUsingUpThePools() {
        ComputeRuntime compute = runtime(settings -> settings);
        assertThat(compute.probe(PATIENCE)).isEqualTo(ProbeResult.UP);
        long launches = rig.driver.calls("launch");
        rig.driver.stall();
        for (int i = 0; i < 3; i++) {
            assertThatExceptionOfType(ComputeTimeoutException.class).isThrownBy(() -> compute.probe(BRIEF));
        }
        assertThat(rig.driver.calls("launch")).isEqualTo(launches + 1);
        rig.driver.heal();
        assertThat(compute.probe(PATIENCE)).isEqualTo(ProbeResult.UP);
    }

    @Test
    void cancellingOrCompletingAFutureStopsItsLaunch() {
        ComputeRuntime compute = runtime(settings -> settings);
        List<Throwable> heard = new CopyOnWriteArrayList<>();
        compute.addLaunchListener(name -> (device, failure) -> heard.add(failure));
        assertThat(stalled(() -> compute.executeAsync("increment", ITEMS, values))
                        .cancel(false))
                .isTrue();
        assertNothingWrittenOrLost(compute);
        assertFails(
                stalled(() -> compute.executeAsync("increment", ITEMS, values)).orTimeout(1, TimeUnit.MILLISECONDS),
                TimeoutException.class);
        assertNothingWrittenOrLost(compute);
        eventually(
                () -> assertThat(heard).hasExactlyElementsOfTypes(CancellationException.class, TimeoutException.class));
    }

    @Test
    void anInterruptEndsTheWaitAndKeepsItsFlag() {
        ComputeRuntime compute = runtime(settings -> settings);
        Thread caller = Thread.currentThread();
        long before = rig.driver.calls("launch");
        rig.driver.stall();
        rig.driver.failWhen(call -> {
            if (rig.driver.calls("launch") > before
                    && Thread.currentThread().equals(caller)
                    && call.equals("eventStatus")) {
                caller.interrupt();
            }
            return null;
        });
        assertThatExceptionOfType(ComputeException.class)
                .isThrownBy(() -> compute.execute("increment", ITEMS, values))
                .withCauseInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertNothingWrittenOrLost(compute);
    }

    @Test
    void readersOfAnArrayOverlapAndAWriterWaitsForThem() {
        ComputeRuntime compute = runtime(settings -> settings);
        IntArray table = compute.upload(indices(256));
        IntArray first = compute.ints(256);
        IntArray second = compute.ints(256);
        CompletableFuture<Void> reader = stalled(() -> compute.executeAsync("duplicate", ITEMS, table, first));
        CompletableFuture<Void> otherReader = stalled(() -> compute.executeAsync("duplicate", ITEMS, table, second));
        CompletableFuture<Void> cancelled = compute.executeAsync("increment", ITEMS, table);
        CompletableFuture<Void> writer = compute.executeAsync("increment", ITEMS, table);
        CompletableFuture<Void> late = compute.executeAsync("duplicate", ITEMS, table, values);
        cancelled.cancel(true);
        table.close();
        rig.driver.heal();
        CompletableFuture.allOf(reader, otherReader, writer, late).join();
        assertThat(first.download()).isEqualTo(second.download()).isEqualTo(indices(256));
        assertThat(values).isEqualTo(IntStream.rangeClosed(1, 256).toArray());
    }

    @Test
    void aLossFailsEveryPendingFutureAndTheRuntimeRecovers() {
        ComputeRuntime compute = runtime(settings -> settings);
        AtomicInteger loads = new AtomicInteger();
        Resident<IntArray> resident =
                rig.own(compute.resident(() -> compute.upload(new int[] {loads.incrementAndGet()})));
        IntArray array = compute.ints(256);
        List<CompletableFuture<Void>> pending =
                new ArrayList<>(List.of(stalled(() -> compute.executeAsync("increment", ITEMS, array))));
        for (int i = 0; i < 5; i++) {
            pending.add(compute.executeAsync("increment", ITEMS, array));
        }
        rig.driver.loseDevice();
        pending.forEach(future -> assertFails(future, DeviceLostException.class));
        assertThatExceptionOfType(DeviceLostException.class).isThrownBy(() -> compute.probe(PATIENCE));
        rig.driver.heal();
        eventually(() -> assertThat(compute.context().state()).isEqualTo(Context.State.READY));

        assertThatExceptionOfType(DeviceLostException.class)
                .isThrownBy(array::download)
                .withMessageContaining("gone");
        try (Resident.Lease<IntArray> lease = resident.lease()) {
            compute.execute("duplicate", create1D(1), lease.get(), values);
        }
        assertThat(values[0]).isEqualTo(2);
    }

    @Test
    void aGroupSizeThatTheDriverRefusesIsExplained() {
        ComputeRuntime compute = runtime(settings -> settings);
        rig.driver.failNext("launch", 1, CL.CL_INVALID_WORK_GROUP_SIZE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.execute("increment", ITEMS, values))
                .withMessageContaining("increment in groups of 256");
        assertNothingWrittenOrLost(compute);
    }

    @Test
    void closingWaitsForWorkInFlight() {
        ComputeRuntime compute = runtime(settings -> settings);
        CompletableFuture<Void> launch = stalled(() -> compute.executeAsync("increment", ITEMS, values));
        CompletableFuture<Void> closed = compute.closeAsync();
        assertThatIllegalStateException()
                .isThrownBy(() -> compute.execute("increment", ITEMS, values))
                .withMessageContaining("closed");
        assertThat(closed).isNotDone();
        rig.driver.heal();
        CompletableFuture.allOf(launch, closed).join();
        assertThat(values).containsOnly(1);
        assertThatIllegalStateException()
                .isThrownBy(() -> compute.execute("increment", ITEMS, values))
                .withMessageContaining("closed");
    }

    @Test
    void closingGivesUpAfterItsTimeOut() {
        ComputeRuntime compute = runtime(settings -> settings.closeTimeout(BRIEF));
        CompletableFuture<Void> launch = stalled(() -> compute.executeAsync("increment", ITEMS, values));
        compute.close();
        assertFails(launch, IllegalStateException.class);
        assertNothingWrittenOrLost(compute);
    }

    @Test
    void aResidentLaunchTakesOneKernelAndOneEvent() {
        ComputeRuntime compute = runtime(settings -> settings.maxQueues(1));
        IntArray array = compute.ints(256);
        compute.execute("increment", ITEMS, array);
        eventually(() -> assertThat(rig.driver.live()).doesNotContainKey("Event"));
        List<String> calls = new CopyOnWriteArrayList<>();
        rig.driver.failWhen(call -> {
            calls.add(call);
            return null;
        });
        compute.execute("increment", ITEMS, array);
        eventually(() -> assertThat(calls)
                .filteredOn(call -> !call.equals("eventStatus") && !call.equals("awaitEnd"))
                .isEqualTo(
                        compute.device().type() == DeviceType.GPU
                                ? List.of("launch", "marker", "flush", "releaseEvent")
                                : List.of("launch", "flush", "releaseEvent")));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterEachDriverCallFailsInTurnTheNextRequestSucceeds(boolean outOfOrder) {
        ComputeRuntime compute = runtime(settings -> settings.maxPinnedBytes(64 << 10)
                .queueProperties(outOfOrder ? QueueProperties.outOfOrder() : QueueProperties.inOrder()));
        int n = 5120;
        Runnable request = () -> {
            int[] copy = new int[n];
            compute.execute("duplicate", create1D(n), indices(n), copy);
            compute.inScope(scope -> {
                IntArray scratch = scope.ints(256);
                scope.execute("increment", ITEMS, scratch);
                scope.execute("duplicate", ITEMS, scratch, copy);
            });
            assertThat(new int[] {copy[0], copy[n - 1]}).containsExactly(1, n - 1);
        };
        for (String call : List.of(
                "createBuffer",
                "map",
                "write",
                "fill",
                "setArgument",
                "launch",
                "read",
                "flush",
                "eventStatus",
                "releaseEvent")) {
            int occurrence = 0;
            while (occurrence < 16 && survives(compute, request, call, occurrence)) {
                occurrence++;
            }
            assertThat(occurrence).as("faults injected into %s", call).isPositive();
        }
    }

    /** False if the request did not make the call so often. */
    private boolean survives(ComputeRuntime compute, Runnable request, String call, int occurrence) {
        compute.memoryPool().trim();
        AtomicInteger seen = new AtomicInteger();
        rig.driver.failWhen(
                name -> name.equals(call) && seen.getAndIncrement() == occurrence ? CL.CL_INVALID_VALUE : null);
        Throwable failure = catchThrowable(request::run);
        rig.driver.heal();
        assertThat(failure == null || failure instanceof ComputeException)
                .as("%s gave %s", call, failure)
                .isTrue();
        assertIdle(compute);
        eventually(() -> assertThat(compute.context().state()).isEqualTo(Context.State.READY));
        request.run();
        return seen.get() > occurrence;
    }
}
