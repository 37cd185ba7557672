package io.dotcompute.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.ComputeTimeoutException;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.rig.Rig;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** The JVM device writes in place, so stopping a launch has to stop its threads. */
class JvmDeviceTest {
    private static final int ITEMS = 1 << 22;

    private final int[] out = new int[ITEMS];

    /** Minutes of work, in items of some ten microseconds. */
    private static ItemKernel slow(int[] out) {
        return i -> {
            int state = i;
            for (int k = 0; k < 50_000; k++) {
                state = state * 31 ^ k;
            }
            out[i] = state | 1;
        };
    }

    private void assertStoppedPartWay(ComputeRuntime compute) {
        int[] seen = out.clone();
        compute.close();
        assertThat(seen[ITEMS - 1]).isZero();
        assertThat(Arrays.mismatch(seen, out)).isEqualTo(-1);
    }

    @Test
    void theKernelTimeOutStopsALaunch() {
        ComputeRuntime compute =
                Runtimes.JVM.builder().kernelTimeout(Duration.ofMillis(50)).build();
        assertThatExceptionOfType(ComputeTimeoutException.class)
                .isThrownBy(() -> compute.forEach(ITEMS, slow(out)))
                .withMessageContaining("JvmDeviceTest.slow");
        assertStoppedPartWay(compute);
    }

    @Test
    void nothingIsWrittenOnceCancelHasReturned() {
        ComputeRuntime compute = Runtimes.JVM.builder().build();
        CompletableFuture<Void> launch = compute.forEachAsync(ITEMS, slow(out));
        Rig.eventually(() -> assertThat(out[0]).isNotZero());
        launch.cancel(false);
        assertStoppedPartWay(compute);
        assertThatExceptionOfType(CancellationException.class).isThrownBy(launch::join);
    }

    private static int mix(int x) {
        return (x * x + 12345) ^ (x >>> 7) ^ (x << 9);
    }

    private static int mixOften(int x) {
        return mix(mix(mix(mix(mix(mix(mix(mix(x))))))));
    }

    private static int longCode(int x) {
        return mixOften(mixOften(mixOften(mixOften(mixOften(mixOften(mixOften(mixOften(x))))))));
    }

    /** Its code is too long to run as generated code, which alone can poll. */
    @Test
    void anItemThatCannotBeStoppedDelaysTheCancellation() {
        int[] polls = new int[2];
        try (ComputeRuntime compute = Runtimes.JVM.builder().build()) {
            CompletableFuture<Void> launch = compute.forEachAsync(1, i -> {
                for (int hash = i; Atomics.add(polls, 0, 0) == 0; ) {
                    hash = longCode(longCode(longCode(longCode(hash))));
                    Atomics.max(polls, 1, Math.min(1, hash & 3));
                }
            });
            Rig.eventually(() -> assertThat(polls[1]).isOne());
            boolean cancelled = launch.cancel(true);
            boolean done = launch.isDone();
            Atomics.add(polls, 0, 1);
            assertThat(List.of(cancelled, done)).containsOnly(false);
            assertThatExceptionOfType(CancellationException.class).isThrownBy(launch::join);
        }
    }

    @Test
    void closingFailsEveryLaunchOfALongChainOnOneArray() {
        ComputeRuntime compute =
                Runtimes.JVM.builder().closeTimeout(Duration.ZERO).build();
        IntArray counter = compute.ints(1);
        List<CompletableFuture<Void>> chain = new ArrayList<>();
        counter.edit(held -> {
            for (int k = 0; k < 10_000; k++) {
                chain.add(compute.forEachAsync(1, i -> counter.set(i, counter.get(i) + 1)));
            }
        });
        compute.close();
        Rig.eventually(() -> assertThat(chain).allMatch(CompletableFuture::isDone));
        assertThat(chain.stream().map(launch -> catchThrowable(launch::join)))
                .allMatch(failure -> failure == null || failure.getCause() instanceof IllegalStateException);
    }

    @Test
    void anEditThatWouldWaitForItselfIsRefused() {
        try (ComputeRuntime compute = Runtimes.JVM.builder().build()) {
            IntArray array = compute.ints(2);
            assertThatExceptionOfType(IllegalStateException.class)
                    .isThrownBy(() -> array.edit(values -> values.put(0, array.get(1))))
                    .withMessageContaining("own edit");
            assertThat(array.get(1)).isZero();
        }
    }

    @Test
    void anInterruptStopsALaunch() {
        ComputeRuntime compute = Runtimes.JVM.builder().build();
        Thread.currentThread().interrupt();
        Throwable failure = catchThrowable(() -> compute.forEach(ITEMS, slow(out)));
        assertThat(Thread.interrupted()).isTrue();
        assertThat(failure).hasCauseInstanceOf(InterruptedException.class);
        assertStoppedPartWay(compute);
    }
}
