package io.dotcompute.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.ByteArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class LargeArrayTest {
    @Test
    void largePinnedArraysGoInOverlappingChunks() {
        int n = 9_000_001;
        try (ComputeRuntime compute = Runtimes.OPENCL.builder().build()) {
            IntArray x = compute.pinnedInts(n);
            IntArray y = compute.pinnedInts(n);
            x.upload(Runtimes.indices(n));
            compute.forEach(n, i -> y.set(i, x.get(i) * 2 - i));
            assertThat(Arrays.mismatch(y.download(), Runtimes.indices(n))).isEqualTo(-1);
            assertThat(compute.transferStatistics().uploads()).isGreaterThan(4);
            assertThat(compute.transferStatistics().uploadedBytes()).isEqualTo(4L * n);
        }
    }

    static void clear(byte[] values) {
        values[0] = 0;
    }

    /** Takes 2 GiB of the device's memory. */
    @ParameterizedTest
    @EnumSource(Runtimes.class)
    void anArrayMayHaveMoreElementsThanAnIntCounts(Runtimes kind) {
        long length = (1L << 31) + 100;
        try (ComputeRuntime compute =
                kind.builder().maxMemoryBytes(length + 4096).build()) {
            if (compute.device().limits().maxAllocationBytes() < length
                    || compute.memoryPool().statistics().maxBytes() < length) {
                assertThatExceptionOfType(RequestTooLargeException.class).isThrownBy(() -> compute.bytes(length));
                return;
            }
            ByteArray array = compute.bytes(length);
            long start = length - 3;
            array.upload(start, new byte[] {1, 2, 3}, 0, 3);
            compute.forEach(3, i -> array.set(start + i, (byte) (array.get(start + i) + array.length() % 1000 / 100)));
            assertThat(array.slice(length - 4, length).download()).containsExactly(0, 8, 9, 10);
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> PrivateKernel.of(LargeArrayTest.class, "clear")
                            .execute(compute, ExecutionConfiguration.create1D(1), array))
                    .withMessageContaining("more than an int can index");
            assertThatIllegalArgumentException().isThrownBy(array::download).withMessageContaining("slice");
        }
    }
}
