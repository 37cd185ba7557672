package io.dotcompute.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.launch.KernelLauncher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Threads that own random parts of one matrix update them at once: in launches, in scopes and in plain Java. */
class SharedArraysTest {
    private static final int THREADS = 3;
    private static final int SEEDS = Integer.getInteger("fuzz.sharedArrays", 60);

    /** One update of some elements, as a launch and as a loop. */
    private record Step(Consumer<KernelLauncher> launch, Consumer<int[][]> loop) {}

    @ParameterizedTest
    @EnumSource
    void noUpdateIsLost(Runtimes kind) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try (ComputeRuntime small = kind.builder().maxMemoryBytes(1 << 20).build()) {
            for (int seed = 0; seed < SEEDS; seed++) {
                run(seed, kind.shared(), small, threads);
            }
        } finally {
            threads.shutdown();
        }
    }

    private static void run(int seed, ComputeRuntime compute, ComputeRuntime small, ExecutorService threads)
            throws Exception {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        int share = 1 + random.nextInt(new int[] {8, 3000, 150_000}[random.nextInt(3)]);
        int[][] matrix = new int[1 + random.nextInt(3)][];
        Arrays.setAll(matrix, r -> random.ints((long) THREADS * share, 0, 4).toArray());
        int[][] expected = Arrays.stream(matrix).map(int[]::clone).toArray(int[][]::new);
        boolean interleaved = random.nextBoolean();
        List<Callable<Void>> tasks = new ArrayList<>();
        for (int thread = 0; thread < THREADS; thread++) {
            int mode = random.nextInt(4);
            List<Step> steps = new ArrayList<>();
            for (int left = 1 + random.nextInt(5); left > 0; left--) {
                int skipped = random.nextBoolean() ? 0 : random.nextInt(share);
                int count = random.nextBoolean() ? share - skipped : 1 + random.nextInt(share - skipped);
                int from = interleaved ? thread + THREADS * skipped : thread * share + skipped;
                // Only the first three kinds can run in chunks.
                int kind = random.nextInt(mode == 3 ? 3 : 4);
                steps.add(step(kind, random, matrix, from, interleaved ? THREADS : 1, count));
            }
            steps.forEach(step -> step.loop.accept(expected));
            tasks.add(() -> {
                switch (mode) {
                    case 0 -> steps.forEach(step -> step.loop.accept(matrix));
                    case 1 -> steps.forEach(step -> step.launch.accept(compute));
                    case 2 -> compute.inScope(scope -> steps.forEach(step -> step.launch.accept(scope)));
                    default -> steps.forEach(step -> step.launch.accept(small));
                }
                return null;
            });
        }

        for (Future<Void> task : threads.invokeAll(tasks)) {
            task.get();
        }

        for (int r = 0; r < matrix.length; r++) {
            assertThat(Arrays.mismatch(matrix[r], expected[r]))
                    .as("the first wrong element of row %d with seed %d", r, seed)
                    .isEqualTo(-1);
        }
    }

    private static Step step(int kind, Random random, int[][] matrix, int from, int stride, int count) {
        int r = random.nextInt(matrix.length);
        int[] row = matrix[r];
        int value = random.nextInt(4);
        int[] places = IntStream.range(0, count)
                .filter(i -> kind < 3 || random.nextBoolean())
                .map(i -> from + stride * i)
                .toArray();
        Consumer<KernelLauncher> launch = switch (kind) {
            case 0 -> on -> on.forEach(count, i -> row[from + stride * i] = next(row[from + stride * i], value));
            case 1 ->
                on -> on.forEach(count, i -> matrix[r][from + stride * i] = next(matrix[r][from + stride * i], value));
            case 2 ->
                on -> on.forEach(count, i -> {
                    if (row[from + stride * i] != value) {
                        row[from + stride * i] = next(row[from + stride * i], value);
                    }
                });
            default -> on -> on.forEach(places.length, i -> row[places[i]] = next(row[places[i]], value));
        };
        return new Step(launch, target -> {
            for (int at : places) {
                target[r][at] = kind == 2 && target[r][at] == value ? value : next(target[r][at], value);
            }
        });
    }

    /** Values are few, so that elements often return to what they were. */
    private static int next(int old, int value) {
        return (3 * old + value) & 3;
    }
}
