package io.dotcompute.spring.actuate;

import io.dotcompute.spring.autoconfigure.DotComputeAutoConfiguration;
import io.dotcompute.spring.internal.ListenerFactory;
import io.dotcompute.spring.internal.Runtimes;
import io.micrometer.observation.ObservationRegistry;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/** Auto-configures an observation of each launch, which gives a span and the {@code dotcompute.kernel} timer. */
@AutoConfiguration(
        after = DotComputeAutoConfiguration.class,
        afterName = {
            "org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration",
            "org.springframework.boot.actuate.autoconfigure.observation.ObservationAutoConfiguration"
        })
@ConditionalOnClass(ObservationRegistry.class)
@ConditionalOnBean({Runtimes.class, ObservationRegistry.class})
public final class DotComputeObservationAutoConfiguration {
    DotComputeObservationAutoConfiguration() {}

    @Bean
    ListenerFactory dotComputeObservations(ObservationRegistry registry) {
        return runtime -> new LaunchObserver(registry, runtime);
    }
}
