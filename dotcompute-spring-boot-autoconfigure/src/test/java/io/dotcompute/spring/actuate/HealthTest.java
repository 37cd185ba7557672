package io.dotcompute.spring.actuate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.RETURNS_DEEP_STUBS;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.launch.ProbeResult;
import io.dotcompute.queue.QueueHandle;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.spring.Runners;
import io.dotcompute.spring.internal.DeclaredRuntimes;
import io.dotcompute.spring.internal.NamedRuntime;
import io.dotcompute.spring.internal.RuntimeSettings;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthContributor;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.boot.health.contributor.Status;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.mock.env.MockEnvironment;

class HealthTest {
    private final ApplicationContextRunner runner = Runners.with(DotComputeHealthAutoConfiguration.class);
    private final ComputeRuntime runtime = mock(RETURNS_DEEP_STUBS);

    @Test
    void upAfterAKernelRanAndTheResultIsReused() {
        runner.withPropertyValues("dotcompute.health.time-to-live=1h", "dotcompute.health.timeout=1m")
                .run(context -> {
                    HealthIndicator indicator = context.getBean(HealthIndicator.class);
                    StreamPool queues = context.getBean(StreamPool.class);

                    Health health = indicator.health();
                    long lent = queues.statistics().poolHits();
                    indicator.health();

                    assertThat(health.getStatus()).isEqualTo(Status.UP);
                    assertThat(health.getDetails()).containsEntry("busy", false).containsEntry("fallback", false);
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
                        Health health = context.getBean(HealthIndicator.class).health();

                        assertThat(health.getStatus()).isEqualTo(Status.UP);
                        assertThat(health.getDetails()).containsEntry("busy", true);
                    }
                });
    }

    @Test
    void failedKernelIsDownAndALossOverrulesWhatIsCached() {
        when(runtime.probe(any()))
                .thenThrow(new ComputeException("wrong result"))
                .thenReturn(ProbeResult.UP);
        HealthIndicator indicator = indicatorOfFaultyRuntime();
        Context context = runtime.context();

        assertThat(indicator.health().getStatus()).isEqualTo(Status.DOWN);
        assertThat(indicator.health().getDetails().get("error")).asString().contains("wrong result");

        when(context.losses()).thenReturn(1L);
        assertThat(indicator.health().getStatus()).isEqualTo(Status.UP);

        when(context.state()).thenReturn(Context.State.LOST);
        assertThat(indicator.health().getStatus()).isEqualTo(Status.DOWN);
    }

    @ParameterizedTest
    @CsvSource({"0, 10000, DOWN", "1, 250, UP"})
    void lateKernelIsDownOnlyOnAnIdleDevice(int activeQueues, long waitMillis, String status) {
        when(runtime.streamPool().statistics().activeQueues()).thenReturn(activeQueues);
        when(runtime.probe(any())).thenThrow(new ComputeTimeoutException("late"));

        assertThat(indicatorOfFaultyRuntime().health().getStatus()).hasToString(status);
        verify(runtime).probe(Duration.ofMillis(waitMillis));
    }

    private HealthIndicator indicatorOfFaultyRuntime() {
        when(runtime.context().device()).thenReturn(Device.jvm());
        when(runtime.context().state()).thenReturn(Context.State.READY);
        MockEnvironment environment = new MockEnvironment().withProperty("dotcompute.health.time-to-live", "1h");
        RuntimeSettings settings = new DeclaredRuntimes(environment).settings("default");
        return new OpenClHealthIndicator(new NamedRuntime("default", runtime, settings, "", false));
    }

    @Test
    void backsOffWhenDisabledReplacedOrAbsent() {
        HealthIndicator own = () -> Health.unknown().build();
        runner.withBean("openclHealthIndicator", HealthIndicator.class, () -> own)
                .run(context ->
                        assertThat(context).getBean(HealthContributor.class).isSameAs(own));
        for (ApplicationContextRunner without : List.of(
                runner.withPropertyValues("management.health.opencl.enabled=false"),
                runner.withPropertyValues("dotcompute.enabled=false"),
                runner.withClassLoader(new FilteredClassLoader(ConditionalOnEnabledHealthIndicator.class)))) {
            without.run(context -> assertThat(context).doesNotHaveBean(HealthContributor.class));
        }
    }
}
