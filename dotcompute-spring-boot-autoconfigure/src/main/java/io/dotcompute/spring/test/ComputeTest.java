package io.dotcompute.spring.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.autoconfigure.OverrideAutoConfiguration;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.core.annotation.AliasFor;
import org.springframework.test.context.BootstrapWith;
import org.springframework.test.context.junit.jupiter.SpringExtension;

/**
 * A test of kernels without the rest of the application. It starts the runtimes, the {@link
 * io.dotcompute.spring.ComputeClient @ComputeClient} proxies, customizers, and the components that are marked {@link
 * io.dotcompute.spring.ComputeKernels @ComputeKernels}. It needs {@code spring-boot-starter-test}.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@BootstrapWith(ComputeTestContextBootstrapper.class)
@ExtendWith(SpringExtension.class)
@OverrideAutoConfiguration(enabled = false)
@ImportAutoConfiguration
public @interface ComputeTest {
    /** Properties in the form {@code key=value}. */
    String[] properties() default {};

    /** Whether every launch of a Java kernel is checked for data races. False leaves that to the properties. */
    boolean raceCheck() default false;

    /** Whether the components named above are included. */
    boolean useDefaultFilters() default true;

    /** Further components to include. */
    Filter[] includeFilters() default {};

    /** Components to leave out. */
    Filter[] excludeFilters() default {};

    /** Auto-configurations to leave out. */
    @AliasFor(annotation = ImportAutoConfiguration.class, attribute = "exclude")
    Class<?>[] excludeAutoConfiguration() default {};
}
