package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.kernel.Constant;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntBinaryOperator;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Helpers, constants, tables, local arrays, lambdas and method references. */
@ParameterizedClass
@EnumSource
record HelpersTest(Backend backend) {
    private static final long SEED = Long.parseLong("123456789012");
    private static final float GAIN = (float) Math.sqrt(3);
    private static final int SIZE = Integer.parseInt("5");
    private static final byte[] SQUARES = {0, 1, 4, 9, 16, 121, (byte) 144};
    private static final float[][] WEIGHTS = {{1, 2, 1}, {2, 4, 2}};
    private static final Step TWICE = x -> 2 * x;

    interface Step extends Serializable {
        int apply(int x);

        default Step then(Step next) {
            return x -> next.apply(apply(x));
        }

        static int thrice(int x) {
            return 3 * x;
        }
    }

    static class Base {
        static final int[] OFFSETS = {10, 20, 30};

        static int inherited(int x) {
            return x + OFFSETS[x % 3];
        }
    }

    static final class Derived extends Base {
        private static long mix(long a, int b, double c, boolean negate) {
            a += b;
            return (negate ? -a : a) + (long) c;
        }
    }

    private static int sum(int... values) {
        int sum = 0;
        for (int value : values) {
            sum += value;
        }
        return sum;
    }

    private static <T> T either(boolean first, T a, T b) {
        return first ? a : b;
    }

    private static int repeat(int times, int start, IntUnaryOperator step) {
        int value = start;
        for (int k = 0; k < times; k++) {
            value = step.applyAsInt(value);
        }
        return value;
    }

    private static int fold(int[] values, IntBinaryOperator operator) {
        int result = values[0];
        for (int k = 1; k < values.length; k++) {
            result = operator.applyAsInt(result, values[k]);
        }
        return result;
    }

    private static int[] digits(int value) {
        int[] digits = new int[4];
        for (int k = 0; value > 0; k++, value /= 10) {
            digits[k] = value % 10;
        }
        return digits;
    }

    @Test
    void staticHelpersConstantsAndTablesComeFromAnyClass() {
        backend.checkLongs(50, i -> new long[] {
            Derived.inherited(i),
            Derived.OFFSETS[i % 3],
            Derived.mix(SEED, i, i * GAIN, i % 2 == 0),
            Derived.mix(i, i, 0, true),
            Step.thrice(Step.thrice(i)),
            sum(),
            sum(i),
            sum(i, 2, SIZE),
            SQUARES[i % SQUARES.length],
            (long) WEIGHTS[i % 2][i % 3],
            WEIGHTS[0].length,
            either(i > 9, i, -i),
            either(i > 9, Derived.OFFSETS, ints())[1]
        });
    }

    private static int[] ints() {
        return Base.OFFSETS;
    }

    @Test
    void localArraysStartAsZerosEachTimeTheyAreMade() {
        backend.checkLongs(300, i -> {
            long total = 0;
            for (int round = 0; round < 4; round++) {
                int[] counts = new int[SIZE];
                counts[(i + round) % SIZE] += round + 1;
                for (int count : counts) {
                    total = total * 5 + count;
                }
            }
            boolean[] seen = new boolean[8];
            byte[] bytes = new byte[3];
            char[] chars = new char[3];
            short[] shorts = new short[3];
            double[][] grid = new double[3][4];
            seen[i % 8] = true;
            bytes[i % 3] = (byte) i;
            chars[i % 3] = (char) -i;
            shorts[i % 3] = (short) (i * 300);
            grid[i % 3][i % 4] = i;
            int[] first = digits(i);
            int[] second = digits(i * 7);
            return new long[] {
                total,
                seen[3] ? 1 : 0,
                bytes[1],
                chars[1],
                shorts[1],
                (long) grid[1][2],
                grid.length,
                grid[0].length,
                first[1],
                second[1],
                first[3],
                new int[0].length
            };
        });
    }

    @Test
    void localArraysCanBeSortedSwappedFilledAndCopied() {
        backend.checkLongs(100, i -> {
            int[] values = {i % 7, i % 5, 3, i % 11, -i % 4};
            for (int k = 1; k < values.length; k++) {
                int value = values[k];
                int at = k;
                for (; at > 0 && values[at - 1] > value; at--) {
                    values[at] = values[at - 1];
                }
                values[at] = value;
            }
            long[] row = new long[4];
            long[] next = new long[4];
            Arrays.fill(row, 1);
            for (int round = 0; round < i % 6; round++) {
                for (int k = 0; k < 4; k++) {
                    next[k] = row[k] + row[(k + 1) % 4] * k;
                }
                long[] old = row;
                row = next;
                next = old;
            }
            return new long[] {values[0], values[1], values[2], values[3], values[4], row[3], next[2]};
        });
    }

    @Test
    void lambdasAndMethodReferencesCanBePassedToHelpers() {
        int[] table = {3, 1, 4, 1, 5};
        backend.checkLongs(40, i -> {
            int offset = i * 3;
            IntUnaryOperator add = x -> x + offset + table[Math.floorMod(x, 5)];
            LongUnaryOperator magnitude = Math::abs;
            IntToDoubleFunction widening = Math::sqrt;
            Function<Integer, Integer> boxed = x -> x * x;
            Supplier<int[]> supplier = () -> table;
            int[] counter = {0};
            Runnable count = () -> counter[0] += offset;
            count.run();
            count.run();
            return new long[] {
                repeat(i, 1, add),
                repeat(3, i, Step::thrice),
                repeat(2, i, x -> repeat(3, x, y -> y + x)),
                fold(table, Integer::sum),
                fold(table, Math::max),
                fold(digits(i), (a, b) -> a * 10 + b),
                add.andThen(Step::thrice).compose(x -> -x).applyAsInt(i),
                magnitude.applyAsLong(-SEED),
                (long) widening.applyAsDouble(i),
                boxed.andThen(boxed).apply(i),
                supplier.get()[i % 5],
                counter[0]
            };
        });
    }

    @Test
    void serializableLambdasFromOutsideBringWhatTheyCapture() {
        for (int amount : new int[] {3, -8}) {
            Step shift = x -> x + amount;
            for (Step step : List.of(shift, shift.then(TWICE).then(Step::thrice))) {
                backend.checkLongs(20, i -> new long[] {step.apply(i), TWICE.apply(i)});
            }
        }
    }

    @Test
    void constantOfSizesAnArrayForEachValue() {
        for (int size : new int[] {2, 5, 2}) {
            backend.checkLongs(20, i -> {
                int[] window = new int[Constant.of(size)];
                window[i % window.length] = i;
                return new long[] {window.length, window[1]};
            });
        }
    }

    @Test
    void nestedLiteralsAreLocalArraysThatStartAfreshInEachIteration() {
        backend.checkLongs(50, i -> {
            long sum = 0;
            for (int iteration = 0; iteration < 3; iteration++) {
                int[][] weights = {{-1, 0, i}, {-2, i > 7 ? iteration : 9, 2}, new int[3]};
                weights[i % 3][iteration] += 5;
                for (int[] row : weights) {
                    sum = 31 * sum + row[0] - row[1] + 3L * row[2];
                }
            }
            boolean[][][] cube = {{{true, false}, {i > 3, true}}, new boolean[2][2]};
            return new long[] {sum, cube[i & 1][1][(i >> 1) & 1] ? 1 : 0, cube[1].length};
        });
    }

    @Test
    void boxesAnswerTheirOwnMethods() {
        Integer captured = 7;
        backend.checkLongs(Edges.COUNT, i -> {
            Integer whole = i;
            Long wide = (long) i;
            Float real = Edges.float1(i);
            Object other = wide;
            return new long[] {
                whole.equals(captured) ? 1 : 0,
                captured.equals(whole) ? 1 : 0,
                whole.equals(other) ? 1 : 0,
                greater(whole, captured),
                wide.hashCode(),
                real.isNaN() ? 1 : 0,
                real.isInfinite() ? 1 : 0,
                real.equals(0f) ? 1 : 0,
                real.compareTo(-0f)
            };
        });
    }

    private static <T extends Comparable<T>> T greater(T a, T b) {
        return a.compareTo(b) > 0 ? a : b;
    }

    @Test
    void aRangeIsFilledOrRefusedAsInJava() {
        backend.check(5, () -> new int[5][6], rows -> i -> Arrays.fill(rows[i], 1, i + 1, 9));
        int[] values = new int[4];
        assertThatIllegalArgumentException().isThrownBy(() -> backend.forEach(1, i -> Arrays.fill(values, 2, i, 9)));
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> backend.forEach(1, i -> Arrays.fill(values, i, 5, 9)));
        assertThat(values).containsOnly(0);
    }

    static class Rate {
        int apply(int x) {
            return x + 1;
        }
    }

    static final class DoubleRate extends Rate {
        @Override
        int apply(int x) {
            return 2 * x;
        }
    }

    @Test
    void aReferenceBoundOutsideTheKernelMeansItsObjectsMethod() {
        for (Rate rate : List.of(new Rate(), new DoubleRate())) {
            Step step = rate::apply;
            backend.checkLongs(10, i -> new long[] {step.apply(i)});
        }
    }
}
