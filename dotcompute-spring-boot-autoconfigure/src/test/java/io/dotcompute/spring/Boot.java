package io.dotcompute.spring;

import org.springframework.boot.SpringBootVersion;
import org.springframework.util.ClassUtils;

/** The types that Boot 3 and Boot 4 keep in different packages. The tests are compiled once and run on both. */
public final class Boot {
    public static final Class<?> HEALTH_CONTRIBUTOR = type("actuate.health", "health.contributor", "HealthContributor");
    public static final Class<?> HEALTH_INDICATOR = type("actuate.health", "health.contributor", "HealthIndicator");
    public static final Class<?> METRICS =
            type("actuate.autoconfigure.metrics", "micrometer.metrics.autoconfigure", "MetricsAutoConfiguration");
    public static final Class<?> OBSERVATIONS = type(
            "actuate.autoconfigure.observation",
            "micrometer.observation.autoconfigure",
            "ObservationAutoConfiguration");
    public static final Class<?> NETTY = type("web.embedded.netty", "reactor.netty", "NettyReactiveWebServerFactory");

    private Boot() {}

    private static boolean is4() {
        return !SpringBootVersion.getVersion().startsWith("3.");
    }

    private static Class<?> type(String inBoot3, String inBoot4, String name) {
        return ClassUtils.resolveClassName(
                "org.springframework.boot." + (is4() ? inBoot4 : inBoot3) + "." + name, null);
    }
}
