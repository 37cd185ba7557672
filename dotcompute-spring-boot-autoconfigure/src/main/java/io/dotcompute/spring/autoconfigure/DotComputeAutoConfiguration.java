package io.dotcompute.spring.autoconfigure;

import static io.dotcompute.spring.internal.DeclaredRuntimes.DEFAULT;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.compiler.OpenCLCompiler;
import io.dotcompute.device.Context;
import io.dotcompute.device.Device;
import io.dotcompute.device.Platform;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.queue.StreamPool;
import io.dotcompute.spring.internal.DeclaredRuntimes;
import io.dotcompute.spring.internal.DotComputeProperties;
import io.dotcompute.spring.internal.Runtimes;
import io.dotcompute.spring.internal.Selections;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/**
 * Auto-configures a {@link ComputeRuntime} and its parts. Each backs off for a bean of the application's, on which the
 * later parts are then built. The parts are lazy, so that an application with its own runtime opens no second context.
 * Spring closes them in the reverse order of their dependencies.
 */
@AutoConfiguration
@ConditionalOnClass(ComputeRuntime.class)
@Conditional(OnEnabledCondition.class)
@EnableConfigurationProperties(DotComputeProperties.class)
@Import(DeclaredBeansRegistrar.class)
public final class DotComputeAutoConfiguration {
    private static final String PLATFORM = "dotComputePlatform";

    DotComputeAutoConfiguration(Environment environment) {
        UnknownProperties.warn(environment);
    }

    @Bean
    @Lazy
    @ConditionalOnMissingBean
    Device dotComputeDevice(RuntimeParts parts, BeanFactory beans) {
        // The auto-configured platform follows the device, and the application's own leads it.
        return beans.containsBean(PLATFORM)
                ? parts.device(DEFAULT)
                : parts.deviceOn(DEFAULT, beans.getBean(Platform.class));
    }

    @Bean(PLATFORM)
    @Lazy
    @ConditionalOnMissingBean
    Platform dotComputePlatform(Device device) {
        return device.platform();
    }

    @Bean
    @Lazy
    @ConditionalOnMissingBean
    Context dotComputeContext(RuntimeParts parts, Device device) {
        return parts.context(DEFAULT, device);
    }

    @Bean
    @Lazy
    @ConditionalOnMissingBean
    StreamPool dotComputeStreamPool(RuntimeParts parts, Context context) {
        return parts.streamPool(DEFAULT, context);
    }

    @Bean
    @Lazy
    @ConditionalOnMissingBean
    MemoryPoolManager dotComputeMemoryPool(RuntimeParts parts, Context context) {
        return parts.memoryPool(DEFAULT, context);
    }

    @Bean
    @Lazy
    @ConditionalOnMissingBean
    OpenCLCompiler dotComputeCompiler(RuntimeParts parts, StreamPool queues, MemoryPoolManager memory) {
        return parts.compiler(queues, memory);
    }

    @Bean
    @ConditionalOnMissingBean
    ComputeRuntime computeRuntime(
            RuntimeParts parts, StreamPool queues, MemoryPoolManager memory, OpenCLCompiler compiler) {
        return parts.runtime(DEFAULT, queues, memory, compiler);
    }

    @Bean
    @Lazy
    @ConditionalOnMissingBean
    Algorithms dotComputeAlgorithms(RuntimeParts parts, ComputeRuntime compute) {
        return parts.algorithms(compute);
    }

    @Bean
    DeclaredRuntimes dotComputeDeclaredRuntimes(Environment environment) {
        return new DeclaredRuntimes(environment);
    }

    @Bean
    Selections dotComputeSelections() {
        return new Selections();
    }

    @Bean
    Runtimes dotComputeRuntimes(
            ConfigurableListableBeanFactory beans, DeclaredRuntimes declared, Selections selections) {
        return new Runtimes(beans, declared, selections);
    }

    @Bean(RuntimeParts.BEAN)
    RuntimeParts dotComputeRuntimeParts(DeclaredRuntimes declared, Selections selections, BeanFactory beans) {
        return new RuntimeParts(declared, selections, beans);
    }

    @Bean(RuntimeUsers.BEAN)
    RuntimeUsers dotComputeRuntimeUsers(Runtimes runtimes, ConfigurableListableBeanFactory beans) {
        return new RuntimeUsers(runtimes, beans);
    }

    @Bean
    static RuntimeStarter dotComputeRuntimeStarter(ApplicationContext application) {
        return new RuntimeStarter(application);
    }
}
