package io.dotcompute;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.dotcompute.compiler.OpenCLCompiler;
import io.dotcompute.device.Context;
import io.dotcompute.launch.KernelStatistics;
import io.dotcompute.launch.LaunchOptions;
import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.queue.StreamPool;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class ComputeRuntimeTest {
    @Test
    void aRuntimeClosesThePartsThatItMade() {
        ComputeRuntime compute =
                ComputeRuntime.builder().maxQueues(1).maxMemoryBytes(4096).build();
        assertThat(compute.streamPool().statistics().maxQueues()).isOne();
        assertThat(compute.memoryPool().statistics().maxBytes()).isEqualTo(4096);
        compute.close();
        compute.closeAsync().join();
        assertThat(compute.context().state()).isEqualTo(Context.State.CLOSED);
        assertThatIllegalStateException().isThrownBy(() -> compute.streamPool().acquire());
        assertThatIllegalStateException().isThrownBy(() -> compute.compiler().compileSource(Runtimes.SOURCE));
    }

    @Test
    void partsThatItWasGivenStayOpen() {
        Context context = Runtimes.OPENCL.shared().context();
        try (StreamPool queues = StreamPool.builder(context).build();
                MemoryPoolManager memory = MemoryPoolManager.builder(context).build();
                OpenCLCompiler compiler = OpenCLCompiler.create(queues, memory)) {
            compiler.compileSource(Runtimes.SOURCE);
            int[] values = new int[256];
            try (ComputeRuntime compute = ComputeRuntime.builder()
                    .context(context)
                    .streamPool(queues)
                    .compiler(compiler)
                    .build()) {
                assertThat(compute.memoryPool()).isSameAs(memory);
                compute.execute("increment", create1D(256), values);
            }
            compiler.execute("increment", values);
            assertThat(values).containsOnly(2);
        }
    }

    @Test
    void partsThatDoNotBelongTogetherAndSettingsWithoutEffectAreRefused() {
        ComputeRuntime openCl = Runtimes.OPENCL.shared();
        ComputeRuntime jvm = Runtimes.JVM.shared();
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ComputeRuntime.builder()
                        .streamPool(openCl.streamPool())
                        .memoryPool(jvm.memoryPool())
                        .build())
                .withMessageContaining("share a context");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ComputeRuntime.builder()
                        .compiler(openCl.compiler())
                        .context(jvm.context())
                        .build())
                .withMessageContaining("Context");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ComputeRuntime.builder()
                        .streamPool(jvm.streamPool())
                        .maxQueues(1)
                        .build())
                .withMessageContaining("no effect");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ComputeRuntime.builder().kernelTimeout(Duration.ZERO))
                .withMessageContaining("kernelTimeout");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ComputeRuntime.builder().maxPinnedBytes(-1))
                .withMessageContaining("maxPinnedBytes");
    }

    @Test
    void theNamesInTheStatisticsAreBounded() {
        try (ComputeRuntime compute = Runtimes.withKernels(ComputeRuntime.create())) {
            for (int i = 0; i < 600; i++) {
                compute.with(LaunchOptions.defaults().withName("request " + i))
                        .execute("increment", create1D(0), new int[0]);
            }
            assertThat(compute.kernelStatistics())
                    .hasSize(513)
                    .extracting(KernelStatistics::name)
                    .contains("(other)");
            assertThat(compute.kernelStatistics().stream()
                            .mapToLong(KernelStatistics::launches)
                            .sum())
                    .isEqualTo(600);
        }
    }
}
