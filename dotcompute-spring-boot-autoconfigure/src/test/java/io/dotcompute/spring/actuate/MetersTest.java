package io.dotcompute.spring.actuate;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Context;
import io.dotcompute.error.ComputeOverloadException;
import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.spring.Boot;
import io.dotcompute.spring.Runners;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.tck.TestObservationRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

class MetersTest {
    private final ApplicationContextRunner runner =
            Runners.with(DotComputeMetricsAutoConfiguration.class, DotComputeObservationAutoConfiguration.class);
    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final ApplicationContextRunner metered = runner.withBean(MeterRegistry.class, () -> meters)
            .withConfiguration(AutoConfigurations.of(Boot.METRICS, Boot.OBSERVATIONS));

    @Test
    void poolMetersFollowEachRuntime() {
        metered.withPropertyValues("dotcompute.devices.left.queue.max-size=1", "dotcompute.queue.acquire-timeout=1ms")
                .run(context -> {
                    ComputeRuntime left = context.getBean("leftComputeRuntime", ComputeRuntime.class);
                    try (QueueHandle queue = left.streamPool().acquire();
                            PooledBufferHandle buffer = left.memoryPool().acquire(4096)) {
                        assertThatThrownBy(left.streamPool()::acquire).isInstanceOf(ComputeOverloadException.class);

                        assertThat(meters.get("dotcompute.queues.active")
                                        .tag("device", "left")
                                        .gauge()
                                        .value())
                                .isEqualTo(1);
                        assertThat(meters.get("dotcompute.queues.active")
                                        .tag("device", "default")
                                        .gauge()
                                        .value())
                                .isZero();
                        assertThat(meters.get("dotcompute.memory.live")
                                        .tag("device", "left")
                                        .gauge()
                                        .value())
                                .isEqualTo(4096);
                        assertThat(meters.get("dotcompute.queues.timeouts")
                                        .tag("device", "left")
                                        .functionCounter()
                                        .count())
                                .isEqualTo(1);
                        assertThat(meters.get("dotcompute.queues.acquire")
                                        .tag("device", "left")
                                        .functionTimer()
                                        .count())
                                .isEqualTo(1);
                    }
                });
    }

    @Test
    void queueMetersShowWhatIsKeptAndWhoWaits() {
        metered.withPropertyValues("dotcompute.queue.max-size=3").run(context -> {
            StreamPool queues = context.getBean(StreamPool.class);
            CompletableFuture<QueueHandle> waiter;
            try (QueueHandle first = queues.acquire();
                    QueueHandle second = queues.acquire();
                    QueueHandle third = queues.acquire()) {
                waiter = queues.acquireAsync();
                assertThat(gauge("queues.pending")).isOne();
                assertThat(gauge("queues.idle")).isZero();
            }
            try (QueueHandle fourth = waiter.join()) {
                await().until(() -> gauge("queues.idle") == 2);
                assertThat(gauge("queues.pending")).isZero();
                assertThat(gauge("queues.max")).isEqualTo(3);
                assertThat(count("queues.creations")).isEqualTo(3);
                assertThat(timer("queues.acquire").totalTime(NANOSECONDS)).isPositive();
            }
        });
    }

    @Test
    void memoryMetersShowWhatIsKeptAndWhatWasRefused() {
        metered.withPropertyValues("dotcompute.memory.max-size=8KB", "dotcompute.memory.acquire-timeout=1ms")
                .run(context -> {
                    MemoryPoolManager memory = context.getBean(MemoryPoolManager.class);
                    try (PooledBufferHandle half = memory.acquire(4096)) {
                        assertThatThrownBy(() -> memory.acquire(8192)).isInstanceOf(ComputeOverloadException.class);
                    }

                    assertThat(gauge("memory.idle")).isEqualTo(4096);
                    assertThat(gauge("memory.max")).isEqualTo(8192);
                    assertThat(count("memory.timeouts")).isOne();
                    assertThat(timer("memory.acquire").count()).isOne();
                    assertThat(timer("memory.acquire").totalTime(NANOSECONDS)).isPositive();
                });
    }

    @Test
    void aCallerThatWaitsForMemoryIsPending() {
        metered.withPropertyValues("dotcompute.memory.max-size=8KB").run(context -> {
            MemoryPoolManager memory = context.getBean(MemoryPoolManager.class);
            CompletableFuture<Void> waiter;
            try (PooledBufferHandle all = memory.acquire(8192)) {
                waiter = CompletableFuture.runAsync(() -> memory.acquire(1).close());
                await().until(() -> gauge("memory.pending") == 1);
            }
            waiter.join();
            assertThat(gauge("memory.pending")).isZero();
        });
    }

    @Test
    void pinnedMemoryIsLiveAndThenIdle() {
        metered.run(context -> {
            try (ByteArray pinned = context.getBean(ComputeRuntime.class).pinnedBytes(4096)) {
                assertThat(gauge("memory.pinned.live")).isEqualTo(4096);
                assertThat(gauge("memory.pinned.idle")).isZero();
            }
            await().until(() -> gauge("memory.pinned.idle") == 4096);
            assertThat(gauge("memory.pinned.live")).isZero();
        });
    }

    @Test
    void transfersAreCountedByDirection() {
        metered.run(context -> {
            try (IntArray array = context.getBean(ComputeRuntime.class).upload(new int[4])) {
                array.download();
                array.download();
            }

            assertThat(count("transfers.commands", "direction", "upload")).isOne();
            assertThat(count("transfers.commands", "direction", "download")).isEqualTo(2);
            assertThat(count("transfers.size", "direction", "upload")).isEqualTo(16);
        });
    }

    @Test
    void lossesOfTheDeviceAreCounted() {
        metered.run(context -> {
            assertThat(count("device.losses")).isZero();
            Runners.loseDevice(context.getBean(Context.class));
            assertThat(count("device.losses")).isOne();
        });
    }

    private double gauge(String name) {
        return meters.get("dotcompute." + name).gauge().value();
    }

    private double count(String name, String... tags) {
        return meters.get("dotcompute." + name).tags(tags).functionCounter().count();
    }

    private FunctionTimer timer(String name) {
        return meters.get("dotcompute." + name).functionTimer();
    }

    @Test
    void launchesAreTimedByKernelAndOutcome() {
        metered.run(context -> {
            ComputeRuntime compute = context.getBean(ComputeRuntime.class);
            Runners.squares(compute, 4);
            assertThat(meters.get("dotcompute.transfers.size")
                            .tag("direction", "download")
                            .functionCounter()
                            .count())
                    .isEqualTo(16);
            assertThatThrownBy(() -> Runners.squares(compute, 5)).isInstanceOf(ArrayIndexOutOfBoundsException.class);

            for (String error : List.of("none", "ArrayIndexOutOfBoundsException")) {
                assertThat(meters.get("dotcompute.kernel")
                                .tags("kernel", "Runners.squares", "placement", "device", "error", error)
                                .timer()
                                .count())
                        .isEqualTo(1);
            }
        });
    }

    @Test
    void everyMeterIsInTheManual() throws IOException {
        String manual = Files.readString(Path.of("../docs/operations.md"));
        metered.run(context -> {
            Runners.squares(context.getBean(ComputeRuntime.class), 4);
            assertThat(meters.getMeters())
                    .isNotEmpty()
                    .allSatisfy(meter ->
                            assertThat(manual).contains("`" + meter.getId().getName() + "`"));
        });
    }

    @Test
    void asynchronousLaunchIsAChildOfTheCallersObservation() {
        TestObservationRegistry observations = TestObservationRegistry.create();
        runner.withBean(ObservationRegistry.class, () -> observations).run(context -> {
            Observation request = Observation.createNotStarted("request", observations);
            ComputeRuntime compute = context.getBean(ComputeRuntime.class);

            request.observe(() -> compute.executeAsync("negate", ExecutionConfiguration.create1D(1), new int[1]))
                    .join();

            assertThat(observations)
                    .hasObservationWithNameEqualTo("dotcompute.kernel")
                    .that()
                    .hasContextualNameEqualTo("negate")
                    .hasParentObservationEqualTo(request)
                    .hasBeenStopped();
        });
    }

    @Test
    void absentMicrometerConfiguresNoMeters() {
        runner.withBean(MeterRegistry.class, () -> meters)
                .withClassLoader(new FilteredClassLoader("io.micrometer"))
                .run(context ->
                        assertThat(context).hasSingleBean(ComputeRuntime.class).doesNotHaveBean("dotComputeMeters"));
    }
}
