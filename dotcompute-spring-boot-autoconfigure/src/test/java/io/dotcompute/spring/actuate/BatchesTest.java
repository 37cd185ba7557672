package io.dotcompute.spring.actuate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.batch.Batcher;
import io.dotcompute.spring.Runners;
import io.dotcompute.spring.internal.Runtimes;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;

/** Merging and batchers, from their properties to the meters and the endpoint. */
class BatchesTest {
    private final MeterRegistry meters = new SimpleMeterRegistry();
    private final ApplicationContextRunner runner =
            Runners.with(DotComputeMetricsAutoConfiguration.class).withBean(MeterRegistry.class, () -> meters);

    @Test
    void metersAndEndpointShowTheSizeOfEachBatchAndItsWait() {
        runner.withPropertyValues("dotcompute.merging.max-waiters=3").run(context -> {
            ComputeRuntime compute = context.getBean(ComputeRuntime.class);
            CompletableFuture<Boolean> gate = new CompletableFuture<>();
            Batcher<Integer, Integer> echo = compute.batcher("echo", 8, requests -> gate.join() ? requests : List.of());
            List<CompletableFuture<Integer>> results =
                    IntStream.range(0, 5).mapToObj(echo::submit).toList();
            assertThat(echo.submit(5)).isCompletedExceptionally();
            assertThat(meters.get("dotcompute.batch.pending").gauge().value()).isEqualTo(3);
            gate.complete(true);
            results.forEach(CompletableFuture::join);
            Runners.squares(compute, 4);

            assertThat(meters.get("dotcompute.batch.size")
                            .tags("name", "echo", "device", "default")
                            .summary())
                    .extracting(DistributionSummary::count, DistributionSummary::max)
                    .containsExactly(3L, 3.0);
            assertThat(meters.get("dotcompute.batch.wait")
                            .tag("name", "echo")
                            .timer()
                            .count())
                    .isEqualTo(5);
            assertThat(meters.get("dotcompute.batch.refusals").functionCounter().count())
                    .isOne();
            assertThat(new OpenClEndpoint(context.getBean(Runtimes.class), List.of())
                            .overview()
                            .batches())
                    .extracting("name", "batches", "requests", "largestBatch", "refused")
                    .containsExactly(tuple("Runners.squares", 1L, 1L, 1L, 0L), tuple("echo", 3L, 5L, 3L, 1L));
        });
    }

    @Test
    void mergingCanBeTurnedOffForOneRuntime() {
        runner.withPropertyValues("dotcompute.devices.left.merging.enabled=false")
                .run(context -> {
                    context.getBeansOfType(ComputeRuntime.class)
                            .values()
                            .forEach(compute -> Runners.squares(compute, 4));

                    assertThat(meters.get("dotcompute.batch.size").summaries())
                            .extracting(summary -> summary.getId().getTag("device"))
                            .containsExactly("default");
                });
    }
}
