package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.ItemKernel2D;
import io.dotcompute.kernel.ItemKernel3D;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The three ways in which a loop body can run, each compared with the plain Java loop. */
enum Backend {
    OPENCL(Runtimes.OPENCL),
    /** The JVM device, on the kernel's own bytecode. */
    JVM(Runtimes.JVM),
    /** The JVM device, on code made from the compiler's graph, as it is for a kernel that reads a field that can change. */
    JVM_GENERATED(Runtimes.JVM);

    interface Result extends Serializable {
        long of(int item);
    }

    interface Longs extends Serializable {
        long[] of(int item);
    }

    interface Floats extends Serializable {
        float[] of(int item);
    }

    interface Doubles extends Serializable {
        double[] of(int item);
    }

    private static final class Switch {
        boolean on = true;
    }

    private final Runtimes runtimes;

    Backend(Runtimes runtimes) {
        this.runtimes = runtimes;
    }

    ComputeRuntime runtime() {
        return runtimes.shared();
    }

    boolean flushesSubnormals() {
        return runtime().device().arithmeticGaps().stream().anyMatch(gap -> gap.contains("become zero"));
    }

    void forEach(int count, ItemKernel kernel) {
        Switch field = new Switch();
        runtime()
                .forEach(
                        count,
                        this != JVM_GENERATED
                                ? kernel
                                : i -> {
                                    if (field.on) {
                                        kernel.run(i);
                                    }
                                });
    }

    void forEach(int width, int height, ItemKernel2D kernel) {
        Switch field = new Switch();
        runtime()
                .forEach(
                        width,
                        height,
                        this != JVM_GENERATED
                                ? kernel
                                : (x, y) -> {
                                    if (field.on) {
                                        kernel.run(x, y);
                                    }
                                });
    }

    void forEach(int width, int height, int depth, ItemKernel3D kernel) {
        Switch field = new Switch();
        runtime()
                .forEach(
                        width,
                        height,
                        depth,
                        this != JVM_GENERATED
                                ? kernel
                                : (x, y, z) -> {
                                    if (field.on) {
                                        kernel.run(x, y, z);
                                    }
                                });
    }

    /** Runs a kernel, and the plain loop, each on fresh data, which must then be the same. */
    <T> void check(int count, Supplier<T> data, Function<T, ItemKernel> kernel) {
        T expected = data.get();
        IntStream.range(0, count).forEach(kernel.apply(expected)::run);
        assertThat(Objects.deepEquals(expected, data.get()))
                .as("the plain loop changes nothing")
                .isFalse();
        T actual = data.get();
        forEach(count, kernel.apply(actual));
        assertThat(actual).isEqualTo(expected);
    }

    /** Compares one result of each item. */
    void checkEach(int count, Result result) {
        long[] actual = new long[count];
        forEach(count, i -> actual[i] = result.of(i));
        assertThat(actual)
                .isEqualTo(IntStream.range(0, count).mapToLong(result::of).toArray());
    }

    /**
     * Runs each item in a launch of its own, which must give the plain call's result, or an exception with its class and text.
     * The text of a failed check also has the line and the item.
     */
    void checkOutcomes(int count, Result result) {
        for (int item = 0; item < count; item++) {
            int only = item;
            long[] actual = new long[1];
            Throwable expected = catchThrowable(() -> result.of(only));
            Throwable thrown = catchThrowable(() -> forEach(1, i -> actual[i] = result.of(only + i)));
            if (expected == null) {
                assertThat(thrown).as("item %d", item).isNull();
                assertThat(actual[0]).as("item %d", item).isEqualTo(result.of(item));
            }
            for (; expected != null; expected = expected.getCause(), thrown = thrown.getCause()) {
                assertThat(thrown).as("item %d", item).isExactlyInstanceOf(expected.getClass());
                if (!(expected instanceof NullPointerException)
                        || !String.valueOf(expected.getMessage()).startsWith("Cannot ")) {
                    assertThat(withoutPlace(thrown)).as("item %d", item).isEqualTo(withoutPlace(expected));
                }
            }
        }
    }

    static String withoutPlace(Throwable thrown) {
        return String.valueOf(thrown.getMessage())
                .replaceFirst(" at \\S+, item .*| \\(\\S+ (and \\S+ are|is) in .*", "");
    }

    /** Many results of each item in one kernel, since a build takes a driver up to a second. */
    void checkLongs(int count, Longs results) {
        long[][] rows = new long[count][results.of(0).length];
        forEach(count, i -> {
            long[] row = results.of(i);
            for (int k = 0; k < row.length; k++) {
                rows[i][k] = row[k];
            }
        });
        compare(count, rows[0].length, (i, k) -> rows[i][k], (i, k) -> results.of(i)[k]);
    }

    void checkFloats(int count, Floats results) {
        float[][] rows = floats(count, results);
        compare(count, rows[0].length, (i, k) -> rows[i][k], (i, k) -> results.of(i)[k]);
    }

    void checkDoubles(int count, Doubles results) {
        double[][] rows = doubles(count, results);
        compare(count, rows[0].length, (i, k) -> rows[i][k], (i, k) -> results.of(i)[k]);
    }

    float[][] floats(int count, Floats results) {
        float[][] rows = new float[count][results.of(0).length];
        forEach(count, i -> {
            float[] row = results.of(i);
            for (int k = 0; k < row.length; k++) {
                rows[i][k] = row[k];
            }
        });
        return rows;
    }

    double[][] doubles(int count, Doubles results) {
        double[][] rows = new double[count][results.of(0).length];
        forEach(count, i -> {
            double[] row = results.of(i);
            for (int k = 0; k < row.length; k++) {
                rows[i][k] = row[k];
            }
        });
        return rows;
    }

    /** Boxed numbers are equal when their bits are, or when both are NaN. */
    private static void compare(
            int items,
            int columns,
            BiFunction<Integer, Integer, Object> actual,
            BiFunction<Integer, Integer, Object> expected) {
        List<String> firstMismatches = new ArrayList<>();
        for (int k = 0; k < columns; k++) {
            for (int i = 0; i < items; i++) {
                if (!actual.apply(i, k).equals(expected.apply(i, k))) {
                    firstMismatches.add("result " + k + " of item " + i + " is " + actual.apply(i, k) + ", not "
                            + expected.apply(i, k));
                    break;
                }
            }
        }
        assertThat(firstMismatches).isEmpty();
    }
}
