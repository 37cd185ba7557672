package io.dotcompute.spring.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.context.annotation.FilterType.ASSIGNABLE_TYPE;
import static org.springframework.context.annotation.FilterType.REGEX;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.spring.autoconfigure.DotComputeAutoConfiguration;
import io.dotcompute.spring.test.ComputeTest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.stereotype.Service;

@ComputeTest(
        properties = "dotcompute.device.type=jvm",
        includeFilters = @Filter(type = ASSIGNABLE_TYPE, value = Mailer.class),
        excludeFilters = @Filter(Service.class))
class SliceFiltersTest {
    @Test
    void filtersAddToAndTakeFromTheDefaults(ApplicationContext context) {
        assertThat(present(context)).containsExactly("ComputeRuntime", "Mailer", "SmallPool");
    }

    @Nested
    class Inner {
        @Test
        void sharesTheOuterSlice(ApplicationContext context) {
            assertThat(present(context)).containsExactly("ComputeRuntime", "Mailer", "SmallPool");
            assertThat(context.getEnvironment().getProperty("dotcompute.device.type"))
                    .isEqualTo("jvm");
        }
    }

    @Nested
    @ComputeTest(
            useDefaultFilters = false,
            includeFilters = @Filter(type = REGEX, pattern = ".*Mail.*"),
            excludeAutoConfiguration = DotComputeAutoConfiguration.class)
    class WithoutDefaults {
        @Test
        void hasOnlyWhatItNames(ApplicationContext context) {
            assertThat(present(context)).containsExactly("Mailer");
        }
    }

    private static Stream<String> present(ApplicationContext context) {
        return Stream.of(ComputeRuntime.class, Mailer.class, Pricing.class, SmallPool.class)
                .filter(type -> context.getBeanNamesForType(type).length > 0)
                .map(Class::getSimpleName);
    }
}
