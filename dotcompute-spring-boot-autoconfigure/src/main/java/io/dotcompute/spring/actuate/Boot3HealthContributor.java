package io.dotcompute.spring.actuate;

import io.dotcompute.spring.internal.Runtimes;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.ClassUtils;

/**
 * Makes the health component from Boot 3's types. It uses reflection, since they are in a jar that Boot 4 also has, and
 * so cannot be on this module's class path.
 *
 * @param <T> left open, so that Spring asks {@link #getObjectType} for the bean's type
 */
final class Boot3HealthContributor<T> implements FactoryBean<T> {
    private static final String PACKAGE = "org.springframework.boot.actuate.health.";
    static final String TYPE = PACKAGE + "HealthContributor";

    // Spring creates a factory early, to ask for its type. The runtimes must not start then.
    private final ObjectProvider<Runtimes> runtimes;

    Boot3HealthContributor(ObjectProvider<Runtimes> runtimes) {
        this.runtimes = runtimes;
    }

    @Override
    public Class<?> getObjectType() {
        return type("HealthContributor");
    }

    @Override
    @SuppressWarnings("unchecked")
    public T getObject() {
        return (T) RuntimeHealth.contributor(
                runtimes.getObject(), Boot3HealthContributor::indicator, Boot3HealthContributor::composite);
    }

    @SuppressWarnings("ReferenceEquality")
    private static Object indicator(RuntimeHealth health) {
        Class<?> indicator = type("HealthIndicator");
        return Proxy.newProxyInstance(
                indicator.getClassLoader(), new Class<?>[] {indicator}, (proxy, method, arguments) -> {
                    if (method.isDefault()) {
                        return InvocationHandler.invokeDefault(proxy, method, arguments);
                    }
                    return switch (method.getName()) {
                        case "health" -> health(health.check());
                        case "equals" -> proxy == arguments[0];
                        default -> method.invoke(health, arguments);
                    };
                });
    }

    private static Object health(RuntimeHealth.Report report) {
        try {
            Object builder = type("Health").getMethod("status", String.class).invoke(null, report.status());
            builder.getClass().getMethod("withDetails", Map.class).invoke(builder, report.details());
            return builder.getClass().getMethod("build").invoke(builder);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Object composite(Map<String, Object> parts) {
        try {
            return type("CompositeHealthContributor")
                    .getMethod("fromMap", Map.class)
                    .invoke(null, parts);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Class<?> type(String simpleName) {
        return ClassUtils.resolveClassName(PACKAGE + simpleName, Boot3HealthContributor.class.getClassLoader());
    }
}
