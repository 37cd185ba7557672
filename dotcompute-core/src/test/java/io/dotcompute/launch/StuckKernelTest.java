package io.dotcompute.launch;

import static io.dotcompute.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.rig.Rig;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

class StuckKernelTest {
    @Test
    void deviceThatIsFullOfAbandonedWorkIsNotJustBusy() throws Exception {
        try (Rig rig = new Rig()) {
            ComputeRuntime compute = Runtimes.withKernels(rig.own(
                    ComputeRuntime.builder().context(rig.context).maxQueues(1).build()));
            compute.execute("increment", ExecutionConfiguration.create1D(4), new int[4]);
            rig.driver.stallFrom("launch", new AtomicBoolean());

            assertThatThrownBy(() -> compute.with(LaunchOptions.defaults().withDeadline(Duration.ofMillis(500)))
                            .execute("increment", ExecutionConfiguration.create1D(4), new int[4]))
                    .isInstanceOf(ComputeTimeoutException.class);

            eventually(() -> assertThatThrownBy(() -> compute.probe(Duration.ofMillis(50)))
                    .hasMessageContainingAll("could not be stopped", "increment"));
            assertThat(rig.context.stuckKernels()).isEmpty();
        }
    }

    @Test
    void kernelThatOutlastsItsCallerFailsTheProbeUntilItEnds() throws Exception {
        try (Rig rig = new Rig()) {
            ComputeRuntime compute = Runtimes.withKernels(rig.own(ComputeRuntime.builder()
                    .context(rig.context)
                    .kernelTimeout(Duration.ofMillis(200))
                    .build()));
            List<List<String>> heard = new CopyOnWriteArrayList<>();
            rig.context.addListener(changed -> heard.add(changed.stuckKernels()));
            rig.driver.stallFrom("launch", new AtomicBoolean());

            assertThatThrownBy(() -> compute.execute("increment", ExecutionConfiguration.create1D(4), new int[4]))
                    .isInstanceOf(ComputeTimeoutException.class);

            eventually(() -> assertThat(heard).containsExactly(List.of("increment")));
            assertThatThrownBy(() -> compute.probe(Duration.ofSeconds(1)))
                    .isInstanceOf(ComputeException.class)
                    .hasMessageContainingAll("could not be stopped", "increment");

            rig.driver.heal();

            eventually(() -> assertThat(heard).containsExactly(List.of("increment"), List.of()));
            assertThat(compute.probe(Rig.PATIENCE)).isEqualTo(ProbeResult.UP);
        }
    }
}
