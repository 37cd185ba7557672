package io.dotcompute.spring.actuate;

import io.dotcompute.spring.autoconfigure.DotComputeAutoConfiguration;
import io.dotcompute.spring.internal.Runtimes;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.contributor.CompositeHealthContributor;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthContributor;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;

/** Auto-configures the {@code opencl} health component, which has a part for each runtime if there are several. */
@AutoConfiguration(after = DotComputeAutoConfiguration.class)
@Conditional(OnHealthEnabledCondition.class)
public final class DotComputeHealthAutoConfiguration {
    private static final String INDICATOR = "openclHealthIndicator";
    private static final String CONTRIBUTOR = "openclHealthContributor";

    DotComputeHealthAutoConfiguration() {}

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthContributor.class)
    @ConditionalOnBean(Runtimes.class)
    static class Boot4 {
        @Bean(CONTRIBUTOR)
        @ConditionalOnMissingBean(name = {INDICATOR, CONTRIBUTOR})
        HealthContributor contributor(Runtimes runtimes) {
            return RuntimeHealth.<HealthContributor>contributor(
                    runtimes, Boot4::indicator, CompositeHealthContributor::fromMap);
        }

        private static HealthIndicator indicator(RuntimeHealth health) {
            return () -> {
                RuntimeHealth.Report report = health.check();
                return Health.status(report.status())
                        .withDetails(report.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = Boot3HealthContributor.TYPE)
    @ConditionalOnBean(Runtimes.class)
    static class Boot3 {
        @Bean(CONTRIBUTOR)
        @ConditionalOnMissingBean(name = {INDICATOR, CONTRIBUTOR})
        static Boot3HealthContributor<?> contributor(ObjectProvider<Runtimes> runtimes) {
            return new Boot3HealthContributor<>(runtimes);
        }
    }
}
