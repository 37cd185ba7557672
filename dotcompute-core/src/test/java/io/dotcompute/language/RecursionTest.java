package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.KernelLimits;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource
record RecursionTest(Backend backend) {
    static final class Tally {
        long total;
        int calls;
    }

    record Range(int from, int to) {}

    static class Tree {
        int value;
        Tree left;
        Tree right;

        Tree(int value, Tree left, Tree right) {
            this.value = value;
            this.left = left;
            this.right = right;
        }

        int find(int key) {
            Tree next = key < value ? left : right;
            return next == null ? value : 10 * next.find(key);
        }
    }

    private static long fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    private static long sum(int n, long total) {
        return n == 0 ? total : sum(n - 1, total + n);
    }

    private static boolean isEven(int n) {
        return n == 0 || isOdd(n - 1);
    }

    private static boolean isOdd(int n) {
        return n != 0 && isEven(n - 1);
    }

    private static int ackermann(int m, int n) {
        return m == 0 ? n + 1 : n == 0 ? ackermann(m - 1, 1) : ackermann(m - 1, ackermann(m, n - 1));
    }

    private static int depth(int n) {
        return n == 0 ? 0 : 1 + depth(n - 1);
    }

    private static void quicksort(int[] values, int from, int to) {
        if (to - from > 1) {
            int split = from;
            for (int at = from; at < to; at++) {
                if (values[at] <= values[to - 1]) {
                    int swapped = values[at];
                    values[at] = values[split];
                    values[split++] = swapped;
                }
            }
            quicksort(values, from, split - 1);
            quicksort(values, split, to);
        }
    }

    private static Range visit(Range range, Tally tally) {
        tally.calls++;
        Range widest = range;
        for (int cut = range.from + 1; cut < range.to; cut += 2) {
            Tally own = new Tally();
            int[] scratch = {cut, range.to};
            Range part = visit(new Range(cut, range.to), cut % 3 == 0 ? own : tally);
            tally.total = tally.total * 3 + own.calls + scratch[cut % 2];
            widest = part.from % 2 == 0 ? part : widest;
        }
        return widest;
    }

    private static int search(int n, Tally tally) {
        if (n % 7 == 0) {
            throw new ThrowsTest.RangeException(n);
        }
        try {
            return n < 3 ? n : search(n - 1, tally) + search(n - 3, tally);
        } catch (ThrowsTest.RangeException e) {
            if (n % 2 == 0) {
                throw e;
            }
            return e.value;
        } finally {
            tally.calls++;
        }
    }

    @Test
    void plainMutualAndNestedRecursion() {
        backend.checkLongs(14, i -> new long[] {fibonacci(i), isEven(i) ? 1 : 0, ackermann(i % 3, i)});
    }

    @Test
    void tailCallsNeedNoStack() {
        backend.checkEach(4, i -> sum(500 * i, 0) + (isEven(501 * i) ? 1 : 0));
    }

    @Test
    void aLocalArrayIsSortedInPlace() {
        backend.checkLongs(8, i -> {
            long[] result = new long[12];
            int[] values = new int[12];
            for (int k = 0; k < values.length; k++) {
                values[k] = ((k + i) * 0x9E3779B9) >> 28;
            }
            quicksort(values, 0, values.length);
            for (int k = 0; k < values.length; k++) {
                result[k] = values[k];
            }
            return result;
        });
    }

    @Test
    void objectsPassInAndOutOfCallsInALoop() {
        backend.checkLongs(10, i -> {
            Tally tally = new Tally();
            return new long[] {visit(new Range(0, i), tally).from, tally.total, tally.calls};
        });
    }

    private static long beforeTheCall(int n) {
        if (n == 0) {
            return 1;
        }
        long[] scratch = new long[n + 1];
        scratch[n] = n;
        return scratch[n] * beforeTheCall(n - 1);
    }

    @Test
    void anArrayThatEndsBeforeTheCallTakesNoRoomAtEachLevel() {
        backend.checkEach(9, RecursionTest::beforeTheCall);
    }

    @Test
    void anExceptionUnwindsTheCalls() {
        backend.checkOutcomes(12, i -> {
            Tally tally = new Tally();
            return search(i, tally) * 100L + tally.calls;
        });
    }

    @Test
    void aSmallCapturedTreeIsFollowed() {
        Tree tree = new Tree(4, new Tree(2, null, new Tree(3, null, null)), new Tree(6, null, null));
        backend.checkEach(8, tree::find);
    }

    @Test
    void theStackHasAnAdjustableDepth() {
        int[] out = new int[3];
        backend.forEach(1, i -> out[i] = depth(i + 63));
        assertThatExceptionOfType(StackOverflowError.class)
                .isThrownBy(() -> backend.forEach(2, i -> out[i] = depth(i + 63)))
                .withMessageContainingAll("More than 64", "RecursionTest.java:", "item 1", "KernelLimits.stackDepth");
        backend.forEach(3, i -> {
            KernelLimits.stackDepth(300);
            out[i] = depth(i + 297);
        });
        assertThat(out).containsExactly(297, 298, 299);
    }

    private static void mergeSort(int[] values) {
        if (values.length > 1) {
            int[] left = Arrays.copyOfRange(values, 0, values.length / 2);
            int[] right = Arrays.copyOfRange(values, left.length, values.length);
            mergeSort(left);
            mergeSort(right);
            for (int at = 0, l = 0, r = 0; at < values.length; at++) {
                values[at] = r == right.length || (l < left.length && left[l] <= right[r]) ? left[l++] : right[r++];
            }
        }
    }

    private static long sortedHash(int length) {
        int[] values = new int[length];
        Arrays.setAll(values, at -> at * 7919 % 13);
        mergeSort(values);
        return Arrays.hashCode(values);
    }

    @Test
    void arraysThatAreTooLargeForEveryLevelAreRefusedAndFitUnderLowerLimits() {
        assertThatExceptionOfType(KernelTranslationException.class)
                .isThrownBy(() -> backend.checkEach(12, i -> sortedHash(i)))
                .withMessageContainingAll("RecursionTest.java:", "each of 64 recursive calls", "Lower KernelLimits");
        backend.checkEach(12, i -> {
            KernelLimits.stackDepth(8);
            KernelLimits.arrayLength(16);
            return sortedHash(i);
        });
    }
}
