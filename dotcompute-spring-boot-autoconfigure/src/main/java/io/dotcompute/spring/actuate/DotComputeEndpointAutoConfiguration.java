package io.dotcompute.spring.actuate;

import io.dotcompute.spring.autoconfigure.DotComputeAutoConfiguration;
import io.dotcompute.spring.internal.IndexSource;
import io.dotcompute.spring.internal.Runtimes;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.actuate.autoconfigure.endpoint.expose.EndpointExposure;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/** Auto-configures the {@code opencl} endpoint, once it is exposed. */
@AutoConfiguration(after = DotComputeAutoConfiguration.class)
@ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
@ConditionalOnBean(Runtimes.class)
public final class DotComputeEndpointAutoConfiguration {
    DotComputeEndpointAutoConfiguration() {}

    @Bean
    @ConditionalOnAvailableEndpoint
    @ConditionalOnMissingBean(name = "openclEndpoint")
    OpenClEndpoint openclEndpoint(Runtimes runtimes, ObjectProvider<IndexSource> indexes) {
        return new OpenClEndpoint(runtimes, indexes);
    }

    @Bean
    @ConditionalOnAvailableEndpoint(exposure = EndpointExposure.WEB)
    @ConditionalOnBean(OpenClEndpoint.class)
    OpenClEndpointWebExtension openclEndpointWebExtension(OpenClEndpoint endpoint) {
        return new OpenClEndpointWebExtension(endpoint);
    }
}
