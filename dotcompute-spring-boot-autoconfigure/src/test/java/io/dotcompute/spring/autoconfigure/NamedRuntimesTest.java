package io.dotcompute.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.spring.Runners;
import io.dotcompute.spring.routed.LeftClient;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.context.annotation.Configuration;

class NamedRuntimesTest {
    private final ApplicationContextRunner runner = Runners.with()
            .withPropertyValues(
                    "dotcompute.queue.max-size=5",
                    "dotcompute.memory.max-size=8MB",
                    "dotcompute.devices.left.index=0",
                    "dotcompute.devices.right.index=1",
                    "dotcompute.devices.right.queue.max-size=3",
                    "dotcompute.groups.both=left,right");

    @Test
    void eachHasItsDeviceAndPoolsAndInheritsWhatItLeavesOut() {
        AtomicReference<Injected> seen = new AtomicReference<>();
        runner.withBean(Injected.class).run(context -> {
            Injected beans = context.getBean(Injected.class);
            seen.set(beans);
            assertThat(beans.plain).isSameAs(context.getBean("computeRuntime"));
            assertThat(beans.left.device()).isSameAs(Device.all().get(0));
            assertThat(beans.right.device()).isSameAs(Device.all().get(1));
            assertThat(beans.left.streamPool()).isNotSameAs(beans.plain.streamPool());
            assertThat(beans.left.streamPool().statistics().maxQueues()).isEqualTo(5);
            assertThat(beans.rightQueues).isSameAs(beans.right.streamPool());
            assertThat(beans.rightQueues.statistics().maxQueues()).isEqualTo(3);
            assertThat(beans.right.memoryPool().statistics().maxBytes()).isEqualTo(8 << 20);
            assertThat(beans.both.members()).containsExactly(beans.left, beans.right);
            assertThat(Runners.squares(beans.both, 4)).containsExactly(0, 1, 4, 9);
        });
        assertThat(seen.get().right.context().state()).isEqualTo(Context.State.CLOSED);
    }

    @Test
    void algorithmsRunOnTheRuntimeThatTheirQualifierNames() {
        runner.withBean(Summing.class).run(context -> {
            Summing beans = context.getBean(Summing.class);
            assertThat(beans.plain).isSameAs(context.getBean("dotComputeAlgorithms"));
            assertThat(beans.left.sum(new int[] {1, 2})).isEqualTo(3);
            assertThat(context.getBean("leftComputeRuntime", ComputeRuntime.class)
                            .kernelStatistics())
                    .anyMatch(kernel -> kernel.launches() > 0);
            assertThat(context.getBean(ComputeRuntime.class).kernelStatistics())
                    .allMatch(kernel -> kernel.launches() == 0);
            assertThat(beans.both.sum(new int[] {3, 4})).isEqualTo(7);
        });
    }

    record Summing(
            Algorithms plain,
            @Qualifier("left") Algorithms left,
            @Qualifier("both") Algorithms both) {}

    @Test
    void clientRunsOnTheRuntimeThatItNames() {
        runner.withUserConfiguration(Routed.class).run(context -> {
            context.getBean(LeftClient.class).negate(ExecutionConfiguration.create1D(1), new int[1]);

            assertThat(context.getBean("leftComputeRuntime", ComputeRuntime.class)
                            .transferStatistics()
                            .downloads())
                    .isPositive();
            assertThat(context.getBean(ComputeRuntime.class)
                            .transferStatistics()
                            .downloads())
                    .isZero();
        });
    }

    @Test
    void clientOfAnUndeclaredRuntimeStopsTheStart() {
        Runners.with()
                .withUserConfiguration(Routed.class)
                .run(context ->
                        assertThat(context).getFailure().rootCause().hasMessageContaining("No runtime named 'left'"));
    }

    @ParameterizedTest
    @CsvSource({"devices.default.index=0, top-level runtime", "groups.left=right, same name"})
    void nameThatIsTakenStopsTheStart(String setting, String cause) {
        runner.withPropertyValues("dotcompute." + setting)
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining(cause));
    }

    @Test
    void absentDeviceStopsTheStartAndListsThoseFound() {
        runner.withPropertyValues("dotcompute.devices.left.name=no such chip")
                .run(context -> assertThat(new DeviceFailureAnalyzer()
                                .analyze(context.getStartupFailure())
                                .getAction())
                        .contains(
                                "Change the type, name or index",
                                Device.all().get(0).name()));
    }

    record Injected(
            ComputeRuntime plain,
            @Qualifier("left") ComputeRuntime left,
            @Qualifier("right") ComputeRuntime right,
            @Qualifier("right") StreamPool rightQueues,
            @Qualifier("both") ComputeRuntime both) {}

    @Configuration(proxyBeanMethods = false)
    @AutoConfigurationPackage(basePackageClasses = LeftClient.class)
    static class Routed {}
}
