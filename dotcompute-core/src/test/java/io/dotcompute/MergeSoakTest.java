package io.dotcompute;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.queue.QueueProperties;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MergeSoakTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachRequestGetsItsOwnAnswerOrException(boolean outOfOrder) throws Exception {
        try (MergeSoak soak =
                new MergeSoak(64, outOfOrder ? QueueProperties.outOfOrder() : QueueProperties.inOrder())) {
            soak.round(1, 4000, true);
            soak.round(2, 4000, false);

            assertThat(soak.outcomes())
                    .containsKeys(
                            "right",
                            "ArrayIndexOutOfBoundsException",
                            "ComputeTimeoutException",
                            "CancellationException",
                            "DeviceLostException");
            assertThat(soak.statistics().largestBatch()).isGreaterThan(4);
        }
    }
}
