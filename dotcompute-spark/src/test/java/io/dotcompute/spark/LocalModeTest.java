package io.dotcompute.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.device.Device;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class LocalModeTest {
    @Test
    void theRuntimeHasTheApplicationsSettingsAndClosesWithIt() {
        ComputeRuntime runtime;
        SparkSession spark = Sessions.on("local[1]")
                .config("dotcompute.device.type", "jvm")
                .config("spark.dotcompute.queue.max-size", "3")
                .config("spark.dotcompute.memory.max-size", "8MB")
                .getOrCreate();
        try {
            SparkKernel kernel = SparkKernel.of(batch -> {
                long[] id = batch.input("id", long[].class);
                long[] next = batch.output("next", long[].class);
                return i -> next[i] = id[i] + 1;
            });
            assertThat(kernel.applyTo(spark.range(3)).collectAsList())
                    .extracting(row -> row.getLong(1))
                    .containsExactly(1L, 2L, 3L);
            runtime = ExecutorRuntimes.open().get(0);
            assertThat(runtime.device()).isEqualTo(Device.jvm());
            assertThat(runtime.streamPool().statistics().maxQueues()).isEqualTo(3);
            assertThat(runtime.memoryPool().statistics().maxBytes()).isEqualTo(8 << 20);
        } finally {
            spark.stop();
        }
        assertThat(ExecutorRuntimes.open()).isEmpty();
        assertThatIllegalStateException()
                .isThrownBy(() -> runtime.memoryPool().acquire(1))
                .withMessageContaining("closed");
    }
}
