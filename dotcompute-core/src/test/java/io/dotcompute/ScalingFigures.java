package io.dotcompute;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.device.Device;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Prints the figures of docs/scaling.md. It runs only when named. */
class ScalingFigures {
    private static final int BUDGET = 32 << 20;
    private static final int REPEATS = 9;

    private static double medianMillis(Runnable work) {
        work.run();
        work.run();
        return IntStream.range(0, REPEATS)
                .mapToDouble(repeat -> {
                    long start = System.nanoTime();
                    work.run();
                    return (System.nanoTime() - start) / 1e6;
                })
                .sorted()
                .toArray()[REPEATS / 2];
    }

    @Test
    void dataLargerThanTheBudget() {
        for (int times : new int[] {2, 5, 10, 20}) {
            int n = BUDGET / 8 * times;
            float[] x = Runtimes.ramp(n);
            float[] y = new float[n];
            for (long budget : new long[] {BUDGET, 9L * n}) {
                try (ComputeRuntime compute =
                        Runtimes.OPENCL.builder().maxMemoryBytes(budget).build()) {
                    Arrays.fill(y, 0);
                    double millis = medianMillis(() -> compute.forEach(n, i -> y[i] = 2 * x[i]));
                    assertThat(IntStream.range(0, n).allMatch(i -> y[i] == 2 * x[i]))
                            .isTrue();
                    System.out.printf(
                            "%d MiB of arrays, budget %d MiB: %.1f ms, peak %.1f MiB%n",
                            (8L * n) >> 20,
                            budget >> 20,
                            millis,
                            compute.memoryPool().statistics().peakLiveBytes() / 0x1p20);
                }
            }
        }
    }

    @Test
    void severalDevices() {
        List<Device> devices = Device.all().stream()
                .filter(device -> device.type() == Runtimes.OPENCL.device().type())
                .toList();
        for (int count = 1; count <= devices.size(); count++) {
            List<ComputeRuntime> members = devices.stream()
                    .limit(count)
                    .map(device -> ComputeRuntime.builder().device(device).build())
                    .toList();
            try (ComputeRuntime group = ComputeRuntime.group(members)) {
                List<int[]> results =
                        Stream.generate(() -> new int[256]).limit(64).toList();
                double millis = medianMillis(() -> results.stream()
                        .map(out -> group.forEachAsync(256, i -> out[i] = churn(i)))
                        .toList()
                        .forEach(CompletableFuture::join));
                int[] expected =
                        IntStream.range(0, 256).map(ScalingFigures::churn).toArray();
                assertThat(results).allSatisfy(out -> assertThat(out).isEqualTo(expected));
                System.out.printf(
                        "%d of %s: 64 launches in %.0f ms, shared as %s%n",
                        count,
                        devices.get(0),
                        millis,
                        members.stream()
                                .map(member -> member.kernelStatistics().get(0).launches())
                                .toList());
            } finally {
                members.forEach(ComputeRuntime::close);
            }
        }
    }

    private static int churn(int seed) {
        int state = seed;
        for (int k = 0; k < 20_000; k++) {
            state = state * 31 ^ k;
        }
        return state;
    }
}
