package io.dotcompute.language;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.launch.ExecutionConfiguration.create2D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.program.Program;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Local memory in two dimensions or sized by the group, and objects that live across barriers. */
@ParameterizedClass
@EnumSource
record GroupMemoryTest(Runtimes runtimes) {
    private static final int GROUP = 8;

    static final class Tiles {
        @Kernel
        static void mirror(int[] out, int column) {
            int width = WorkItem.localSize(0);
            int height = WorkItem.localSize(1);
            int[][] tile = LocalMemory.ints(height, width + 1);
            int x = WorkItem.localId(0);
            int y = WorkItem.localId(1);
            int item = WorkItem.globalId(1) * WorkItem.globalSize(0) + WorkItem.globalId(0);
            tile[y][x] = item;
            WorkItem.barrier();
            out[item] = tile[height - 1 - y][width - 1 - x] + tile[y][column] + 1000 * tile.length;
        }
    }

    static final class Total {
        long sum;

        void step(int item, int round) {
            sum += fibonacci(item % 7 + round);
            try {
                sum += 10 / (item % 3);
            } catch (ArithmeticException e) {
                sum++;
            }
        }

        private static int fibonacci(int n) {
            return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
        }

        @Kernel
        static void exchange(long[] out) {
            long[] shared = LocalMemory.longs(WorkItem.localSize(0));
            int item = WorkItem.globalId(0);
            Total own = new Total();
            Total other = item % 2 == 0 ? own : new Total();
            for (int round = 0; round < 3; round++) {
                other.step(item, round);
                shared[WorkItem.localId(0)] = other.sum;
                WorkItem.barrier();
                own.sum += shared[(WorkItem.localId(0) + 1) % shared.length];
                WorkItem.barrier();
            }
            out[item] = own.sum * 1000 + other.sum;
        }
    }

    private void run(Class<?> owner, String kernel, ExecutionConfiguration configuration, Object... arguments) {
        try (Program program = runtimes.shared().compiler().compileAll(owner)) {
            runtimes.shared().execute(program.kernel(kernel), configuration, arguments);
        }
    }

    @Test
    void aTileFollowsTheShapeOfTheGroup() {
        for (int[] group : new int[][] {{4, 3}, {2, 6}}) {
            int width = group[0];
            int height = group[1];
            int[] out = new int[8 * 6];
            run(Tiles.class, "mirror", create2D(8, 6, width, height), out, width);
            assertThat(out)
                    .isEqualTo(IntStream.range(0, out.length)
                            .map(item -> mirrored(item / 8, height) * 8 + mirrored(item % 8, width) + 1000 * height)
                            .toArray());
        }
    }

    private static int mirrored(int id, int size) {
        return id - id % size + size - 1 - id % size;
    }

    @Test
    void aColumnPastItsRowIsOutOfBounds() {
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> run(Tiles.class, "mirror", create2D(8, 6, 4, 3), new int[8 * 6], 5))
                .withMessageStartingWith("Index 5 out of bounds for length 5");
    }

    @Test
    void objectsRecursionAndHandlersWorkBetweenBarriers() {
        Total[] own =
                IntStream.range(0, 2 * GROUP).mapToObj(item -> new Total()).toArray(Total[]::new);
        Total[] other = IntStream.range(0, own.length)
                .mapToObj(item -> item % 2 == 0 ? own[item] : new Total())
                .toArray(Total[]::new);
        for (int round = 0; round < 3; round++) {
            long[] shared = new long[own.length];
            for (int item = 0; item < own.length; item++) {
                other[item].step(item, round);
                shared[item] = other[item].sum;
            }
            for (int item = 0; item < own.length; item++) {
                own[item].sum += shared[item - item % GROUP + (item + 1) % GROUP];
            }
        }
        long[] out = new long[own.length];
        run(Total.class, "exchange", create1D(out.length, GROUP), (Object) out);
        assertThat(out)
                .isEqualTo(IntStream.range(0, out.length)
                        .mapToLong(item -> own[item].sum * 1000 + other[item].sum)
                        .toArray());
    }
}
