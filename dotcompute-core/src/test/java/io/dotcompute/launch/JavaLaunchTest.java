package io.dotcompute.launch;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.Runtimes.ramp;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.device.DeviceType;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.event.UserEvent;
import io.dotcompute.kernel.Atomics;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import io.dotcompute.kernel.LongArray;
import io.dotcompute.kernel.WorkItem;
import io.dotcompute.launch.internal.kernel.PrivateKernel;
import io.dotcompute.program.Program;
import io.dotcompute.queue.QueueHandle;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Runtimes.class)
class JavaLaunchTest {
    private final Runtimes kind;
    private final ComputeRuntime compute;

    JavaLaunchTest(Runtimes kind) {
        this.kind = kind;
        this.compute = kind.builder().build();
    }

    @AfterEach
    void close() {
        compute.close();
    }

    record Point(float x, float y) {}

    static final class Blas {
        private Blas() {}

        @Kernel
        static void saxpy(float a, float[] x, float[] y) {
            int i = WorkItem.globalId(0);
            y[i] = a * x[i] + y[i];
        }

        @Kernel
        static void count(IntArray counters) {
            Atomics.add(counters, WorkItem.globalId(0) % 2, 1);
        }

        @Kernel
        static void negate(float[][] rows) {
            int i = WorkItem.globalId(0);
            rows[i][0] = -rows[i][0];
        }

        @Kernel
        static void swap(Point[] points) {
            int i = WorkItem.globalId(0);
            points[i] = new Point(points[i].y(), points[i].x());
        }

        @Kernel
        static void reverse(int[] values) {
            int[] tile = LocalMemory.sharedInts();
            tile[WorkItem.localId(0)] = values[WorkItem.globalId(0)];
            WorkItem.barrier();
            values[WorkItem.globalId(0)] = tile[WorkItem.localSize(0) - 1 - WorkItem.localId(0)];
        }

        @Kernel
        static void rotate(int[] values, int steps) {
            int i = WorkItem.globalId(0);
            for (int step = 0; step < steps; step++) {
                int next = values[(i + 1) % values.length];
                WorkItem.gridBarrier();
                values[i] = next;
                WorkItem.gridBarrier();
            }
        }

        static void twice(KernelLauncher launcher, int[] values) {
            launcher.forEach(values.length, i -> values[i] *= 2);
        }
    }

    private static void scale(KernelLauncher launcher, int n, float a, float[] x, float[] y) {
        launcher.forEach(n, i -> y[i] = a * x[i]);
    }

    private static void gather(KernelLauncher launcher, int[] table, int[] keys, int[] out) {
        launcher.forEach(keys.length, i -> out[i] = table[keys[i]]);
    }

    private KernelStatistics statistics(String name) {
        return compute.kernelStatistics().stream()
                .filter(kernel -> kernel.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aLoopRunsOnArraysOfAnySizeAndLeavesTheRestAlone() {
        for (int n : new int[] {0, 1, 1009, 200_003, 3_000_001}) {
            float[] x = ramp(n + 3);
            float[] y = ramp(n + 2);
            float[] expected = ramp(n + 2);
            for (int i = 0; i < n; i++) {
                expected[i] = 3 * x[i];
            }
            scale(compute, n, 3, x, y);
            assertThat(Arrays.mismatch(y, expected)).as("%d items", n).isEqualTo(-1);
            scale(compute, n, 3, x, x);
            assertThat(Arrays.mismatch(x, 0, n + 2, expected, 0, n + 2))
                    .as("%d items in place", n)
                    .isEqualTo(-1);
        }
    }

    @Test
    void gridsCoverEachItemOnce() {
        for (int[] size : new int[][] {{37, 19, 11}, {70, 1, 1}, {1, 3, 70}}) {
            int w = size[0];
            int h = size[1];
            int d = size[2];
            int[] out = new int[w * h * d];
            compute.forEach(w, h, d, (x, y, z) -> out[(z * h + y) * w + x] += (z * h + y) * w + x);
            compute.forEachAsync(w, h * d, (x, y) -> out[y * w + x] += 1).join();
            assertThat(out).isEqualTo(IntStream.rangeClosed(1, out.length).toArray());
        }
    }

    @Test
    void onlyWhatMustMoveMovesAndASmallRequestMovesAsOnePiece() {
        int onDevice = kind == Runtimes.JVM ? 0 : 1;
        TransferStatistics moved = compute.transferStatistics();
        scale(compute, 1000, 2, ramp(1_000_000), new float[1000]);
        assertThat(new long[] {moved.uploadedBytes(), moved.downloadedBytes()}).containsOnly(4000L * onDevice);
        gather(compute, indices(10), new int[1000], new int[1000]);
        assertThat(new long[] {moved.uploads(), moved.downloads()}).containsOnly(2L * onDevice);
    }

    @Test
    void aFaultArrivesAsJavasExceptionAndShowsNoOtherRequestsData() {
        for (int n : new int[] {1000, 1_000_000}) {
            int[] keys = new int[n];
            int[] out = new int[n];
            gather(compute, new int[] {4711}, keys, new int[n]);
            keys[n / 2] = 1;
            assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                    .isThrownBy(() -> gather(compute, new int[] {5}, keys, out));
            assertThat(IntStream.of(out).distinct()).isSubsetOf(0, 5);
        }
        assertThat(compute.memoryPool().statistics().liveBytes()).isZero();
    }

    @Test
    void aNewDeviceArrayIsStillZerosWhereAFailedLaunchDidNotWrite() {
        compute.upload(indices(1000)).close();
        int[] divisors = new int[1000];
        for (IntArray out : List.of(compute.ints(1000), compute.pinnedInts(1000))) {
            assertThatExceptionOfType(ArithmeticException.class)
                    .isThrownBy(() -> compute.forEach(1000, i -> out.set(i, 1 / divisors[i])));
            assertThat(out.download()).containsOnly(0);
        }
    }

    @Test
    void aCheckedLaunchOnResidentDataUploadsNothingAndAFaultDoesNotLinger() {
        IntArray keys = compute.upload(new int[] {1, 0, 2});
        IntArray out = compute.ints(2);
        IntConsumer launch = n -> compute.forEach(n, i -> out.set(keys.get(i), n));
        long uploads = compute.transferStatistics().uploads();
        for (int round = 0; round < 2; round++) {
            assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class).isThrownBy(() -> launch.accept(3));
            launch.accept(2);
            launch.accept(1);
            assertThat(out.download()).containsExactly(2, 1);
        }
        assertThat(compute.transferStatistics().uploads()).isEqualTo(uploads);
    }

    @Test
    void slicesOfResidentAndPinnedArraysAreUsedInPlace() {
        for (IntArray array : List.of(compute.ints(9), compute.pinnedInts(9))) {
            array.upload(indices(9));
            IntArray from = array.slice(1, 4);
            IntArray to = array.slice(3, 9);
            compute.forEach(3, i -> to.set(i + 2, 10 * from.get(i)));
            assertThat(array.download()).containsExactly(0, 1, 2, 3, 4, 10, 20, 30, 8);
        }
    }

    @Test
    void asynchronousWritesToAnArrayRunInTheOrderOfTheCalls() {
        LongArray state = compute.longs(64);
        long expected = 0;
        for (int step = 0; step < 300; step++) {
            int term = step;
            var unused = compute.forEachAsync(64, i -> state.set(i, 31 * state.get(i) + term));
            expected = 31 * expected + term;
        }
        assertThat(state.download()).containsOnly(expected);
    }

    @Test
    void everyFailureOfAnAsynchronousLaunchArrivesThroughItsFuture() {
        int[] out = new int[4];
        assertThatThrownBy(compute.forEachAsync(5, i -> out[i] = 1)::join)
                .hasCauseInstanceOf(ArrayIndexOutOfBoundsException.class);
        assertThatThrownBy(compute.forEachAsync(-1, i -> out[i] = 1)::join)
                .hasCauseInstanceOf(IllegalArgumentException.class);
        assertThatThrownBy(
                        compute.forEachAsync(0, i -> out[i] = String.valueOf(i).length())::join)
                .hasCauseInstanceOf(KernelTranslationException.class);
    }

    @Test
    void aMethodRunsByEitherNameOrByHandleOnJavaOrDeviceArrays() {
        Program blas = compute.compiler().compileKernel(Blas.class);
        float[] y = new float[3];
        FloatArray resident = compute.upload(new float[] {9, 1, 2, 3});
        compute.execute("saxpy", create1D(3), 1, ramp(3), y);
        compute.execute("Blas.saxpy", create1D(3), 2f, resident.slice(1, 4), y);
        compute.executeAsync(blas.kernel("saxpy"), create1D(3), 1L, y, resident).join();
        assertThat(y).containsExactly(2, 5, 8);
        assertThat(resident.download()).containsExactly(11, 6, 10, 3);
        int[] counters = new int[2];
        compute.execute("count", create1D(1001), counters);
        assertThat(counters).containsExactly(501, 500);
        assertThat(blas.kernel("saxpy").source()).contains("kernel void");
    }

    @Test
    void wrongArgumentsAreRefusedWithKernelAndParameter() {
        compute.compiler().compileKernel(Blas.class);
        float[] x = new float[1];
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.compiler().execute("saxpy", 1f, x))
                .withMessageContainingAll("Blas.saxpy", "missing is y");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.compiler().execute("saxpy", 1.0, x, x))
                .withMessageContainingAll("Blas.saxpy", "float a", "double");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.compiler().execute("saxpy", 1f, compute.ints(1), x))
                .withMessageContainingAll("float[] x", "IntArray");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.compiler().execute("saxpy", 1f, x, null))
                .withMessageContainingAll("float[] y", "null");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.compiler().execute("negate", (Object[]) new float[][] {x, x}))
                .withMessageContainingAll("negate", "rows");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.compiler().compileKernel(String.class))
                .withMessageContaining("@Kernel");
    }

    @Test
    void aLoneArrayOfArraysOrOfRecordsIsOneArgument() {
        compute.compiler().compileKernel(Blas.class);
        float[][] rows = {{1, 2}, {3, 4}};
        Point[] points = {new Point(1, 2)};
        compute.compiler().execute("negate", (Object[]) rows);
        compute.execute("swap", create1D(1), (Object[]) points);
        assertThat(rows).isDeepEqualTo(new float[][] {{-1, 2}, {-3, 4}});
        assertThat(points).containsExactly(new Point(2, 1));
    }

    @Test
    void barriersNeedWholeGroupsAndTheirSettings() {
        compute.compiler().compileKernel(Blas.class);
        int[] values = indices(6);
        compute.execute("reverse", create1D(6, 3).withSharedMemoryBytes(12), values);
        assertThat(values).containsExactly(2, 1, 0, 5, 4, 3);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.execute("reverse", create1D(6, 4).withSharedMemoryBytes(16), values))
                .withMessageContainingAll("local size of 3", "global size of 8");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.execute("reverse", create1D(6, 3), values))
                .withMessageContaining("sharedMemoryBytes");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compute.execute("rotate", create1D(6), values, 1))
                .withMessageContaining("useCooperativeGroups");
    }

    @Test
    void gridBarriersSplitTheLaunch() {
        compute.compiler().compileKernel(Blas.class);
        int[] values = indices(1024);
        compute.execute("rotate", create1D(1024).withCooperativeGroups(true), values, 3);
        assertThat(values)
                .isEqualTo(IntStream.range(0, 1024).map(i -> (i + 3) % 1024).toArray());
    }

    @Test
    void aLaunchOnAGivenQueueWaitsForItsEarlierCommands() {
        compute.compiler().compileKernel(Blas.class);
        float[] y = new float[3];
        UserEvent gate = UserEvent.create(compute.context(), "gate");
        try (QueueHandle lease = compute.streamPool().acquire()) {
            lease.queue().marker(gate);
            CompletableFuture<Void> launch =
                    compute.executeAsync("saxpy", create1D(3).withQueue(lease.queue()), 2f, ramp(3), y);
            assertThat(launch.copy()).failsWithin(Duration.ofMillis(100));
            gate.complete();
            launch.join();
        }
        assertThat(y).containsExactly(0, 2, 4);
    }

    @Test
    void aClassIsBuiltAheadWithItsLambdas() {
        compute.compiler().compileAll(Blas.class);
        KernelStatistics twice = statistics("Blas.twice");
        Duration built = twice.buildTime();
        assertThat(twice.source()).contains("kernel void");
        assertThat(built.isZero()).isEqualTo(kind == Runtimes.JVM);
        Blas.twice(compute, new int[4]);
        assertThat(twice.launches()).isOne();
        assertThat(twice.buildTime()).isEqualTo(built);
    }

    @Test
    void statisticsAndListenersSeeEachLaunchUnderItsName() {
        List<String> heard = new ArrayList<>();
        compute.addLaunchListener(name -> {
            throw new IllegalStateException("A listener's own failure");
        });
        compute.addLaunchListener(
                name -> (device, failure) -> heard.add(name + " " + device.type() + " " + (failure == null)));
        KernelLauncher named = compute.with(LaunchOptions.defaults().withName("keyed"));
        gather(named, new int[1], new int[1], new int[1]);
        assertThatThrownBy(() -> gather(named, new int[0], new int[1], new int[1]))
                .isInstanceOf(ArrayIndexOutOfBoundsException.class);
        scale(compute.with(LaunchOptions.defaults().withFastMath(true)), 1, 1, new float[1], new float[1]);
        DeviceType type = compute.device().type();
        assertThat(heard)
                .containsExactly(
                        "keyed " + type + " true",
                        "keyed " + type + " false",
                        "JavaLaunchTest.scale " + type + " true");
        assertThat(statistics("keyed"))
                .extracting(KernelStatistics::launches, KernelStatistics::failures)
                .containsExactly(2L, 1L);
        assertThat(compute.probe(Duration.ofSeconds(30))).isEqualTo(ProbeResult.UP);
    }

    static void copyByGroup(int[] from, int[] to) {
        if (WorkItem.localId(0) == 0) {
            to[WorkItem.groupId(0)] = from[WorkItem.groupId(0)] + 1;
        }
    }

    @Test
    void anArrayThatAKernelVouchesForIsNotUploadedUnlessItIsAlsoRead() {
        PrivateKernel kernel =
                PrivateKernel.of(JavaLaunchTest.class, "copyByGroup").overwriting("to");
        int[] to = new int[4];
        compute.inScope(scope -> {
            kernel.execute(scope, create1D(8, 2), indices(4), to);
            PrivateKernel.release(scope, to);
            assertThat(compute.memoryPool().statistics().liveBuffers()).isEqualTo(kind == Runtimes.JVM ? 0 : 1);
        });
        assertThat(compute.transferStatistics().uploadedBytes()).isEqualTo(kind == Runtimes.JVM ? 0 : 16);
        kernel.execute(compute, create1D(8, 2), to, to);
        assertThat(to).containsExactly(2, 3, 4, 5);
        assertThatIllegalArgumentException().isThrownBy(() -> kernel.overwriting("out"));
    }

    @Test
    void aPrivateKernelRunsWithoutTakingAName() {
        float[] y = new float[3];
        PrivateKernel.of(Blas.class, "saxpy").execute(compute, create1D(3), 2f, ramp(3), y);
        assertThat(y).containsExactly(0, 2, 4);
        assertThat(compute.compiler().kernels()).isEmpty();
    }
}
