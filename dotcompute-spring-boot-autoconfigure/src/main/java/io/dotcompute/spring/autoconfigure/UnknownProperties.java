package io.dotcompute.spring.autoconfigure;

import io.dotcompute.spring.internal.DotComputeProperties;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;

/** Warns of misspelt keys. They do not stop the start, since two releases may share one configuration. */
final class UnknownProperties {
    private static final Logger LOG = LoggerFactory.getLogger(UnknownProperties.class);

    private UnknownProperties() {}

    static void warn(Environment environment) {
        BindHandler strict = new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter());
        try {
            Binder.get(environment).bind(DotComputeProperties.PREFIX, Bindable.of(DotComputeProperties.class), strict);
        } catch (BindException failure) {
            if (!(failure.getCause() instanceof UnboundConfigurationPropertiesException unknown)) {
                throw failure;
            }
            unknown.getUnboundProperties()
                    .forEach(property -> LOG.warn(
                            "{} {}, and is ignored ({})",
                            property.getName(),
                            // Boot also leaves a known key unbound if nothing follows it.
                            "".equals(property.getValue().toString()) ? "has no value" : "is not a DotCompute property",
                            property.getOrigin()));
        }
    }
}
