package io.dotcompute.spring.actuate;

import io.dotcompute.spring.autoconfigure.DotComputeAutoConfiguration;
import io.dotcompute.spring.internal.Runtimes;
import java.util.LinkedHashMap;
import java.util.Map;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.CompositeHealthContributor;
import org.springframework.boot.health.contributor.HealthContributor;
import org.springframework.context.annotation.Bean;

/** Auto-configures the {@code opencl} health component, which has a part for each runtime if there are several. */
@AutoConfiguration(after = DotComputeAutoConfiguration.class)
@ConditionalOnClass(ConditionalOnEnabledHealthIndicator.class)
@ConditionalOnBean(Runtimes.class)
@ConditionalOnEnabledHealthIndicator("opencl")
public final class DotComputeHealthAutoConfiguration {
    DotComputeHealthAutoConfiguration() {}

    @Bean
    @ConditionalOnMissingBean(name = {"openclHealthIndicator", "openclHealthContributor"})
    HealthContributor openclHealthContributor(Runtimes runtimes) {
        Map<String, HealthContributor> parts = new LinkedHashMap<>();
        runtimes.all().forEach(named -> parts.put(named.name(), new OpenClHealthIndicator(named)));
        return parts.size() == 1 ? parts.values().iterator().next() : CompositeHealthContributor.fromMap(parts);
    }
}
