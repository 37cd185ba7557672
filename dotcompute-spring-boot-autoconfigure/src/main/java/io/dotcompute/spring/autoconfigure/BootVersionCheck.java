package io.dotcompute.spring.autoconfigure;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.SpringBootVersion;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;

/**
 * Stops the start on a Spring Boot that is too old. It is an initializer, since before 2.7 Boot would not even find the
 * auto-configurations.
 */
final class BootVersionCheck implements ApplicationContextInitializer<ConfigurableApplicationContext> {
    private static final Pattern TOO_OLD = Pattern.compile("([12]|3\\.[0-4])\\..*");

    @Override
    public void initialize(ConfigurableApplicationContext context) {
        if (OnEnabledCondition.enabled(context.getEnvironment())) {
            check(SpringBootVersion.getVersion());
        }
    }

    /** A repackaged Boot may not know its version, and passes. */
    static void check(@Nullable String version) {
        if (version != null && TOO_OLD.matcher(version).matches()) {
            throw new IllegalStateException("The DotCompute starter needs Spring Boot 3.5 or later, but this is "
                    + version + ". Upgrade Spring Boot, or depend on dotcompute-core alone and declare a"
                    + " ComputeRuntime bean yourself.");
        }
    }
}
