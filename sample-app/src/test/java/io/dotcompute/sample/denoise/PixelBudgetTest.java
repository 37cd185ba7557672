package io.dotcompute.sample.denoise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.sample.web.Allowance;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.util.unit.DataSize;
import org.springframework.web.ErrorResponseException;

class PixelBudgetTest {
    private final PixelBudget budget =
            new PixelBudget(new DenoiseProperties(50, DataSize.ofBytes(32_000_000), Duration.ZERO, 12));

    @Test
    void photoThatCouldNeverFitInMemoryIsTooLarge() {
        assertThatThrownBy(() -> budget.admit(3_000_000))
                .isInstanceOf(ErrorResponseException.class)
                .hasMessageContainingAll("413", "memory for 2.0");
    }

    @Test
    void photoIsRefusedOnlyWhileOthersHoldTheMemory() {
        try (Allowance.Share share = budget.admit(1_500_000)) {
            assertThatThrownBy(() -> budget.admit(1_000_000)).hasMessageContaining("503");
        }
        assertThat(catchThrowable(() -> budget.admit(2_000_000))).isNull();
    }
}
