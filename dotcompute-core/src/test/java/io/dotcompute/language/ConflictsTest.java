package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.KernelTranslationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource
record ConflictsTest(Runtimes runtimes) {
    private static final int N = 64;

    private void assertRefused(Runnable launch) {
        assertThatExceptionOfType(KernelTranslationException.class)
                .isThrownBy(launch::run)
                .withMessageContainingAll("ConflictsTest.java:", "depend on one another", "Atomics or Algorithms");
    }

    @Test
    void provenConflictsAreRefusedBeforeAnythingIsWritten() {
        ComputeRuntime compute = runtimes.shared();
        int[] a = indices(N + 1);
        int[] alias = a;
        int[] sum = new int[4];
        int[][] grid = new int[N][N];
        assertRefused(() -> compute.forEach(N, i -> sum[0] *= a[i]));
        assertRefused(() -> compute.forEach(N, i -> a[i] = sum[1]++));
        assertRefused(() -> compute.forEach(N, i -> {
            sum[2] += i;
            a[i] = sum[2];
        }));
        assertRefused(() -> compute.forEach(N, i -> {
            sum[3] += i;
            sum[3] ^= i;
        }));
        assertRefused(() -> compute.forEach(N, i -> sum[0] = i));
        assertRefused(() -> compute.forEach(N, i -> a[i + 1] = a[i]));
        assertRefused(() -> compute.forEach(N, i -> a[i] = a[N - 1 - i]));
        assertRefused(() -> compute.forEach(N, i -> a[i] -= a[0]));
        assertRefused(() -> compute.forEach(N, i -> a[i / 2] = i));
        assertRefused(() -> compute.forEach(N, i -> a[i] = alias[i + 1]));
        assertRefused(() -> compute.forEach(N, i -> {
            if (i > 0) {
                a[i] += a[i - 1];
            }
        }));
        assertRefused(() -> compute.forEach(N, N, (x, y) -> a[y] = 2 * a[y] + grid[y][x]));
        assertRefused(() -> compute.forEach(N - 1, N - 1, (x, y) -> grid[y][x] = grid[y + 1][x]));
        assertThat(a).isEqualTo(indices(N + 1));
        assertThat(sum).containsOnly(0);
    }

    @Test
    void itemsThatOnlySeemToConflictAreAccepted() {
        Backend.valueOf(runtimes.name())
                .check(
                        N,
                        () -> new int[][] {indices(2 * N), indices(2 * N), indices(N), new int[2], new int[N]},
                        arrays -> {
                            int[] halves = arrays[0];
                            int[] pairs = arrays[1];
                            int[] reversed = arrays[2];
                            int[] flags = arrays[3];
                            int[] scattered = arrays[4];
                            int[] places = Kernels.ints(N, i -> i * 5 % N);
                            return i -> {
                                halves[i] += halves[i + N];
                                pairs[2 * i] = pairs[2 * i + 1];
                                if (i < N / 2) {
                                    int first = reversed[i];
                                    reversed[i] = reversed[N - 1 - i];
                                    reversed[N - 1 - i] = first;
                                }
                                if (i == 7) {
                                    flags[0] += i;
                                }
                                if (places[i] > 10) {
                                    flags[1] = 1;
                                }
                                scattered[places[i]] += i;
                            };
                        });
    }

    @Test
    void oneItemCannotConflictWithItself() {
        int[] sum = {5};
        runtimes.shared().forEach(1, i -> sum[0] += 2);
        assertThat(sum).containsExactly(7);
    }
}
