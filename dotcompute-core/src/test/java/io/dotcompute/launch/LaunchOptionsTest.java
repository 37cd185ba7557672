package io.dotcompute.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;

class LaunchOptionsTest {
    private static LaunchOptions options() {
        return LaunchOptions.defaults().withName("blur").withDeadline(Duration.ofSeconds(2));
    }

    @Test
    void optionsAreEqualWhenAllTheirSettingsAre() {
        assertThat(options())
                .isEqualTo(options())
                .hasSameHashCodeAs(options())
                .isNotEqualTo(options().withName("sharpen"))
                .isNotEqualTo(options().withDeadline(Duration.ofSeconds(3)))
                .isNotEqualTo(options().withRaceCheck(true))
                .isNotEqualTo(options().withFastMath(true));
    }

    @Test
    void theTextShowsEachSetting() {
        assertThat(options())
                .hasToString(
                        "LaunchOptions[name=blur, deadline=PT2S, fastMath=false, deferredFaults=false, merging=true, raceCheck=false]");
    }
}
