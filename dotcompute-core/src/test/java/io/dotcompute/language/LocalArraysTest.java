package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.KernelLimits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Arrays that a kernel makes with sizes, rows or lifetimes that are only known at run time. */
@ParameterizedClass
@EnumSource
record LocalArraysTest(Backend backend) {
    private static long hash(int[] values) {
        long hash = values.length;
        for (int value : values) {
            hash = hash * 31 + value;
        }
        return hash;
    }

    @Test
    void theSizeMayVaryAndIsChecked() {
        backend.checkOutcomes(6, i -> {
            int[] values = new int[3 - i % 5];
            int[][] square = new int[i + 1][i + 2];
            square[i][i + 1] = 4;
            values[1] = square[i][i + 1] + square[0].length;
            return hash(values);
        });
    }

    @Test
    void elementsThatSomePathLeavesUnwrittenAreZero() {
        backend.checkLongs(32, i -> {
            long[] sums = new long[4];
            for (int round = 0; round < 3; round++) {
                int[] sometimes = new int[3];
                int[] cutShort = new int[5];
                int[] scattered = new int[4];
                int[] shifted = new int[6];
                for (int k = 0; k < 3; k++) {
                    if (k != 1 || (i + round) % 2 == 0) {
                        sometimes[k] = i + 1;
                    }
                }
                for (int k = 0; k < 5 && k != i - round; k++) {
                    cutShort[k] = k + 1;
                }
                scattered[(i + round) & 3] = 7;
                for (int k = 5; k > 0; k--) {
                    shifted[k] = shifted[k - 1] + round + 1;
                }
                sums[0] += hash(sometimes);
                sums[1] += hash(cutShort);
                sums[2] += scattered[(i >> 2) & 3];
                sums[3] += hash(shifted);
            }
            return sums;
        });
    }

    @Test
    void theLengthHasAnAdjustableLimit() {
        int[] out = new int[2];
        assertThatExceptionOfType(RequestTooLargeException.class)
                .isThrownBy(() -> backend.forEach(2, i -> out[i] = new int[128 + i].length))
                .withMessageContainingAll("129", "128", "LocalArraysTest.java:", "KernelLimits.arrayLength");
        backend.forEach(2, i -> {
            KernelLimits.arrayLength(1000);
            int[] values = new int[999 + i];
            values[998] = 5;
            out[i] = values[values.length - 1];
        });
        assertThat(out).containsExactly(5, 0);
    }

    @Test
    void arraysMadeInALoopOutliveTheirIteration() {
        backend.checkEach(10, i -> {
            int[] older = {1};
            int[] row = {1, 1};
            for (int k = 0; k < i; k++) {
                int[] next = new int[row.length + 1];
                for (int at = 0; at < row.length; at++) {
                    next[at] += row[at];
                    next[at + 1] += row[at] + older[0];
                }
                older = k % 3 == 0 ? older : row;
                row = next;
            }
            return hash(row) * 7 + hash(older);
        });
    }

    @Test
    void rowsAreMadeOneByOneSharedAndSwapped() {
        backend.checkEach(8, i -> {
            int[][] triangle = new int[4][];
            for (int row = 0; row < triangle.length; row++) {
                triangle[row] = new int[row + 1];
                triangle[row][i % (row + 1)] = row + i;
            }
            int[][] matrix = new int[3][2];
            matrix[1][1] = i;
            int[] swapped = matrix[i % 3];
            matrix[i % 3] = matrix[1];
            matrix[1] = swapped;
            int[][] literal = {{i}, swapped, swapped};
            literal[1][0] = 9;
            return hash(triangle[i % 4]) + 7 * hash(matrix[1]) + 11 * hash(matrix[0]) + 13 * hash(literal[i % 3]);
        });
    }

    @Test
    void cloneAndArraycopy() {
        int[] captured = {3, 1, 4, 1, 5, 9};
        backend.checkOutcomes(8, i -> {
            int[] copy = captured.clone();
            int[] before = copy.clone();
            System.arraycopy(copy, i % 3, copy, 1, i - 1);
            System.arraycopy(captured, 0, copy, 4, 2);
            return hash(copy) * 3 + hash(before);
        });
    }

    @Test
    void emptyArraysFromOneLineAreDistinct() {
        backend.checkEach(8, i -> {
            int[] previous = null;
            long same = 0;
            for (int k = 0; k < i; k++) {
                int[] empty = k % 3 == 2 ? previous : new int[0];
                same = same * 2 + (empty == previous ? 1 : 0);
                previous = empty;
            }
            return same;
        });
    }
}
