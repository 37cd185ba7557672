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
