package io.dotcompute.spring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.SpringBootVersion;

class BootVersionCheckTest {
    @ParameterizedTest
    @ValueSource(strings = {"2.3.12.RELEASE", "2.7.18", "3.0.0-M1", "3.4.13"})
    void olderBootIsRefusedByName(String version) {
        assertThatIllegalStateException()
                .isThrownBy(() -> BootVersionCheck.check(version))
                .withMessageContainingAll("3.5 or later", version);
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"3.5.0", "3.10.1", "4.0.0-SNAPSHOT", "10.0.0"})
    void laterOrUnknownBootPasses(String version) {
        assertThatNoException().isThrownBy(() -> BootVersionCheck.check(version));
    }

    @Test
    void everyApplicationIsChecked() {
        assertThat(new SpringApplication().getInitializers()).hasAtLeastOneElementOfType(BootVersionCheck.class);
    }

    /** Or the runs on older versions would prove nothing. */
    @Test
    @EnabledIfSystemProperty(named = "spring-boot.version", matches = ".+")
    void testsRunOnTheVersionThatMavenWasGiven() {
        assertThat(SpringBootVersion.getVersion()).isEqualTo(System.getProperty("spring-boot.version"));
    }
}
