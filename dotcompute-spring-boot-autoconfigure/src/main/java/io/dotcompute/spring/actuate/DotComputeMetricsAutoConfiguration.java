package io.dotcompute.spring.actuate;

import io.dotcompute.spring.autoconfigure.DotComputeAutoConfiguration;
import io.dotcompute.spring.internal.Runtimes;
import io.micrometer.core.instrument.MeterRegistry;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/** Auto-configures the meters of pools and transfers. */
@AutoConfiguration(
        after = DotComputeAutoConfiguration.class,
        afterName = {
            "org.springframework.boot.micrometer.metrics.autoconfigure.CompositeMeterRegistryAutoConfiguration",
            "org.springframework.boot.actuate.autoconfigure.metrics.CompositeMeterRegistryAutoConfiguration"
        })
@ConditionalOnClass(MeterRegistry.class)
@ConditionalOnBean({Runtimes.class, MeterRegistry.class})
public final class DotComputeMetricsAutoConfiguration {
    DotComputeMetricsAutoConfiguration() {}

    /** Binds late, since a runtime's observations need the registry, which would otherwise need the runtime. */
    @Bean
    SmartInitializingSingleton dotComputeMeters(Runtimes runtimes, MeterRegistry registry) {
        return () -> runtimes.all().forEach(named -> new RuntimeMeters(named, registry).register());
    }
}
