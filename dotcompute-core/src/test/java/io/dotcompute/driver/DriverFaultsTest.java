package io.dotcompute.driver;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.rig.Rig.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.algorithms.Algorithms;
import io.dotcompute.algorithms.Tuning;
import io.dotcompute.device.internal.DeviceFacts;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.device.internal.Limits;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.event.Event;
import io.dotcompute.event.UserEvent;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.SubGroup;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.memory.DeviceBuffer;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.rig.FaultyDriver;
import io.dotcompute.rig.Rig;
import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What one driver or another got wrong. {@code bin/test-drivers} runs these on the drivers that did. */
class DriverFaultsTest {
    private final ComputeRuntime compute = Runtimes.OPENCL.shared();
    private final DeviceFacts real = DriverDevice.of(compute.device()).facts();

    @Test
    void aCommandBehindAUserEventStaysBehindABarrier() throws Exception {
        try (Rig rig = new Rig()) {
            DeviceBuffer buffer = rig.own(rig.memory().acquire(4)).buffer();
            CommandQueue queue = rig.queue(QueueProperties.outOfOrder());
            UserEvent first = rig.gate();
            UserEvent second = rig.gate();
            queue.barrier(queue.fill(buffer, 0, 4, new byte[] {1, 0, 0, 0}, first));
            Event later = queue.fill(buffer, 0, 4, new byte[] {2, 0, 0, 0}, second);
            second.complete();
            assertThatThrownBy(() -> later.await(Duration.ofMillis(200))).isInstanceOf(ComputeTimeoutException.class);
            first.complete();
            queue.finish(PATIENCE);
            assertThat(Rig.ints(queue, buffer)).containsExactly(2);
        }
    }

    private static int sumFromEitherArray(int i) {
        int sum = 0;
        for (int column = 0; column < 3; column++) {
            int[] first = {-1, 0, i};
            int[] second = {-2, i > 7 ? column : 9, 2};
            int at = (i >> 2) % 3;
            sum = 31 * sum + (i % 3 == 0 ? first[at] : second[at]);
        }
        return sum;
    }

    @Test
    void neighbouringItemsMayChooseDifferentLocalArrays() {
        int[] expected = new int[64];
        Arrays.setAll(expected, DriverFaultsTest::sumFromEitherArray);
        int[] actual = new int[expected.length];
        compute.forEach(actual.length, i -> actual[i] = sumFromEitherArray(i));
        assertThat(actual).isEqualTo(expected);
    }

    static final class Shuffling {
        private Shuffling() {}

        @Kernel
        static void fromTheEnd(int[] out) {
            int[] shared = LocalMemory.sharedInts();
            int at = shared.length - 1 - WorkItem.localId(0);
            shared[at] = WorkItem.localId(0);
            WorkItem.barrier();
            out[WorkItem.globalId(0)] = SubGroup.shuffle(shared[at], 3);
        }
    }

    @Test
    void aKernelWithSubGroupsCanUseAllTheLocalMemoryThatItsHandleLeaves() {
        KernelHandle kernel = compute.compiler().compileKernel(Shuffling.class).kernel("fromTheEnd");
        // Drivers align the shared memory after the kernel's own.
        int room = (int) (real.limits().localMemoryBytes() - kernel.localMemoryBytes()) & -128;
        int[] out = new int[32];
        compute.execute(kernel, create1D(32, 32).withSharedMemoryBytes(room), (Object) out);
        assertThat(out).containsOnly(3);
        assertThatThrownBy(
                        () -> compute.execute(kernel, create1D(32, 32).withSharedMemoryBytes(room + 128), (Object) out))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("bytes of local memory");
    }

    @Test
    void aProductCountsEachTermOnce() {
        float[] product = new float[1];
        Algorithms.on(compute).matmul(new float[] {2}, new float[] {3}, product, 1, 1, 1);
        assertThat(product).containsExactly(6);
    }

    @Test
    void theSortForGpusSorts() {
        int[] keys = new Random(1).ints(1000).toArray();
        int[] sorted = Arrays.stream(keys).sorted().toArray();
        Algorithms.on(compute).with(Tuning.parse("sort=64x4x4")).sort(keys);
        assertThat(keys).isEqualTo(sorted);
    }

    /** The array hides the constants from our compiler, but not from the driver's. */
    @Test
    void theRemainderOfAConstantInfinityIsNaN() {
        float[] out = new float[1];
        compute.forEach(1, i -> {
            float[] operands = new float[2];
            for (int k = 0; k < 2; k++) {
                operands[k] = k == 0 ? Float.POSITIVE_INFINITY : 3;
            }
            out[i] = operands[0] % operands[1];
        });
        assertThat(out).containsOnly(Float.NaN);
    }

    @Test
    void aLongLoopRunsToItsEnd() {
        int[] hashes = new int[2];
        int rounds = 100_000;
        compute.forEach(2, i -> hashes[i] = hash(i, rounds));
        assertThat(hashes).containsExactly(hash(0, rounds), hash(1, rounds));
    }

    private static int hash(int seed, int rounds) {
        int hash = seed;
        for (int k = 0; k < rounds; k++) {
            hash = hash * 31 + (k ^ (hash >>> 7));
        }
        return hash;
    }

    @Test
    void theSignOfZeroIsKeptOrTheDeviceSaysThatItIsNot() {
        float[] values = {-0f};
        compute.forEach(1, i -> values[i] += 0f);
        assertThat(Float.floatToIntBits(values[0]) != 0)
                .isEqualTo(
                        compute.device().arithmeticGaps().stream().anyMatch(gap -> gap.contains("a + 0f gave -0.0")));
    }

    private ComputeRuntime runtimeWith(Set<String> extensions, long maxParameterBytes) {
        Limits was = real.limits();
        Limits limits = new Limits(
                was.computeUnits(),
                was.clockMegahertz(),
                was.globalMemoryBytes(),
                was.maxAllocationBytes(),
                was.localMemoryBytes(),
                was.constantMemoryBytes(),
                maxParameterBytes,
                was.maxWorkGroupSize(),
                was.maxWorkItemSizes(),
                was.unifiedMemory());
        DeviceFacts facts = new DeviceFacts(
                "Limited",
                "",
                real.version(),
                "",
                real.type(),
                limits,
                extensions,
                real.floatConfig(),
                real.queueFlags(),
                real.computeCapability());
        return ComputeRuntime.builder()
                .device(new FaultyDriver(compute.device()).device(facts))
                .build();
    }

    @Test
    void aLongMinimumNeedsTheExtendedAtomics() {
        long[] least = new long[1];
        try (ComputeRuntime limited = runtimeWith(Set.of("cl_khr_int64_base_atomics"), 1024)) {
            assertThatThrownBy(() -> limited.forEach(8, i -> Atomics.min(least, 0, -i)))
                    .isInstanceOf(KernelTranslationException.class)
                    .hasMessageContaining("only the base ones");
        }
    }

    @Test
    void argumentsPastTheDevicesLimitAreRefused() {
        assertThat(real.limits().maxParameterBytes()).isGreaterThanOrEqualTo(256);
        int[] a = {1};
        int[] b = {2};
        int[] c = {3};
        try (ComputeRuntime limited = runtimeWith(real.extensions(), 80)) {
            limited.forEach(1, i -> a[i] = b[i]);
            assertThatThrownBy(() -> limited.forEach(1, i -> a[i] = b[i] + c[i]))
                    .isInstanceOf(KernelTranslationException.class)
                    .hasMessageContainingAll("bytes of arguments", "Limited takes at most 80");
        }
        assertThat(a).containsExactly(2);
    }
}
