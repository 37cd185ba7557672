package io.dotcompute.translate.internal.analysis;

import static io.dotcompute.kernel.WorkItem.globalId;
import static io.dotcompute.kernel.WorkItem.globalSize;
import static io.dotcompute.kernel.WorkItem.groupId;
import static io.dotcompute.kernel.WorkItem.localId;
import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.kernel.ItemKernel2D;
import io.dotcompute.translate.internal.Grid;
import io.dotcompute.translate.internal.JavaKernels;
import io.dotcompute.translate.internal.LaunchPlan;
import org.junit.jupiter.api.Test;

/** Which updates stay plain in the code that a launch runs. */
class OwnershipAnalysisTest {
    private static final int N = 96;
    private static final Grid LINE = new Grid(1, N, 1, 1, 32, 1, 1, 0);
    private static final Grid PLANE = new Grid(2, N, N, 1, 8, 8, 1, 0);

    private static boolean isPlain(ItemKernel kernel) {
        return isPlain(JavaKernels.call(kernel).plan(LINE));
    }

    private static boolean isPlain2D(ItemKernel2D kernel) {
        return isPlain(JavaKernels.call(kernel).plan(PLANE));
    }

    private static boolean isPlain(LaunchPlan plan) {
        return !plan.kernel().source().contains("atomic_add");
    }

    @Test
    void updatesOfAnItemsOwnElementsStayPlain() {
        int n = N;
        int width = 8;
        int[] a = new int[4 * N * N];
        int[] data = new int[N];
        int[][] rows = new int[N][width];
        assertThat(isPlain(i -> a[i] += data[i])).isTrue();
        assertThat(isPlain(i -> a[data[0] + n - i]++)).isTrue();
        assertThat(isPlain(i -> rows[i][data[i]]++)).isTrue();
        assertThat(isPlain(i -> rows[i / width][i % width]++)).isTrue();
        assertThat(isPlain2D((x, y) -> a[y * n + x] += x)).isTrue();
        assertThat(isPlain(i -> {
                    a[3 * i]++;
                    a[3 * i + 2]--;
                }))
                .isTrue();
        assertThat(isPlain(i -> {
                    if (localId(0) == 0) {
                        a[groupId(0)] += i;
                    }
                }))
                .isTrue();
    }

    @Test
    void updatesInLoopsOverAnItemsOwnElementsStayPlain() {
        int n = N;
        int[] a = new int[N * N];
        assertThat(isPlain(i -> {
                    for (int k = 0; k < n; k++) {
                        for (int j = 0; j < n; j++) {
                            a[i * n + j] += k;
                        }
                    }
                }))
                .isTrue();
        assertThat(isPlain(i -> {
                    for (int k = n - 1; k >= 0; k--) {
                        a[k * n + i] += k;
                    }
                }))
                .isTrue();
        assertThat(isPlain(i -> {
                    for (int j = globalId(0); j < a.length; j += globalSize(0)) {
                        a[j]++;
                    }
                }))
                .isTrue();
        assertThat(isPlain(i -> {
                    for (int j = i * n; j < Math.min((i + 1) * n, a.length); j++) {
                        a[j]++;
                    }
                }))
                .isTrue();
    }

    @Test
    void updatesThatMayMeetAreAtomic() {
        int n = N;
        int[] a = new int[4 * N * N];
        int[] data = new int[N];
        assertThat(isPlain(i -> a[data[i]]++)).isFalse();
        assertThat(isPlain(i -> a[i + data[i]]++)).isFalse();
        assertThat(isPlain(i -> a[i % (n - 1)]++)).isFalse();
        assertThat(isPlain(i -> a[i / 2]++)).isFalse();
        assertThat(isPlain(i -> a[i << 31]++)).isFalse();
        assertThat(isPlain(i -> a[localId(0)]++)).isFalse();
        assertThat(isPlain2D((x, y) -> a[y * (n - 1) + x]++)).isFalse();
        assertThat(isPlain2D((x, y) -> a[x + y]++)).isFalse();
        assertThat(isPlain2D((x, y) -> a[x]++)).isFalse();
        assertThat(isPlain(i -> {
                    a[2 * i]++;
                    a[2 * i + 2]++;
                }))
                .isFalse();
        assertThat(isPlain(i -> {
                    if (i == 1) {
                        a[0]++;
                    }
                    if (i == 2) {
                        a[0]++;
                    }
                }))
                .isFalse();
        assertThat(isPlain(i -> {
                    for (int j = i * n; j <= (i + 1) * n; j++) {
                        a[j]++;
                    }
                }))
                .isFalse();
        assertThat(isPlain(i -> {
                    for (int j = i; j < a.length; j += n - 1) {
                        a[j]++;
                    }
                }))
                .isFalse();
    }
}
