package io.dotcompute.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.Platform;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.launch.Placement;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.spring.Runners;
import java.util.Locale;
import java.util.Map;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.core.env.SystemEnvironmentPropertySource;

@ExtendWith(OutputCaptureExtension.class)
class PropertiesTest {
    private final ApplicationContextRunner runner = Runners.with();

    @ParameterizedTest
    @ValueSource(strings = {"out-of-order", "out_of_order", "OUT_OF_ORDER", "OutOfOrder"})
    void queueModeBindsHoweverItIsTyped(String mode) {
        runner.withPropertyValues("dotcompute.queue.mode=" + mode, "dotcompute.profiling.enabled=true")
                .run(context -> assertThat(context.getBean(StreamPool.class).properties())
                        .isEqualTo(QueueProperties.outOfOrder().withProfiling(true)));
    }

    @Test
    void environmentVariablesBind() {
        Map<String, Object> variables = Map.of(
                "DOTCOMPUTE_DEVICE_TYPE", "Jvm",
                "DOTCOMPUTE_PLACEMENT", "ADAPTIVE",
                "DOTCOMPUTE_QUEUE_MAXSIZE", "1",
                "DOTCOMPUTE_MEMORY_MAX_SIZE", "512MB",
                "DOTCOMPUTE_MEMORY_MAXPINNEDSIZE", "64 MB",
                "DOTCOMPUTE_DEVICES_LEFT_INDEX", "0");
        runner.withInitializer(context -> context.getEnvironment()
                        .getPropertySources()
                        .addFirst(new SystemEnvironmentPropertySource("test-systemEnvironment", variables)))
                .run(context -> {
                    ComputeRuntime compute = context.getBean(ComputeRuntime.class);
                    assertThat(compute.device().type()).isEqualTo(DeviceType.JVM);
                    assertThat(compute.placement()).isEqualTo(Placement.ADAPTIVE);
                    assertThat(compute.streamPool().statistics().minQueues()).isEqualTo(1);
                    assertThat(compute.memoryPool().statistics().maxBytes()).isEqualTo(512 << 20);
                    assertThat(compute.memoryPool().statistics().maxPinnedBytes())
                            .isEqualTo(64 << 20);
                    assertThat(context.getBean("leftMemoryPoolManager", MemoryPoolManager.class)
                                    .statistics()
                                    .maxBytes())
                            .isEqualTo(512 << 20);
                });
    }

    @Test
    void keysLeftBlankTakeTheirDefaults() {
        runner.withPropertyValues(
                        "dotcompute.device.type=",
                        "dotcompute.device.name=",
                        "dotcompute.device.index=",
                        "dotcompute.queue.max-size=",
                        "dotcompute.profiling.enabled=",
                        "dotcompute.memory.max-size=",
                        "dotcompute.queue.acquire-timeout=")
                .run(context -> assertThat(context).hasSingleBean(ComputeRuntime.class));
    }

    @Test
    void nameMatchesPartOfThePlatformInAnyCase() {
        Platform platform = Platform.all().get(0);
        runner.withPropertyValues(
                        "dotcompute.device.name=" + platform.name().substring(1).toUpperCase(Locale.ROOT))
                .run(context -> assertThat(context).getBean(Platform.class).isSameAs(platform));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "enabled=ture",
                "fallback=cpu",
                "device.type=quantum",
                "device.index=-1",
                "queue.mode=sideways",
                "queue.max-size=0",
                "queue.min-size=17",
                "merging.max-waiters=-1",
                "queue.acquire-timeout=-1s",
                "memory.max-size=lots",
                "memory.max-size=512",
                "memory.max-idle-size=-1MB",
                "kernels.timeout=-1s",
                "rebuild.initial-delay=0",
                "health.timeout=0",
                "devices.left.queue.max-size=0",
                "devices.left.type=quantum",
                "groups.all=default,absent"
            })
    void badValueStopsTheStartAndNamesTheProperty(String setting) {
        runner.withPropertyValues("dotcompute." + setting)
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasStackTraceContaining("dotcompute." + setting.substring(0, setting.indexOf('='))));
    }

    @Test
    void misspeltKeyIsReported(CapturedOutput log) {
        runner.withPropertyValues("dotcompute.queue.max-sise=4", "dotcompute.queue.min-size=1")
                .run(context -> assertThat(log)
                        .contains("dotcompute.queue.max-sise is not a DotCompute")
                        .doesNotContain("min-size"));
    }

    @Test
    void keyWithNoValueIsNotCalledUnknown(CapturedOutput log) {
        runner.withPropertyValues("dotcompute.fallback=")
                .run(context -> assertThat(log)
                        .contains("dotcompute.fallback has no value")
                        .doesNotContain("is not a DotCompute"));
    }

    @Test
    void kernelThatOverrunsTheTimeoutFailsItsCaller() {
        int[] state = {1};
        runner.withPropertyValues("dotcompute.kernels.timeout=1ms")
                .run(context -> assertThatThrownBy(() -> context.getBean(ComputeRuntime.class)
                                .forEach(1, i -> {
                                    for (int step = 0; step < 200_000_000; step++) {
                                        state[i] = state[i] * state[i] + step;
                                    }
                                }))
                        .isInstanceOf(ComputeTimeoutException.class));
    }

    @Test
    void timeoutsAndLeakThresholdsReachThePools(CapturedOutput log) {
        runner.withPropertyValues(
                        "dotcompute.queue.max-size=1",
                        "dotcompute.queue.acquire-timeout=10ms",
                        "dotcompute.queue.leak-threshold=10ms",
                        "dotcompute.memory.max-size=1MB",
                        "dotcompute.memory.acquire-timeout=10ms",
                        "dotcompute.memory.idle-timeout=10ms")
                .run(context -> {
                    StreamPool queues = context.getBean(StreamPool.class);
                    MemoryPoolManager memory = context.getBean(MemoryPoolManager.class);
                    try (QueueHandle queue = queues.acquire();
                            PooledBufferHandle buffer = memory.acquire(1 << 20)) {
                        assertThatThrownBy(queues::acquire).hasMessageContaining("10 ms");
                        assertThatThrownBy(() -> memory.acquire(1)).hasMessageContaining("10 ms");
                        Awaitility.await()
                                .until(() -> log.toString().contains("timeoutsAndLeakThresholdsReachThePools"));
                    }
                    Awaitility.await().until(() -> memory.statistics().idleBytes() == 0);
                });
    }

    @Test
    void idleQueuesExpireDownToTheMinimum() {
        runner.withPropertyValues("dotcompute.queue.min-size=1", "dotcompute.queue.idle-timeout=10ms")
                .run(context -> {
                    StreamPool queues = context.getBean(StreamPool.class);
                    try (QueueHandle first = queues.acquire();
                            QueueHandle second = queues.acquire()) {
                        assertThat(queues.statistics().activeQueues()).isEqualTo(2);
                    }
                    Awaitility.await().until(() -> queues.statistics().pooledQueues() == 1);
                });
    }

    @Test
    void memoryPastTheIdleSizeIsReleased() {
        runner.withPropertyValues("dotcompute.memory.max-idle-size=4KB").run(context -> {
            MemoryPoolManager memory = context.getBean(MemoryPoolManager.class);
            try (PooledBufferHandle first = memory.acquire(4096);
                    PooledBufferHandle second = memory.acquire(4096)) {
                assertThat(memory.statistics().liveBytes()).isEqualTo(8192);
            }
            assertThat(memory.statistics().idleBytes()).isEqualTo(4096);
        });
    }

    @Test
    void bufferHeldPastTheLeakThresholdIsLoggedWithItsBorrower(CapturedOutput log) {
        runner.withPropertyValues("dotcompute.memory.leak-threshold=10ms").run(context -> {
            try (PooledBufferHandle buffer =
                    context.getBean(MemoryPoolManager.class).acquire(1)) {
                Awaitility.await().untilAsserted(() -> assertThat(log).contains("bufferHeldPastTheLeakThreshold"));
            }
        });
    }
}
