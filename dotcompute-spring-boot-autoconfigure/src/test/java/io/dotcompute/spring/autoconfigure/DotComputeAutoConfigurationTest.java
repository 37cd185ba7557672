package io.dotcompute.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.compiler.OpenCLCompiler;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.Platform;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.Placement;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.spring.ComputeRuntimeCustomizer;
import io.dotcompute.spring.MemoryPoolCustomizer;
import io.dotcompute.spring.Runners;
import io.dotcompute.spring.StreamPoolCustomizer;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@ExtendWith(OutputCaptureExtension.class)
class DotComputeAutoConfigurationTest {
    private final ApplicationContextRunner runner = Runners.with();

    @Test
    void defaultsGiveOneRuntimeBuiltOnTheOtherBeans(CapturedOutput log) {
        runner.run(context -> {
            ComputeRuntime compute = context.getBean(ComputeRuntime.class);
            assertThat(context)
                    .getBean(Platform.class)
                    .isSameAs(compute.device().platform());
            assertThat(context).getBean(Device.class).isSameAs(compute.device());
            assertThat(context).getBean(Context.class).isSameAs(compute.context());
            assertThat(context).getBean(StreamPool.class).isSameAs(compute.streamPool());
            assertThat(context).getBean(MemoryPoolManager.class).isSameAs(compute.memoryPool());
            assertThat(context).getBean(OpenCLCompiler.class).isSameAs(compute.compiler());
            assertThat(compute.device().type()).isNotEqualTo(DeviceType.JVM);
            assertThat(compute.streamPool().properties()).isEqualTo(QueueProperties.inOrder());
            assertThat(compute.streamPool().statistics().minQueues()).isEqualTo(2);
            assertThat(compute.streamPool().statistics().maxQueues()).isEqualTo(16);
            assertThat(Runners.squares(compute, 4)).containsExactly(0, 1, 4, 9);
            assertThat(context.getBean(Algorithms.class).sum(new int[] {1, 2, 3}))
                    .isEqualTo(6);
            assertThat(log).containsOnlyOnce("runs on " + compute.device() + ": the best device found");
        });
    }

    @ParameterizedTest
    @CsvSource({"false, 0", "off, 0", "TRUE, 1", "yes, 1", "'', 1"})
    void enabledIsReadAsABoolean(String value, int runtimes) {
        runner.withPropertyValues("dotcompute.enabled=" + value)
                .run(context ->
                        assertThat(context).getBeans(ComputeRuntime.class).hasSize(runtimes));
    }

    @Test
    void absentCoreConfiguresNothing() {
        runner.withClassLoader(new FilteredClassLoader(ComputeRuntime.class))
                .run(context -> assertThat(context).doesNotHaveBean(Context.class));
    }

    @Test
    void ownPlatformLimitsTheChoiceOfDevice() {
        runner.withPropertyValues("dotcompute.fallback=jvm")
                .withBean(Platform.class, () -> Device.jvm().platform())
                .run(context -> assertThat(context.getBean(ComputeRuntime.class).device())
                        .isSameAs(Device.jvm()));
    }

    @Test
    void ownDeviceIsUsed() {
        runner.withBean(Device.class, Device::jvm).run(context -> {
            assertThat(context.getBean(ComputeRuntime.class).device()).isSameAs(Device.jvm());
            assertThat(context).getBean(Platform.class).isSameAs(Device.jvm().platform());
        });
    }

    @Test
    void ownContextIsUsed() {
        runner.withBean("own", Context.class, () -> Context.create(Device.jvm()))
                .run(context -> assertThat(context.getBean(ComputeRuntime.class).context())
                        .isSameAs(context.getBean("own")));
    }

    @Test
    void ownPoolsAndCompilerAreUsed() {
        runner.withUserConfiguration(OwnParts.class).run(context -> {
            ComputeRuntime compute = context.getBean(ComputeRuntime.class);
            assertThat(compute.streamPool()).isSameAs(context.getBean("queues"));
            assertThat(compute.memoryPool()).isSameAs(context.getBean("memory"));
            assertThat(compute.compiler()).isSameAs(context.getBean("compiler"));
        });
    }

    @Test
    void ownRuntimeGetsTheKernelsAndNoSecondContextIsOpened() {
        runner.withBean(ComputeRuntime.class, ComputeRuntime::create).run(context -> {
            int[] values = {5};
            context.getBean(ComputeRuntime.class).execute("negate", ExecutionConfiguration.create1D(1), values);

            assertThat(values).containsExactly(-5);
            assertThat(context).hasSingleBean(ComputeRuntime.class);
            assertThat(context.getBeanFactory().containsSingleton("dotComputeContext"))
                    .isFalse();
        });
    }

    @Test
    void customizersOverruleProperties() {
        runner.withPropertyValues("dotcompute.queue.max-size=5", "dotcompute.memory.max-size=5MB")
                .withBean(StreamPoolCustomizer.class, () -> builder -> builder.maxQueues(1))
                .withBean(MemoryPoolCustomizer.class, () -> builder -> builder.maxBytes(1 << 20))
                .withBean(ComputeRuntimeCustomizer.class, () -> builder -> builder.placement(Placement.ADAPTIVE))
                .run(context -> {
                    ComputeRuntime compute = context.getBean(ComputeRuntime.class);
                    assertThat(compute.streamPool().statistics().maxQueues()).isEqualTo(1);
                    assertThat(compute.memoryPool().statistics().maxBytes()).isEqualTo(1 << 20);
                    assertThat(compute.placement()).isEqualTo(Placement.ADAPTIVE);
                });
    }

    @Test
    void shutdownLetsUsersFinishAndThenClosesEverything() {
        AtomicReference<LastUser> user = new AtomicReference<>();

        runner.withBean(LastUser.class).run(context -> user.set(context.getBean(LastUser.class)));

        ComputeRuntime compute = user.get().compute;
        assertThat(user.get().result).containsExactly(0, 1, 4, 9);
        assertThat(compute.context().state()).isEqualTo(Context.State.CLOSED);
        assertThat(compute.memoryPool().statistics().idleBytes()).isZero();
        assertThatIllegalStateException().isThrownBy(() -> compute.streamPool().acquire());
        assertThatIllegalStateException().isThrownBy(() -> Runners.squares(compute, 4));
    }

    static class LastUser implements DisposableBean {
        final ComputeRuntime compute;
        int[] result;

        LastUser(ComputeRuntime compute) {
            this.compute = compute;
        }

        @Override
        public void destroy() {
            result = Runners.squares(compute, 4);
        }
    }

    @Configuration(proxyBeanMethods = false)
    static class OwnParts {
        @Bean
        StreamPool queues(Context context) {
            return StreamPool.builder(context).build();
        }

        @Bean
        MemoryPoolManager memory(Context context) {
            return MemoryPoolManager.builder(context).build();
        }

        @Bean
        OpenCLCompiler compiler(StreamPool queues, MemoryPoolManager memory) {
            return OpenCLCompiler.create(queues, memory);
        }
    }
}
