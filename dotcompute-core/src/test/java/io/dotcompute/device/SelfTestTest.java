package io.dotcompute.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.algorithms.MatrixShape;
import io.dotcompute.device.SelfTestResult.Outcome;
import io.dotcompute.device.internal.DeviceFacts;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.device.internal.DriverPlatform;
import io.dotcompute.driver.internal.OpenClDriver;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.DeviceNotFoundException;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.HalfArray;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.rig.FaultyDriver;
import io.dotcompute.rig.Rig;
import java.util.List;
import org.jocl.CL;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A real driver, made faulty at the seam. */
@Tag("host")
class SelfTestTest {
    private final FaultyDriver driver = new FaultyDriver(Rig.openCl());
    private final DriverDevice device = driver.untestedDevice();
    private final List<Device> alone = List.of(device, Device.jvm());
    private final int[] out = new int[64];

    private ComputeRuntime runtime() {
        return ComputeRuntime.builder().device(device).build();
    }

    private SelfTestResult part(String name) {
        return device.selfTest().stream()
                .filter(result -> result.part().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private void assertRefusesOnly(String part, ItemKernel kernel) {
        int[] out = this.out;
        try (ComputeRuntime compute = runtime()) {
            assertThatThrownBy(() -> compute.forEach(out.length, kernel))
                    .isInstanceOf(KernelTranslationException.class)
                    .hasMessageContainingAll("failed the self-test of " + part, "in place of", "refused");
            compute.forEach(out.length, i -> out[i] = i);
        }
        assertThat(out[63]).isEqualTo(63);
    }

    private DriverDevice posingAs(String platform, String driverVersion, int computeCapability) {
        DeviceFacts real = device.facts();
        return new DriverDevice(
                device.driver(),
                device.handle(),
                new DriverPlatform(device.platform().handle(), platform, "", ""),
                new DeviceFacts(
                        real.name(),
                        real.vendor(),
                        real.version(),
                        driverVersion,
                        real.type(),
                        real.limits(),
                        real.extensions(),
                        real.floatConfig(),
                        real.queueFlags(),
                        computeCapability));
    }

    /** No other driver builds NVIDIA's instruction, so there the part must fail and leave the portable product. */
    @Test
    void tensorCoresAreUsedOnlyIfTheyPass() {
        boolean real = device.facts().computeCapability() >= 8;
        DriverDevice claiming = posingAs(device.platform().name(), device.driverVersion(), 9);
        try (ComputeRuntime compute = ComputeRuntime.builder().device(claiming).build()) {
            HalfArray halves = compute.uploadHalves(new float[] {3, 4});
            FloatArray product = compute.floats(1);
            Algorithms.on(compute).matmul(halves, halves, product, MatrixShape.of(1, 1, 2));
            assertThat(product.get(0)).isEqualTo(25);
        }
        assertThat(claiming.selfTest())
                .filteredOn(result -> result.part().equals("tensor-cores"))
                .extracting(SelfTestResult::outcome)
                .containsExactly(real ? Outcome.PASSED : Outcome.FAILED);
    }

    @Test
    void pocl5IsSparedTheBarriersPart() {
        DriverDevice pocl5 = posingAs(OpenClDriver.POCL, "5.0+debian", 0);
        int[] out = this.out;
        try (ComputeRuntime compute = ComputeRuntime.builder().device(pocl5).build()) {
            compute.forEach(256, i -> {
                WorkItem.barrier();
                out[0] = 7;
            });
        }
        assertThat(out[0]).isEqualTo(7);
        assertThat(pocl5.selfTest())
                .filteredOn(result -> result.part().equals("barriers"))
                .extracting(SelfTestResult::outcome)
                .containsExactly(Outcome.UNSUPPORTED);
    }

    @Test
    void eachPartRunsOnceWhenItIsFirstNeededAndOutOfSight() {
        assertThat(device.selfTest()).extracting(SelfTestResult::outcome).doesNotContain(Outcome.PASSED);
        DeviceSelector.auto().select(alone, null);
        assertThat(device.selfTest())
                .filteredOn(result -> result.outcome() == Outcome.PASSED)
                .extracting(SelfTestResult::part)
                .containsExactly("arithmetic", "float-edges", "long-loops");
        assertThat(driver.calls("buildProgram")).isOne();

        int[] out = this.out;
        for (int builds : new int[] {3, 4}) {
            try (ComputeRuntime compute = runtime()) {
                compute.forEach(out.length, i -> Atomics.add(out, 0, 1));
                assertThat(driver.calls("buildProgram")).isEqualTo(builds);
                assertThat(compute.kernelStatistics()).hasSize(1);
                assertThat(compute.transferStatistics().downloads()).isOne();
            }
        }
        assertThat(part("atomics").outcome()).isEqualTo(Outcome.PASSED);
        assertThat(part("barriers").outcome()).isEqualTo(Outcome.NOT_RUN);
        assertThat(driver.calls("createContext"))
                .as("the first runtime takes the test's context")
                .isEqualTo(2);
        Rig.eventually(() -> assertThat(driver.live()).isEmpty());
    }

    @Test
    void wrongArithmeticDisqualifiesTheDevice() {
        driver.miscompile("as_uint(a) * as_uint(b)", "mul24(as_uint(a) & 0xFFFFFF, as_uint(b) & 0xFFFFFF)");
        Device sound = Rig.openCl();
        DeviceSelection next = DeviceSelector.auto().select(List.of(device, sound, Device.jvm()), null);
        assertThat(next.device()).isSameAs(sound);
        assertThat(next.reason()).contains("failed the self-test of arithmetic", "a * b gave");
        assertThat(DeviceSelector.auto().select(alone, null).isFallback()).isTrue();
        for (DeviceSelector strict : List.of(
                DeviceSelector.auto().fallback(DeviceSelector.Fallback.FAIL),
                DeviceSelector.auto().index(0))) {
            assertThatThrownBy(() -> strict.select(alone, null))
                    .isInstanceOf(DeviceNotFoundException.class)
                    .hasMessageContaining("a * b gave");
        }
        int[] out = this.out;
        try (ComputeRuntime compute = runtime()) {
            assertThatThrownBy(() -> compute.forEach(out.length, i -> out[i] = i))
                    .hasMessageContaining("a * b gave");
        }
    }

    @Test
    void aDeviceThatCutsLoopsShortIsPassedOverAndRunsOnlyShortOnes() {
        driver.miscompile("done < rounds", "done < rounds && done < 65535");
        assertThat(DeviceSelector.auto().select(alone, null).reason()).contains("long-loops", "65535");
        assertThat(DeviceSelector.auto().index(0).select(alone, null).device()).isSameAs(device);
        int[] out = this.out;
        assertRefusesOnly("long-loops", i -> {
            for (int k = 0; k < out[i]; k++) {
                out[i] ^= k;
            }
        });
        assertRefusesOnly("long-loops", i -> {
            for (int j = 0; j < 20; j++) {
                for (int k = 0; k < 20; k++) {
                    out[i] = out[i] * j + k;
                }
            }
        });
        try (ComputeRuntime compute = runtime()) {
            compute.forEach(out.length, i -> {
                for (int k = 0; k < 200; k++) {
                    out[i] += k;
                }
            });
        }
        assertThat(out[1]).isEqualTo(1 + 199 * 100);
    }

    @Test
    void aLostSignOfZeroIsAnArithmeticGap() {
        driver.miscompile("a * 0.0f", "0.0f");
        assertThat(DeviceSelector.auto().select(alone, null).device()).isSameAs(device);
        assertThat(device.arithmeticGaps()).anyMatch(gap -> gap.contains("gave 0.0 in place of -0.0"));
    }

    @Test
    void doublesOfSinglePrecisionAreRefused() {
        driver.miscompile("(double) (a / b)", "(double) (float) (a / b)");
        int[] out = this.out;
        assertRefusesOnly("double", i -> out[i] = (int) (i / 0.3));
    }

    @Test
    void longAtomicsThatIgnoreTheSignAreRefused() {
        driver.miscompile(
                "atom_min((global long *) (out + 1), value)", "atom_min((global ulong *) (out + 1), (ulong) value)");
        long[] least = new long[1];
        assertRefusesOnly("long-atomics", i -> Atomics.min(least, 0, i));
    }

    @Test
    void barriersThatDoNothingAreRefused() {
        driver.miscompile("barrier(CLK_LOCAL_MEM_FENCE);", ";");
        try (ComputeRuntime compute = runtime()) {
            assertThatThrownBy(() -> Algorithms.on(compute).sort(new int[] {2, 1}))
                    .isInstanceOf(KernelTranslationException.class)
                    .hasMessageContaining("failed the self-test of barriers");
        }
    }

    @Test
    void openClCWithBarriersIsBuiltAfterTheirTestEvenIfThatFails() {
        driver.miscompile("barrier(CLK_LOCAL_MEM_FENCE);", ";");
        try (ComputeRuntime compute = runtime()) {
            compute.compiler()
                    .compileSource("kernel void k(global int* x) { barrier(CLK_GLOBAL_MEM_FENCE); x[0] = 7; }");
            assertThat(part("barriers").outcome()).isEqualTo(Outcome.FAILED);
            compute.execute("k", ExecutionConfiguration.create1D(1), (Object) out);
        }
        assertThat(out[0]).isEqualTo(7);
    }

    @Test
    void aFaultOfTheOptimiserIsWorkedAround() {
        driver.alter((call, arguments) -> {
            if (call.equals("createProgram")) {
                arguments[1] = ((String) arguments[1]).replace("atomic_add(", "ADD(");
            } else if (call.equals("buildProgram")) {
                arguments[2] += ((String) arguments[2]).contains("-cl-opt-disable")
                        ? " -D ADD=atomic_add"
                        : " -D ADD=atomic_sub";
            }
        });
        int[] out = this.out;
        try (ComputeRuntime compute = runtime()) {
            compute.forEach(out.length, i -> Atomics.add(out, 0, 1));
        }
        assertThat(out[0]).isEqualTo(out.length);
        assertThat(part("atomics").outcome()).isEqualTo(Outcome.WORKED_AROUND);
        assertThat(part("atomics").detail()).contains("atomic add", "-cl-opt-disable");
    }

    @Test
    void queuesRunInOrderIfBarriersHoldNothingBack() {
        driver.replaceCall("barrier", "marker");
        try (Context context = Context.create(device);
                CommandQueue queue = CommandQueue.create(context, QueueProperties.outOfOrder())) {
            assertThat(queue.properties().isOutOfOrder()).isFalse();
        }
        assertThat(part("queue-order").detail()).contains("overtook a barrier", "queues run in order");
    }

    @Test
    void aPartThatCouldNotFinishRunsAgain() {
        driver.failNext("createBuffer", 2, CL.CL_MEM_OBJECT_ALLOCATION_FAILURE);
        assertThat(DeviceSelector.auto().select(alone, null).device()).isSameAs(device);
        assertThat(driver.live()).isEmpty();
        int[] out = this.out;
        ItemKernel kernel = i -> out[i] = i;
        try (ComputeRuntime compute = runtime()) {
            assertThatThrownBy(() -> compute.forEach(out.length, kernel)).isInstanceOf(ComputeException.class);
            assertThat(part("arithmetic").outcome()).isEqualTo(Outcome.NOT_RUN);
            compute.forEach(out.length, kernel);
        }
        assertThat(part("arithmetic").outcome()).isEqualTo(Outcome.PASSED);
    }
}
