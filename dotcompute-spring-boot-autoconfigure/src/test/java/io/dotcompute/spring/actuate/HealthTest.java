package io.dotcompute.spring.actuate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.RETURNS_DEEP_STUBS;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;
import static org.springframework.test.util.ReflectionTestUtils.invokeMethod;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.launch.ProbeResult;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.spring.Boot;
import io.dotcompute.spring.Runners;
import io.dotcompute.spring.actuate.RuntimeHealth.Report;
import io.dotcompute.spring.internal.DeclaredRuntimes;
import io.dotcompute.spring.internal.NamedRuntime;
import io.dotcompute.spring.internal.RuntimeSettings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.ApplicationContext;
import org.springframework.mock.env.MockEnvironment;

class HealthTest {
    private final ApplicationContextRunner runner = Runners.with(DotComputeHealthAutoConfiguration.class);
    private final ComputeRuntime runtime = mock(RETURNS_DEEP_STUBS);

    @Test
    void upAfterAKernelRanAndTheResultIsReused() {
        runner.withPropertyValues("dotcompute.health.time-to-live=1h", "dotcompute.health.timeout=1m")
                .run(context -> {
                    StreamPool queues = context.getBean(StreamPool.class);

                    Report health = health(context);
                    long lent = queues.statistics().poolHits();
                    health(context);

                    assertThat(health.status()).isEqualTo("UP");
                    assertThat(health.details()).containsEntry("busy", false).containsEntry("fallback", false);
                    assertThat(queues.statistics().poolHits()).isPositive().isEqualTo(lent);
                });
    }

    @Test
    @Timeout(60)
    void saturatedPoolIsBusyWithoutAWait() {
        runner.withPropertyValues(
                        "dotcompute.queue.max-size=1",
                        "dotcompute.queue.acquire-timeout=1h",
                        "dotcompute.health.timeout=1h")
                .run(context -> {
                    try (QueueHandle only = context.getBean(StreamPool.class).acquire()) {
                        Report health = health(context);

                        assertThat(health.status()).isEqualTo("UP");
                        assertThat(health.details()).containsEntry("busy", true);
                    }
                });
    }

    @Test
    void failedKernelIsDownAndALossOverrulesWhatIsCached() {
        when(runtime.probe(any()))
                .thenThrow(new ComputeException("wrong result"))
                .thenReturn(ProbeResult.UP);
        RuntimeHealth indicator = indicatorOfFaultyRuntime();
        Context context = runtime.context();

        assertThat(indicator.check().status()).isEqualTo("DOWN");
        assertThat(indicator.check().details().get("error")).asString().contains("wrong result");

        when(context.losses()).thenReturn(1L);
        assertThat(indicator.check().status()).isEqualTo("UP");

        when(context.state()).thenReturn(Context.State.LOST);
        assertThat(indicator.check().status()).isEqualTo("DOWN");
    }

    @ParameterizedTest
    @CsvSource({"0, 10000, DOWN", "1, 250, UP"})
    void lateKernelIsDownOnlyOnAnIdleDevice(int activeQueues, long waitMillis, String status) {
        when(runtime.streamPool().statistics().activeQueues()).thenReturn(activeQueues);
        when(runtime.probe(any())).thenThrow(new ComputeTimeoutException("late"));

        assertThat(indicatorOfFaultyRuntime().check().status()).isEqualTo(status);
        verify(runtime).probe(Duration.ofMillis(waitMillis));
    }

    private RuntimeHealth indicatorOfFaultyRuntime() {
        when(runtime.context().device()).thenReturn(Device.jvm());
        when(runtime.context().state()).thenReturn(Context.State.READY);
        MockEnvironment environment = new MockEnvironment().withProperty("dotcompute.health.time-to-live", "1h");
        RuntimeSettings settings = new DeclaredRuntimes(environment).settings("default");
        return new RuntimeHealth(new NamedRuntime("default", runtime, settings, "", false));
    }

    @Test
    void backsOffWhenDisabledReplacedOrAbsent() {
        for (ApplicationContextRunner without : List.of(
                runner.withBean("openclHealthIndicator", Object.class),
                runner.withPropertyValues("management.health.opencl.enabled=false"),
                runner.withPropertyValues("management.health.defaults.enabled=off"),
                runner.withPropertyValues("dotcompute.enabled=false"),
                runner.withClassLoader(new FilteredClassLoader(Boot.HEALTH_CONTRIBUTOR)))) {
            without.run(context -> assertThat(context).doesNotHaveBean(Boot.HEALTH_CONTRIBUTOR));
        }
    }

    @Test
    void ownPropertyOverrulesTheDefaults() {
        runner.withPropertyValues("management.health.defaults.enabled=false", "management.health.opencl.enabled=true")
                .run(context -> assertThat(context).hasSingleBean(Boot.HEALTH_CONTRIBUTOR));
    }

    /** Asks the bean, as the health endpoint does. */
    private static Report health(ApplicationContext context) {
        Object indicator = context.getBean(Boot.HEALTH_CONTRIBUTOR);
        assertThat(indicator).isInstanceOf(Boot.HEALTH_INDICATOR).isEqualTo(indicator);
        Object health = invokeMethod(indicator, "health");
        Object status = invokeMethod(health, "getStatus");
        return new Report(status.toString(), invokeMethod(health, "getDetails"));
    }
}
