package io.dotcompute.launch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.device.DeviceType;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.launch.Shop.Line;
import io.dotcompute.rig.ChildJvm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Captured objects where they meet scopes, groups, adaptive placement and the limits of memory. */
class ObjectLaunchTest {
    private static final int BUDGET = 400_000;
    private static final int MANY = 200_003;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Box(int[] values) {}

    private static ItemKernel addQuantity(List<Line> lines) {
        return i -> lines.get(i).total += lines.get(i).quantity;
    }

    private static void assertAdded(List<Line> lines, int times) {
        assertThat(lines.stream().filter(line -> line.total != times * line.quantity - 1))
                .isEmpty();
    }

    private static void increment(KernelLauncher launcher, int[] values) {
        launcher.forEach(values.length, i -> values[i]++);
    }

    private static void twice(KernelLauncher launcher, List<Box> boxes) {
        launcher.forEach(2, i -> boxes.get(0).values()[i] *= 2);
    }

    @ParameterizedTest
    @EnumSource
    void eachLaunchOfAScopeSeesTheWritesBeforeIt(Runtimes runtimes) {
        List<Line> lines = Shop.lines(30);
        int[] seen = new int[30];
        runtimes.shared()
                .with(LaunchOptions.defaults().withDeferredFaults(true))
                .inScope(scope -> {
                    scope.forEach(30, addQuantity(lines));
                    scope.forEach(30, addQuantity(lines));
                    scope.forEach(30, i -> seen[i] = lines.get(i).total);
                    increment(scope, seen);
                });
        assertAdded(lines, 2);
        assertThat(seen).isEqualTo(IntStream.range(30, 60).map(n -> 2 * n).toArray());
    }

    @ParameterizedTest
    @EnumSource
    void aScopeMayReachOneArrayDirectlyAndThroughAnObjectInTurn(Runtimes runtimes) {
        int[] values = {1, 2};
        List<Box> boxes = List.of(new Box(values));
        runtimes.shared().inScope(scope -> {
            for (int round = 0; round < 2; round++) {
                increment(scope, values);
                twice(scope, boxes);
            }
            increment(scope, values);
        });
        assertThat(values).containsExactly(11, 15);
    }

    @ParameterizedTest
    @EnumSource
    void aFailedScopeRestoresAnArrayThatAnObjectLedItToRead(Runtimes runtimes) {
        int[] values = {1, 2};
        int[] seen = new int[2];
        List<Box> boxes = List.of(new Box(values));
        assertThatIllegalStateException()
                .isThrownBy(() -> runtimes.shared().inScope(scope -> {
                    increment(scope, values);
                    scope.forEach(2, i -> seen[i] = boxes.get(0).values()[i]);
                    scope.read(seen);
                    throw new IllegalStateException();
                }));
        assertThat(seen).containsExactly(2, 3);
        assertThat(values).containsExactly(1, 2);
    }

    @Test
    void adaptivePlacementTriesBothSidesAndWritesOnce() {
        try (ComputeRuntime compute =
                Runtimes.OPENCL.builder().placement(Placement.ADAPTIVE).build()) {
            Set<DeviceType> sides = new HashSet<>();
            compute.addLaunchListener(name -> (device, failure) -> sides.add(device.type()));
            List<Line> lines = Shop.lines(300);
            for (int launch = 0; launch < 100; launch++) {
                compute.forEach(lines.size(), addQuantity(lines));
            }
            assertAdded(lines, 100);
            assertThat(sides).hasSize(2);
        }
    }

    @Test
    void aGroupSpreadsLaunchesOverObjects() {
        try (ComputeRuntime one = Runtimes.OPENCL.builder().build();
                ComputeRuntime two = Runtimes.JVM.builder().build();
                ComputeRuntime group = ComputeRuntime.group(List.of(one, two))) {
            Set<DeviceType> sides = new HashSet<>();
            group.addLaunchListener(name -> (device, failure) -> sides.add(device.type()));
            List<Line> lines = Shop.lines(10);
            for (int launch = 0; launch < 4; launch++) {
                group.forEach(lines.size(), addQuantity(lines));
            }
            assertAdded(lines, 4);
            assertThat(sides).hasSize(2);
        }
    }

    private static ComputeRuntime small() {
        return Runtimes.OPENCL.builder().maxMemoryBytes(BUDGET).build();
    }

    @Test
    void columnsPastTheBudgetAreReadInChunks() {
        List<Line> lines = Shop.lines(MANY);
        int[] y = new int[MANY];
        try (ComputeRuntime compute = small()) {
            compute.forEach(
                    MANY,
                    i -> y[i] = lines.get(i).quantity + lines.get(i).product.length());
            assertThat(compute.memoryPool().statistics().peakLiveBytes()).isLessThanOrEqualTo(BUDGET);
        }
        assertThat(y)
                .isEqualTo(lines.stream()
                        .mapToInt(line -> line.quantity + line.product.length())
                        .toArray());
    }

    @Test
    void dataThatChunksCannotDivideIsRefusedByPath() {
        List<Line> lines = Shop.lines(MANY);
        int[] y = new int[MANY];
        try (ComputeRuntime compute = small()) {
            assertThatExceptionOfType(RequestTooLargeException.class)
                    .isThrownBy(() -> compute.forEach(
                            MANY, i -> y[i] = lines.get(i).product.charAt(8)))
                    .withMessageContaining("lines[].product");
            assertThatExceptionOfType(RequestTooLargeException.class)
                    .isThrownBy(() -> compute.forEach(MANY, addQuantity(lines)))
                    .withMessageContaining("Line.");
        }
        assertAdded(lines, 0);
    }

    /** Has a heap of 64 MB. */
    static final class SmallHeap {
        record Series(List<double[]> parts) {}

        public static void main(String[] arguments) {
            ComputeRuntime compute = Runtimes.JVM.shared();
            double[] y = new double[1];
            // Short arrays are copied for each way that leads to them.
            List<Series> all = Collections.nCopies(100_000, new Series(List.of(new double[60])));
            report(() -> compute.forEach(1, i -> y[i] = all.get(i).parts().get(0)[0]));
            Series large = new Series(new ArrayList<>());
            IntStream.range(0, 140).forEach(part -> large.parts().add(new double[32_000]));
            report(() -> compute.snapshot(large));
            report(() -> compute.forEach(1, i -> y[i] = large.parts().get(i)[0]));
        }

        private static void report(Runnable action) {
            try {
                action.run();
            } catch (RequestTooLargeException e) {
                System.out.println(e.getMessage());
            }
        }
    }

    @Test
    @Tag("slow")
    void aCopyPastTheHeapIsRefusedByPath(@TempDir Path folder) throws Exception {
        try (ChildJvm child = new ChildJvm(folder, Map.of(), List.of("-Xmx64m"), SmallHeap.class)) {
            assertThat(child.exitCode()).as(child::output).isZero();
            assertThat(child.output())
                    .containsSubsequence("'all[].parts[]'", "'root.parts[", "'parts[]'", "half of the heap");
        }
    }
}
