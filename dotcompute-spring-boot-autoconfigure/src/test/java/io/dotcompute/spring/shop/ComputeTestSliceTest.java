package io.dotcompute.spring.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.spring.Boot;
import io.dotcompute.spring.test.ComputeTest;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;

@ComputeTest(properties = {"dotcompute.fallback=fail", "dotcompute.memory.max-size=8MB"})
class ComputeTestSliceTest {
    @Autowired
    ApplicationContext context;

    @Test
    void kernelComponentsAndClientsAreThereAndTheRestIsNot(@Autowired Pricing pricing, @Autowired BlasClient client) {
        float[] y = {1, 1};
        client.saxpy(ExecutionConfiguration.create1D(2), 2f, pricing.scale(3, new float[] {1, 2}), y);

        assertThat(y).containsExactly(7, 13);
        assertThat(context.getBeansOfType(Mailer.class)).isEmpty();
        assertThat(context.getBeansOfType(Boot.HEALTH_CONTRIBUTOR)).isEmpty();
    }

    @Test
    void propertiesAndCustomizersApply(@Autowired ComputeRuntime compute) {
        assertThat(compute.memoryPool().statistics().maxBytes()).isEqualTo(8 << 20);
        assertThat(compute.streamPool().statistics().maxQueues()).isEqualTo(7);
    }

    @Test
    void clientCallsAKernelFromAFileAsynchronouslyAndIsCounted(
            @Autowired BlasClient client, @Autowired ComputeRuntime compute) {
        int[] values = {1, -2};

        assertThat(client.negate(ExecutionConfiguration.create1D(2), values)).succeedsWithin(Duration.ofMinutes(1));

        assertThat(values).containsExactly(-1, 2);
        assertThat(compute.kernelStatistics())
                .anyMatch(kernel -> kernel.name().equals("negate") && kernel.launches() == 1);
    }
}
