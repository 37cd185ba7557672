package io.dotcompute.spring.autoconfigure;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.spring.internal.ListenerFactory;
import io.dotcompute.spring.internal.NamedRuntime;
import io.dotcompute.spring.internal.Runtimes;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.context.ApplicationContext;

/** Readies each runtime bean, the application's own too, before anything can inject it. */
final class RuntimeStarter implements BeanPostProcessor {
    private static final Logger LOG = LoggerFactory.getLogger(DotComputeAutoConfiguration.class);

    private final ApplicationContext application;
    private final StartupKernels kernels;
    private final LivenessWatch liveness;

    RuntimeStarter(ApplicationContext application) {
        this.application = application;
        this.kernels = new StartupKernels(application);
        this.liveness = new LivenessWatch(application);
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        if (bean instanceof ComputeRuntime runtime && !Runtimes.isGroup(runtime)) {
            start(application.getBean(Runtimes.class).describe(beanName, runtime));
        }
        return bean;
    }

    private void start(NamedRuntime named) {
        ComputeRuntime runtime = named.runtime();
        try {
            kernels.buildOn(runtime.compiler(), named.settings().kernels());
        } catch (RuntimeException failure) {
            // Spring does not destroy a bean whose creation failed.
            runtime.close();
            throw failure;
        }
        liveness.watch(runtime.context(), named.settings().rebuild().livenessThreshold());
        application
                .getBeanProvider(ListenerFactory.class)
                .ifAvailable(factory -> runtime.addLaunchListener(factory.listenerFor(named.name())));
        LOG.info("DotCompute runtime '{}' runs on {}: {}", named.name(), runtime.device(), named.reason());
    }
}
