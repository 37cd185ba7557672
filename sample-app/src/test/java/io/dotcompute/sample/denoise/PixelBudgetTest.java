package io.dotcompute.sample.denoise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.sample.web.Allowance;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.util.unit.DataSize;
import org.springframework.web.ErrorResponseException;

class PixelBudgetTest {
    private final PixelBudget budget =
            new PixelBudget(new DenoiseProperties(50, DataSize.ofBytes(32_000_000), Duration.ZERO, 12));

    @Test
    void photoThatCouldNeverFitInMemoryIsTooLarge() {
        assertThatThrownBy(() -> budget.admit(2000, 1500))
                .isInstanceOf(ErrorResponseException.class)
                .hasMessageContainingAll("413", "needs 45 MB", "has 30 MB");
    }

    @ParameterizedTest
    @CsvSource({"1000000, 1", "1, 1000000"})
    void longRowsCountForTheCopiesThatCodecsKeep(int width, int height) {
        assertThatThrownBy(() -> budget.admit(width, height)).hasMessageContaining("413");
    }

    @Test
    void photoIsRefusedOnlyWhileOthersHoldTheMemory() {
        try (Allowance.Share share = budget.admit(1500, 1000)) {
            assertThatThrownBy(() -> budget.admit(1000, 1000)).hasMessageContaining("503");
        }
        assertThat(catchThrowable(() -> budget.admit(1900, 1000))).isNull();
    }
}
