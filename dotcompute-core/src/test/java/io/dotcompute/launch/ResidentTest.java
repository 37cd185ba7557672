package io.dotcompute.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.kernel.IntArray;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ResidentTest {
    private final ComputeRuntime compute = Runtimes.OPENCL.builder().build();

    @AfterEach
    void close() {
        compute.close();
    }

    private Supplier<IntArray> pair(int value) {
        return () -> compute.upload(new int[] {value, value});
    }

    @Test
    void aReplacedValueLastsUntilItsLastLeaseCloses() {
        Resident<IntArray> resident = compute.resident(pair(1));
        Resident.Lease<IntArray> old = resident.lease();
        IntArray oldArray = old.get();
        resident.replace(pair(2));
        assertThatIllegalArgumentException().isThrownBy(() -> resident.replace(() -> compute.ints(-1)));
        try (Resident.Lease<IntArray> fresh = resident.lease()) {
            resident.close();
            assertThat(List.of(oldArray.get(0), fresh.get().get(0))).containsExactly(1, 2);
        }
        old.close();
        old.close();
        assertThat(compute.memoryPool().statistics().liveBytes()).isZero();
        assertThatIllegalStateException().isThrownBy(old::get);
        assertThatIllegalStateException().isThrownBy(resident::lease);
        assertThatIllegalStateException().isThrownBy(() -> resident.replace(pair(3)));
    }

    @Test
    void readersNeverSeeAClosedValueWhileItIsReplaced() {
        try (Resident<IntArray> resident = compute.resident(pair(0))) {
            CompletableFuture<Void> writer = CompletableFuture.runAsync(
                    () -> IntStream.rangeClosed(1, 300).forEach(i -> resident.replace(pair(i))));
            for (int latest = 0; latest < 300 && !writer.isCompletedExceptionally(); ) {
                try (Resident.Lease<IntArray> lease = resident.lease()) {
                    assertThat(lease.get().get(0)).isGreaterThanOrEqualTo(latest);
                    latest = lease.get().get(1);
                }
            }
            writer.join();
        }
        assertThat(compute.memoryPool().statistics().liveBytes()).isZero();
    }
}
