package io.dotcompute.spring.autoconfigure;

import static java.util.Objects.requireNonNull;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.spring.ComputeClient;
import io.dotcompute.spring.internal.Runtimes;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** Builds the beans that stand on finished runtimes. The methods serve as bean factories. */
final class RuntimeUsers {
    static final String BEAN = "dotComputeRuntimeUsers";

    private final Runtimes runtimes;
    private final ConfigurableListableBeanFactory beans;

    RuntimeUsers(Runtimes runtimes, ConfigurableListableBeanFactory beans) {
        this.runtimes = runtimes;
        this.beans = beans;
    }

    ComputeRuntime group(String beanName, String name) {
        return ComputeRuntime.group(requireNonNull(runtimes.groups().get(name)).stream()
                .map(member -> use(beanName, member))
                .toList());
    }

    <T> T client(String beanName, Class<T> type) {
        String runtime = requireNonNull(type.getAnnotation(ComputeClient.class)).runtime();
        return use(beanName, runtime).compiler().getExec(type);
    }

    /** Records the dependency, so that the user and what injects it are closed before the runtime. */
    private ComputeRuntime use(String user, String name) {
        String runtimeBean = runtimes.beanNameOf(name);
        beans.registerDependentBean(runtimeBean, user);
        return beans.getBean(runtimeBean, ComputeRuntime.class);
    }
}
