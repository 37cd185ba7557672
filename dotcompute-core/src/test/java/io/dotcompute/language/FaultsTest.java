package io.dotcompute.language;

import static io.dotcompute.Runtimes.indices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.ItemKernel;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** An item's exception reaches the caller as the plain loop's would, with its line and the item. */
@ParameterizedClass
@EnumSource
record FaultsTest(Backend backend) {
    // Few, so that the plain loop stays cold and keeps its stack traces.
    private static final int ITEMS = 12;
    private static final int CULPRIT = 7;

    static final class TooRisky extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TooRisky(String reason) {
            super("Too risky: " + reason);
        }
    }

    record Cell(int value) {
        Cell {
            if (value < 0) {
                throw new IllegalArgumentException("negative");
            }
        }
    }

    /** Only {@link #CULPRIT} may fail. */
    private Throwable assertFailsAsInJava(ItemKernel kernel) {
        Throwable expected = catchThrowable(() -> kernel.run(CULPRIT));
        Throwable actual = catchThrowable(() -> backend.forEach(ITEMS, kernel));
        assertThat(actual).isExactlyInstanceOf(expected.getClass());
        assertThat(ownFrames(actual)).startsWith(ownFrames(expected).get(0));
        if (!(expected instanceof NullPointerException) && expected.getMessage() != null) {
            assertThat(actual).hasMessageStartingWith(expected.getMessage());
        }
        return actual;
    }

    private void assertFailsWithLineAndItem(ItemKernel kernel) {
        Throwable actual = assertFailsAsInJava(kernel);
        assertThat(actual).hasMessageContaining(" at " + ownFrames(actual).get(0) + ", item " + CULPRIT + " of ");
    }

    private static List<String> ownFrames(Throwable thrown) {
        return Stream.of(thrown.getStackTrace())
                .filter(frame -> "FaultsTest.java".equals(frame.getFileName()))
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
                .toList();
    }

    private static int[] zerosBut(int value) {
        return Kernels.ints(ITEMS, i -> i == CULPRIT ? value : 0);
    }

    private static int at(int[] table, int index) {
        return table[index];
    }

    @Test
    void aBadIndexIntoAnyKindOfArrayIsReported() {
        int[] table = new int[5];
        int[][] rows = new int[3][4];
        Cell[] cells = {new Cell(1)};
        int[] out = new int[ITEMS];
        for (int place = 0; place < 8; place++) {
            for (int bad : new int[] {5, -1, Integer.MIN_VALUE, Integer.MAX_VALUE}) {
                int chosen = place;
                int[] indices = zerosBut(bad);
                assertFailsWithLineAndItem(i -> {
                    int index = indices[i];
                    int[] own = new int[2];
                    switch (chosen) {
                        case 0 -> out[i] = table[index];
                        case 1 -> out[i] = at(table, index);
                        case 2 -> out[i] = rows[index][0];
                        case 3 -> out[i] = rows[0][index];
                        case 4 -> out[i] = cells[index].value();
                        case 5 -> own[index] = i;
                        case 6 -> out[index == 5 ? ITEMS : index == 0 ? i : index] = 1;
                        default -> {
                            int unused = table[index];
                        }
                    }
                });
            }
        }
    }

    @Test
    void aLoopThatRunsOffItsArrayStopsAtTheFirstBadIndex() {
        int[] table = indices(50);
        int[] out = new int[ITEMS];
        int[] extra = zerosBut(Integer.MAX_VALUE - 50);
        assertFailsWithLineAndItem(i -> {
            int sum = 0;
            for (int k = 0; k < table.length + extra[i]; k += 3) {
                sum += table[k];
            }
            out[i] = sum;
        });
        int[] wanted = zerosBut(-1);
        assertFailsWithLineAndItem(i -> {
            int k = 0;
            while (table[k] != wanted[i]) {
                k++;
            }
            out[i] = k;
        });
    }

    @Test
    void aZeroDivisorIsReportedEvenIfTheResultIsUnused() {
        int[] ones = zerosBut(1);
        long[] out = new long[ITEMS];
        for (int operation = 0; operation < 6; operation++) {
            int chosen = operation;
            assertFailsWithLineAndItem(i -> {
                int divisor = 1 - ones[i];
                switch (chosen) {
                    case 0 -> out[i] = i / divisor;
                    case 1 -> out[i] = i % divisor;
                    case 2 -> out[i] = (long) i / divisor;
                    case 3 -> out[i] = (long) i % divisor;
                    case 4 -> out[i] = 0 / divisor;
                    default -> {
                        int unused = i / divisor;
                    }
                }
            });
        }
    }

    @Test
    void aFaultInsideTheJdkIsPlacedInTheKernel() {
        int[] out = new int[ITEMS];
        assertThatExceptionOfType(ArithmeticException.class)
                .isThrownBy(() -> backend.forEach(ITEMS, i -> out[i] = Math.floorDiv(1, i - CULPRIT)))
                .withMessageContainingAll("/ by zero at FaultsTest.java:", "item " + CULPRIT);
    }

    @Test
    void aNullRecordIsANullPointer() {
        Cell[] cells = new Cell[ITEMS];
        Arrays.setAll(cells, i -> i == CULPRIT ? null : new Cell(i));
        int[] out = new int[ITEMS];
        assertFailsWithLineAndItem(i -> out[i] = cells[i].value());
    }

    @Test
    @SuppressWarnings("OrphanedFormatString")
    void exceptionsThatTheKernelOrTheJdkThrowsArriveAsThemselves() {
        int[] out = new int[ITEMS];
        for (int kind = 1; kind < 10; kind++) {
            int[] kinds = zerosBut(kind);
            assertFailsAsInJava(i -> {
                int big = Integer.MAX_VALUE - i + CULPRIT;
                switch (kinds[i]) {
                    case 1 -> throw new IllegalStateException("größe \"*/\\ \n %s");
                    case 2 -> throw new UnsupportedOperationException();
                    case 3 -> throw new TooRisky("leverage");
                    case 4 -> out[i] = new Cell(-i).value();
                    case 5 -> out[i] = Math.addExact(big, i);
                    case 6 -> out[i] = Math.toIntExact((long) big * i);
                    case 7 -> out[i] = (int) Math.multiplyExact((long) big << 30, (long) i);
                    case 8 -> out[i] = Math.absExact(big + 1);
                    case 9 -> throw new AssertionError("unreachable");
                    default -> out[i] = i;
                }
            });
        }
    }

    @Test
    void theFirstFaultOfAnItemWinsAndEndsIt() {
        int[] ones = zerosBut(1);
        int[] table = new int[1];
        try (IntArray progress = backend.runtime().upload(new int[ITEMS])) {
            assertThatExceptionOfType(ArithmeticException.class)
                    .isThrownBy(() -> backend.forEach(ITEMS, i -> {
                        progress.set(i, 1);
                        progress.set(i, i / (1 - ones[i]) + table[ones[i]]);
                        progress.set(i, 3);
                    }));
            assertThat(progress.get(CULPRIT)).isLessThan(2);
        }
    }

    @Test
    void aSliceIsCheckedAgainstItsOwnLengthWithLongIndices() {
        try (IntArray whole = backend.runtime().ints(8)) {
            IntArray slice = whole.slice(2, 6);
            for (long index : new long[] {4, -1, 1L << 32}) {
                assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                        .isThrownBy(() -> backend.forEach(1, i -> slice.set(index, 9)))
                        .withMessageContainingAll(
                                "Index " + index + " out of bounds for length 4 at FaultsTest.java:", "item 0");
            }
            assertThat(whole.download()).containsOnly(0);
        }
    }

    @Test
    void anItemOfAGridIsNamedByAllItsIds() {
        int[] out = new int[6 * 5 - 1];
        assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                .isThrownBy(() -> backend.forEach(6, 5, (x, y) -> out[y * 6 + x] = 1))
                .withMessageContaining("item (5, 4)");
    }
}
