package io.dotcompute.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import java.util.Arrays;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Arrays that a scope reaches by several paths, or shares with other threads. */
@ParameterizedClass
@EnumSource(Runtimes.class)
class ScopeSharingTest {
    private final ComputeRuntime compute;
    private final int[][] matrix = new int[2][4];
    private final int[] row = matrix[0];

    record Box(int value) {}

    ScopeSharingTest(Runtimes kind) {
        compute = kind.shared();
    }

    /** Appends a digit, so that a result shows which launches it has seen, and in what order. */
    private static void append(KernelLauncher launcher, int[][] m, int digit) {
        launcher.forEach(m[0].length, m.length, (x, y) -> m[y][x] = 10 * m[y][x] + digit);
    }

    private static void append(KernelLauncher launcher, int[] y, int from, int step, int count, int digit) {
        launcher.forEach(count, i -> y[from + step * i] = 10 * y[from + step * i] + digit);
    }

    private void failAfter(Consumer<DeviceScope> body) {
        RuntimeException problem = new RuntimeException("the body's own");
        assertThatThrownBy(() -> compute.inScope(scope -> {
                    body.accept(scope);
                    throw problem;
                }))
                .isSameAs(problem);
    }

    @Test
    void aMatrixItsRowAndAnotherMatrixSeeEachOthersWrites() {
        int[][] other = {new int[4], row};
        int[] seen = new int[4];
        int[] first = row;

        compute.inScope(scope -> {
            append(scope, row, 0, 1, 4, 1);
            append(scope, matrix, 2);
            scope.forEach(4, i -> seen[i] = first[i]);
            append(scope, other, 3);
            append(scope, row, 1, 2, 2, 4);
            append(scope, matrix, 5);
        });

        assertThat(seen).containsOnly(12);
        assertThat(row).containsExactly(1235, 12345, 1235, 12345);
        assertThat(matrix[1]).containsOnly(25);
        assertThat(other[0]).containsOnly(3);
    }

    @Test
    void readAndUpdateReachARowThroughItsMatrixAndTheReverse() {
        compute.inScope(scope -> {
            append(scope, matrix, 1);
            scope.read(row);
            assertThat(row).containsOnly(1);
            append(scope, matrix, 2);
            Arrays.fill(row, 7);
            scope.update(row);
            append(scope, matrix, 3);
            append(scope, row, 0, 1, 4, 4);
            scope.read(matrix);
            assertThat(matrix).isDeepEqualTo(new int[][] {{734, 734, 734, 734}, {123, 123, 123, 123}});
            row[0] = 8;
            scope.update(matrix);
            append(scope, row, 0, 1, 4, 5);
        });

        assertThat(row).containsExactly(85, 7345, 7345, 7345);
    }

    @Test
    void rowsThatSwapPlacesKeepTheirContents() {
        row[0] = 9;

        compute.inScope(scope -> {
            append(scope, matrix, 1);
            matrix[0] = matrix[1];
            matrix[1] = row;
            append(scope, matrix, 2);
        });

        assertThat(matrix).isDeepEqualTo(new int[][] {{12, 12, 12, 12}, {912, 12, 12, 12}});
    }

    @Test
    void aFailedScopeUndoesWritesByEveryPathButKeepsWhatWasRead() {
        failAfter(scope -> {
            append(scope, matrix, 1);
            append(scope, row, 0, 1, 4, 2);
            append(scope, matrix, 3);
            scope.read(row);
            append(scope, row, 0, 1, 4, 4);
            append(scope, matrix, 5);
        });

        assertThat(matrix).isDeepEqualTo(new int[][] {{123, 123, 123, 123}, {0, 0, 0, 0}});
    }

    @Test
    void aFailedScopeLeavesOthersElementsAlone() {
        int[] y = new int[8];
        int[][] m = matrix;
        Box[] boxes = new Box[4];

        failAfter(scope -> {
            append(scope, y, 0, 1, 2, 1);
            append(scope, y, 1, 2, 4, 2);
            scope.forEach(2, i -> {
                m[i][2] = 1;
                boxes[1 + i] = new Box(i);
            });
            y[2] = y[4] = y[6] = m[0][3] = m[1][0] = 9;
            boxes[0] = boxes[3] = new Box(9);
        });

        assertThat(y).containsExactly(0, 0, 9, 0, 9, 0, 9, 0);
        assertThat(m).isDeepEqualTo(new int[][] {{0, 0, 0, 9}, {9, 0, 0, 0}});
        assertThat(boxes).containsExactly(new Box(9), null, null, new Box(9));
    }
}
