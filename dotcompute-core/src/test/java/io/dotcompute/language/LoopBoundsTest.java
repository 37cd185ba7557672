package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.ItemKernel;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Loops whose bounds come from data, so that one test on the device chooses between a checked and an unchecked loop. */
@ParameterizedClass
@EnumSource
record LoopBoundsTest(Backend backend) {
    private static final int FORMS = 8;

    @Test
    void longCountersTakeTheirValuesAtAnyDistanceFromZero() {
        long[] starts = {0, -5, Integer.MAX_VALUE - 3, 1L << 40, -(1L << 61) - 2, Long.MIN_VALUE, Long.MAX_VALUE - 40};
        long[] spans = {0, 1, 7, 33, -1, -(1L << 32) + 9, -(1L << 31)};
        backend.checkLongs(starts.length * spans.length, i -> {
            long from = starts[i / spans.length];
            long to = from == Long.MIN_VALUE
                    ? from + Math.max(0, spans[i % spans.length])
                    : from + spans[i % spans.length];
            long[] results = new long[4];
            long k = from;
            for (; k < to; k++) {
                results[0] = results[0] * 31 + k;
            }
            results[1] = k;
            for (k = from; k <= to; k += 3) {
                results[2] = results[2] * 31 + k;
            }
            // Longer than an int can count, but left early.
            for (k = from; k < Long.MAX_VALUE; k += 2) {
                if (k - from > i % 9) {
                    break;
                }
            }
            results[3] = k;
            return results;
        });
    }

    @Test
    void aWindowThatReachesBeforeTheArrayFailsAsInJava() {
        int[] table = {3, 50, 700, 9000, 1, 2, 3, 4};
        for (int start : new int[] {2, 0, -1, Integer.MAX_VALUE}) {
            backend.checkOutcomes(3, i -> {
                int item = i & 3;
                long sum = 0;
                for (int k = 0; k < Math.min(table.length, item + 1); k++) {
                    sum += table[start + item - k];
                }
                return sum;
            });
            backend.checkOutcomes(3, i -> {
                int item = i & 3;
                long sum = 0;
                for (int k = 0; k <= Math.min(table.length, item + 1); k++) {
                    sum += table[start + item - k];
                }
                return sum;
            });
        }
    }

    @Test
    void aWalkThroughParallelArraysFailsAtTheShortOneAsInJava() {
        int[] next = {1, 2, 0, 4, 5, 0, 9, -2, 3};
        for (int length : new int[] {0, 2, 4, 5, 9, 12}) {
            int[] weights = Kernels.ints(length, k -> 7 * k + 1);
            int[] extras = Kernels.ints(12 - length, k -> k * k);
            for (int start : new int[] {0, 3, 6, 7, 8, 10}) {
                backend.checkOutcomes(1, i -> {
                    long sum = 0;
                    for (int node = start + i; next[node] != 0; node = next[node]) {
                        sum = sum * 31 + weights[node];
                    }
                    return sum;
                });
                // The first check runs in only some iterations, so it shows nothing about the later ones.
                backend.checkOutcomes(1, i -> {
                    long sum = 0;
                    int node = start + i;
                    do {
                        if ((node & 1) == 1) {
                            sum += extras[node];
                        }
                        sum = sum * 31 + weights[node];
                        node = next[node];
                    } while (node != 0);
                    return sum;
                });
            }
        }
    }

    @Test
    void emptyFullAndWrappingLoopsEndAsInJava() {
        int[] table = {3, 50, 700, 9000};
        int[] given = new int[4];
        int[] out = new int[2];
        ItemKernel kernel = i -> {
            int from = given[1];
            int to = given[2];
            int base = given[3];
            int k = from;
            int sum = 0;
            switch (given[0]) {
                case 0 -> {
                    for (; k < to; k++) {
                        sum += table[k - base];
                    }
                }
                case 1 -> {
                    for (; k <= to; k++) {
                        sum += table[k - base];
                    }
                }
                case 2 -> {
                    for (; k >= to; k--) {
                        sum += table[k - base];
                    }
                }
                case 3 -> {
                    for (; k < to; k += 3) {
                        sum += table[k - base];
                    }
                }
                case 4 -> {
                    for (; k > to; k -= 2) {
                        sum += table[base - k];
                    }
                }
                case 5 -> {
                    for (; k < to; k++) {
                        sum += table[base - k];
                    }
                }
                case 6 -> {
                    while (k++ < to) {
                        sum += table[k - base];
                    }
                }
                default -> {
                    while (k-- > to) {
                        sum += table[k - base];
                    }
                }
            }
            out[2 * i] = sum;
            out[2 * i + 1] = k < from ? -1 : 1;
        };
        int[] bounds = {Integer.MIN_VALUE, Integer.MIN_VALUE + 2, -1, 0, 3, 4, Integer.MAX_VALUE - 2, Integer.MAX_VALUE
        };
        for (int form = 0; form < FORMS; form++) {
            for (int from : bounds) {
                for (int to : bounds) {
                    for (int offset : new int[] {1 - table.length, 0, 1, table.length - 1}) {
                        System.arraycopy(new int[] {form, from, to, from + offset}, 0, given, 0, given.length);
                        assertThat(outcome(() -> backend.forEach(1, kernel), out))
                                .as("form, from, to and base %s", Arrays.toString(given))
                                .isEqualTo(outcome(() -> kernel.run(0), out));
                    }
                }
            }
        }
    }

    private static String outcome(Runnable loop, int[] out) {
        Arrays.fill(out, 0);
        try {
            loop.run();
            return Arrays.toString(out);
        } catch (ArrayIndexOutOfBoundsException e) {
            return "out of bounds";
        }
    }
}
