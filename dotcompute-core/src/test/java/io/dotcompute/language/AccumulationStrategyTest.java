package io.dotcompute.language;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.rig.SkipOnLack.skipIf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.device.Device;
import io.dotcompute.device.internal.DeviceContext;
import io.dotcompute.device.internal.DeviceFacts;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.launch.internal.kernel.JavaCall;
import io.dotcompute.launch.internal.stats.KernelStatsRegistry;
import io.dotcompute.rig.FaultyDriver;
import java.util.Set;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;

/** How shared updates are carried out, and what they need of a device. */
class AccumulationStrategyTest {
    private static final int N = 100_000;

    private static String sourceRunBy(ExecutionConfiguration configuration, ItemKernel kernel) {
        DeviceContext context = (DeviceContext) Runtimes.OPENCL.shared().context();
        return JavaCall.of(kernel)
                .onDevice(
                        context,
                        configuration,
                        false,
                        KernelStatsRegistry.of(context).record("accumulate"))
                .plan()
                .kernel()
                .source();
    }

    @Test
    void manyItemsAndFewElementsGetPartialResults() {
        int[] x = new int[N];
        int[] sum = new int[1];
        int[] bins = new int[100];
        ItemKernel kernel = i -> {
            sum[0] += x[i];
            bins[x[i]]++;
        };
        assertThat(sourceRunBy(create1D(N, 128), kernel)).contains("dc_partial", "atomic_add(&dc_table", "barrier(");
        assertThat(sourceRunBy(create1D(500, 128), kernel))
                .contains("atomic_add(&sum[0]")
                .doesNotContain("dc_table");
    }

    @Test
    void deviceWithoutLongAtomicsRefusesOnlyALaunchThatSharesALong() {
        Device real = Runtimes.OPENCL.device();
        skipIf(!real.supportsDouble(), "no double");
        DeviceFacts facts = DriverDevice.of(real).facts();
        Device limited = new FaultyDriver(real)
                .device(new DeviceFacts(
                        facts.name(),
                        facts.vendor(),
                        facts.version(),
                        facts.driverVersion(),
                        facts.type(),
                        facts.limits(),
                        Set.of("cl_khr_fp64"),
                        facts.floatConfig(),
                        facts.queueFlags(),
                        facts.computeCapability()));
        double[] sums = new double[8];
        try (ComputeRuntime compute = ComputeRuntime.builder().device(limited).build()) {
            IntConsumer launch = stride -> compute.forEach(8, i -> sums[i * stride] += 1);
            launch.accept(1);
            assertThatExceptionOfType(KernelTranslationException.class)
                    .isThrownBy(() -> launch.accept(0))
                    .withMessageContainingAll("a long or a double", "no 64-bit atomics");
        }
        assertThat(sums).containsOnly(1);
    }
}
