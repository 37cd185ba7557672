package io.dotcompute.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AlgorithmsTest {
    @ParameterizedTest
    @EnumSource
    void inAScopeTheyShareJavaArraysWithItsLaunches(Runtimes runtime) {
        float[] values = new float[10_000];
        runtime.shared().inScope(scope -> {
            Algorithms algorithms = Algorithms.on(scope);
            scope.forEach(values.length, i -> values[i] = i % 2);
            assertThat(algorithms.sum(values)).isEqualTo(5000);
            algorithms.sort(values);
            algorithms.inclusiveScan(values);
            assertThat(algorithms.argMax(values)).isEqualTo(9999);
        });
        assertThat(new float[] {values[4999], values[5000], values[9999]}).containsExactly(0, 1, 5000);
    }

    @Test
    void scratchMemoryGoesBackAfterEachCallEvenInAScope() {
        try (ComputeRuntime compute = Runtimes.OPENCL.builder().build()) {
            compute.inScope(scope -> {
                FloatArray values = scope.upload(Runtimes.ramp(20_000));
                Algorithms algorithms = Algorithms.on(scope);
                long before = compute.memoryPool().statistics().liveBytes();
                algorithms.sort(values);
                assertThat(algorithms.sum(values)).isPositive();
                assertThat(algorithms.mapReduce(
                                9,
                                new ReductionTest.Affine(1, 0),
                                i -> new ReductionTest.Affine(1, i),
                                ReductionTest.Affine::then))
                        .isEqualTo(new ReductionTest.Affine(1, 36));
                assertThat(compute.memoryPool().statistics().liveBytes()).isEqualTo(before);
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void aSliceMayStartAnywhereAndItsNeighboursStay(Target target) {
        float[] expected = Runtimes.ramp(9000);
        try (FloatArray whole = target.compute().upload(expected)) {
            FloatArray slice = whole.slice(3, 8990);
            target.algorithms().sort(slice);
            target.algorithms().inclusiveScan(slice);
            Arrays.sort(expected, 3, 8990);
            for (int i = 4; i < 8990; i++) {
                expected[i] += expected[i - 1];
            }
            assertThat(whole.download()).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @EnumSource
    void manyThreadsShareOneInstance(Runtimes runtime) {
        Algorithms algorithms = Algorithms.on(runtime.shared());
        List<CompletableFuture<Boolean>> sorts = IntStream.range(0, 8)
                .mapToObj(seed -> CompletableFuture.supplyAsync(
                        () -> {
                            int[] keys = new Random(seed).ints(10_000).toArray();
                            int[] expected = IntStream.of(keys).sorted().toArray();
                            algorithms.sort(keys);
                            return Arrays.equals(keys, expected);
                        },
                        task -> new Thread(task).start()))
                .toList();
        assertThat(sorts).allMatch(CompletableFuture::join);
    }

    @Test
    void wrongArgumentsAreNamed() {
        Algorithms on = Target.JVM.algorithms();
        float[] six = new float[6];
        float[] two = new float[2];
        refuses(() -> on.dot(six, two), "'b' has 2 elements, but needs 6");
        refuses(() -> on.sort(six, new int[5]), "'values' has 5 elements, but needs 6");
        refuses(() -> on.sort(six, new byte[6]), "not a byte[]");
        refuses(() -> on.sort(six, six), "'values' shares elements with 'keys'");
        refuses(() -> on.topK(six, 4, 1, two, new int[2]), "do not make 4 equal rows");
        refuses(() -> on.topK(six, 2, 4, two, new int[2]), "a row has only 3");
        refuses(() -> on.topK(six, 2, 1, two, new int[3]), "'topIndices' has 3 elements, but needs 2");
        refuses(() -> on.histogram(six, 0, 0f, 1f), "'bins' must be from 1");
        refuses(() -> on.histogram(six, 4, 1f, 0f), "finite and in order");
        refuses(() -> on.histogram(six, 4, 0f, Float.NaN), "finite and in order");
        refuses(() -> on.matvec(six, two, new float[2]), "'matrix' has 6 elements, but needs 4");
        refuses(() -> on.matmul(six, six, new float[4], 2, 2, -3), "'k' must be at least 0");
        refuses(() -> on.matmul(six, six, two, 2, 2, 3), "'c' has 2 elements, but needs 4");
        refuses(() -> on.matmul(two, new float[1], two, 2, 1, 1), "'c' shares elements with 'a'");
        refuses(() -> on.mapReduce(-1, 0, i -> i, Integer::sum), "'count' must be at least 0");
        refuses(() -> on.mapReduce(1, "", i -> "", (a, b) -> a), "not a String");
        assertThatThrownBy(() -> on.sum((int[]) null)).hasMessage("The array 'values' is null");
    }

    @Test
    void aFiltersTargetMustBeLongEnoughAndApart() {
        Algorithms on = Target.JVM.algorithms();
        try (IntArray values = Runtimes.JVM.shared().upload(new int[] {1, 2, 3, 4, 5, 6})) {
            refuses(
                    () -> on.filter(values.slice(0, 4), values.slice(4, 6), value -> value > 1),
                    "'target' has 2 elements, but 3 meet");
            refuses(() -> on.filter(values.slice(0, 4), values.slice(3, 6), value -> value > 1), "shares elements");
            assertThat(values.download()).containsExactly(1, 2, 3, 4, 5, 6);
        }
    }

    private static void refuses(Runnable call, String cause) {
        assertThatIllegalArgumentException().isThrownBy(call::run).withMessageContaining(cause);
    }
}
