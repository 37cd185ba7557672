package io.dotcompute.launch;

import static io.dotcompute.Runtimes.indices;
import static io.dotcompute.Runtimes.ramp;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.ComputeException;
import io.dotcompute.error.RequestTooLargeException;
import io.dotcompute.kernel.IntArray;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.program.Program;
import io.dotcompute.queue.QueueProperties;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpenClLaunchTest {
    private static final ComputeRuntime COMPUTE = Runtimes.OPENCL.shared();
    private static Program program;

    @BeforeAll
    static void compile() {
        program = COMPUTE.compiler().compileSource("""
                kernel void numbers(char b, ushort c, int i, ulong l, float f, global long* out) {
                    out[0] = b; out[1] = c; out[2] = i; out[3] = l; out[4] = f * 2;
                }
                kernel void ids(global int* out) {
                    size_t i = (get_global_id(2) * get_global_size(1) + get_global_id(1)) * get_global_size(0) + get_global_id(0);
                    out[i] += i + 1;
                }
                kernel void reverse(local int* tile, global int* values) {
                    tile[get_local_id(0)] = values[get_global_id(0)];
                    barrier(CLK_LOCAL_MEM_FENCE);
                    values[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
                }
                __attribute__((reqd_work_group_size(4, 1, 1)))
                kernel void fours(global int* out) { out[get_global_id(0)] = get_local_size(0); }
                kernel void lookup(constant int* table, global uchar* flags) { flags[get_global_id(0)] = table[get_global_id(0)] > 0; }
                kernel void sampled(sampler_t s, global float* out) { out[0] = 1; }
                """);
    }

    @AfterAll
    static void close() {
        program.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1024, 131_072, 262_400, 5_000_192})
    void arraysOfAnySizeGoThereAndBack(int n) {
        float[] x = ramp(n);
        float[] y = ramp(n);
        float[] expected = new float[n];
        for (int i = 0; i < n; i++) {
            expected[i] = 3 * x[i];
        }
        COMPUTE.execute("axpy", create1D(n), 2f, x, y);
        assertThat(Arrays.mismatch(y, expected)).isEqualTo(-1);
        assertThat(COMPUTE.memoryPool().statistics().pinnedLiveBytes()).isZero();
        assertThat(COMPUTE.streamPool().statistics().activeQueues()).isZero();
    }

    @Test
    void outOfOrderQueuesGiveTheSameResult() {
        try (ComputeRuntime compute = Runtimes.withKernels(Runtimes.OPENCL
                .builder()
                .queueProperties(QueueProperties.outOfOrder())
                .build())) {
            for (int n : new int[] {1024, 3 << 20}) {
                int[] copy = new int[n];
                compute.execute("duplicate", create1D(n), indices(n), copy);
                assertThat(Arrays.mismatch(copy, indices(n))).isEqualTo(-1);
            }
        }
    }

    @Test
    void aConstArrayIsNotDownloadedAndOnePassedTwiceMovesOnce() {
        try (ComputeRuntime compute =
                Runtimes.withKernels(Runtimes.OPENCL.builder().build())) {
            TransferStatistics moved = compute.transferStatistics();
            float[] y = ramp(256);
            compute.execute("axpy", create1D(256), 1f, ramp(256), y);
            assertThat(List.of(moved.uploadedBytes(), moved.downloadedBytes())).containsExactly(2048L, 1024L);
            compute.execute("axpy", create1D(256), 1f, y, y);
            assertThat(List.of(moved.uploadedBytes(), moved.downloadedBytes())).containsExactly(3072L, 2048L);
            assertThat(y[5]).isEqualTo(20);
        }
    }

    @Test
    void stagingStaysWithinItsBudgetForArraysFarLarger() {
        try (ComputeRuntime compute = Runtimes.withKernels(
                Runtimes.OPENCL.builder().maxPinnedBytes(256 << 10).build())) {
            int n = 1 << 20;
            int[] copy = new int[n];
            compute.execute("duplicate", create1D(n), indices(n), copy);
            assertThat(Arrays.mismatch(copy, indices(n))).isEqualTo(-1);
            assertThat(compute.memoryPool().statistics().peakLiveBytes()).isBetween(8L * n, 9L * n);
        }
    }

    @Test
    void exactlyTheItemsAskedForRun() {
        int[] out = new int[1100];
        COMPUTE.execute("increment", create1D(1009), out);
        assertThat(Arrays.copyOf(out, 1009)).containsOnly(1);
        assertThat(Arrays.copyOfRange(out, 1009, 1100)).containsOnly(0);
        COMPUTE.execute("increment", create1D(0), out);
        COMPUTE.execute("increment", create1D(0), new int[0]);
        assertThat(out[0]).isOne();
    }

    @Test
    void gridsOfTwoAndThreeDimensionsCoverEachItemOnce() {
        int[] flat = new int[30];
        int[] deep = new int[30];
        COMPUTE.execute("ids", ExecutionConfiguration.create2D(6, 5), flat);
        COMPUTE.execute(program.kernel("ids"), ExecutionConfiguration.create3D(2, 3, 5), deep);
        assertThat(flat).isEqualTo(deep).isEqualTo(IntStream.rangeClosed(1, 30).toArray());
    }

    @Test
    void aLocalSizeThatDoesNotDivideIsRefusedWithSizesThatWork() {
        ExecutionConfiguration uneven = create1D(1000, 256);
        int[] values = new int[1024];
        assertThatIllegalArgumentException()
                .isThrownBy(() -> COMPUTE.execute("increment", uneven, values))
                .withMessageContainingAll("increment", "250", "1024", "roundedUp()");
        COMPUTE.execute("increment", uneven.roundedUp(), values);
        assertThat(values).containsOnly(1);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> COMPUTE.execute("increment", create1D(32_000, 32_000), new int[32_000]))
                .withMessageContaining("at most");
    }

    @Test
    void aRequiredGroupSizeIsUsedAndEnforced() {
        int[] out = new int[16];
        COMPUTE.execute("fours", create1D(16), out);
        assertThat(out).containsOnly(4);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> COMPUTE.execute("fours", create1D(16, 8), out))
                .withMessageContaining("requires the local size [4, 1, 1]");
    }

    @Test
    void localPointersGetTheSharedMemory() {
        int[] values = indices(8);
        COMPUTE.execute("reverse", create1D(8, 4).withSharedMemoryBytes(16), values);
        assertThat(values).containsExactly(3, 2, 1, 0, 7, 6, 5, 4);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> COMPUTE.execute("reverse", create1D(8, 4), values))
                .withMessageContaining("sharedMemoryBytes is 0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> COMPUTE.execute("reverse", create1D(8, 4).withSharedMemoryBytes(1 << 30), values))
                .withMessageContaining("bytes of local memory");
    }

    @Test
    void numbersWidenAsInAJavaCall() {
        long[] out = new long[5];
        COMPUTE.execute("numbers", create1D(1), (byte) -3, '\uffff', (short) -7, 1 << 30, 21, out);
        assertThat(out).containsExactly(-3, 65_535, -7, 1 << 30, 42);
    }

    @Test
    void booleansAreBytesAndConstantMemoryIsLimited() {
        boolean[] flags = new boolean[3];
        COMPUTE.execute("lookup", create1D(3), new int[] {1, 0, 5}, flags);
        assertThat(flags).containsExactly(true, false, true);
        int[] huge = new int[(int) Math.min(COMPUTE.device().limits().constantMemoryBytes() / 4 + 1, 1 << 28)];
        assertThatIllegalArgumentException()
                .isThrownBy(() -> COMPUTE.execute("lookup", create1D(3), huge, flags))
                .withMessageContaining("declare it global const");
    }

    @Test
    void wrongArgumentsAreRefusedWithKernelAndParameter() {
        float[] x = new float[4];
        assertRefused("axpy", new Object[] {1f, x}, "takes 3 arguments, but got 2", "missing is y");
        assertRefused("axpy", new Object[] {1f, x, x, x}, "takes 3 arguments, but got 4");
        assertRefused("axpy", new Object[] {1.0, x, x}, "float a", "but is double");
        assertRefused("axpy", new Object[] {1f, new int[4], x}, "float* x", "but is int[]");
        assertRefused("axpy", new Object[] {1f, x, "y"}, "float* y", "but is String");
        assertRefused("axpy", new Object[] {1f, x, null}, "float* y", "is null");
        assertRefused("axpy", new Object[] {1f, x, new float[][] {{1, 2}, {3}}}, "float* y", "jagged");
        assertRefused("axpy", new Object[] {1f, x, new float[][] {{1, 2}, null}}, "float* y", "y[1] is null");
        assertRefused("increment", null, "values", "is null");
        assertRefused("sampled", new Object[] {1L, x}, "sampler_t s", "cannot be passed");
    }

    private static void assertRefused(String kernel, Object[] arguments, String... phrases) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> COMPUTE.execute(kernel, create1D(1), arguments))
                .withMessageContaining(kernel)
                .withMessageContainingAll(phrases);
    }

    @Test
    void aLoneArrayOfArraysIsOneArgument() {
        int[][] rows = {{1, 2}, {3, 4}};
        COMPUTE.execute("increment", create1D(4), (Object[]) rows);
        assertThat(rows).isDeepEqualTo(new int[][] {{2, 3}, {4, 5}});
    }

    @Test
    void aPooledBufferIsAnArgumentThatStartsAsZeros() {
        int[] out = new int[256];
        COMPUTE.execute("increment", create1D(256), indices(256));
        try (PooledBufferHandle raw = COMPUTE.memoryPool().acquire(1024)) {
            COMPUTE.execute("increment", create1D(256), raw);
            COMPUTE.execute("duplicate", create1D(256), raw.buffer(), out);
        }
        assertThat(out).containsOnly(1);
    }

    @Test
    void slicesAndPinnedArraysStandInForJavaArrays() {
        for (IntArray array : List.of(COMPUTE.ints(8), COMPUTE.pinnedInts(8))) {
            try (array) {
                COMPUTE.execute("increment", create1D(3), array.slice(2, 5));
                COMPUTE.execute("duplicate", create1D(3), array.slice(1, 4), array.slice(5, 8));
                assertThat(array.download()).containsExactly(0, 0, 1, 1, 1, 0, 1, 1);
                assertThatIllegalArgumentException()
                        .isThrownBy(
                                () -> COMPUTE.execute("duplicate", create1D(3), array.slice(1, 4), array.slice(2, 5)))
                        .withMessageContaining("overlap");
            }
        }
    }

    @Test
    void anArrayPastTheBudgetIsNamed() {
        try (ComputeRuntime compute = Runtimes.withKernels(
                Runtimes.OPENCL.builder().maxMemoryBytes(100_000).build())) {
            assertThatExceptionOfType(RequestTooLargeException.class)
                    .isThrownBy(() -> compute.execute("duplicate", create1D(256), new int[256], new int[50_000]))
                    .withMessageContainingAll("the array to", "100000", "OpenCL C cannot run in chunks");
        }
    }

    @Test
    void onTheJvmDeviceOpenClCFailsWhenCalled() {
        assertThatExceptionOfType(ComputeException.class)
                .isThrownBy(() -> Runtimes.JVM.shared().execute("increment", create1D(1), new int[1]))
                .withMessageContainingAll("increment", "OpenCL C", "PoCL");
    }

    @Test
    void configurationsRefuseSizesThatCannotBe() {
        assertThatIllegalArgumentException().isThrownBy(() -> create1D(-1)).withMessageContaining("-1");
        assertThatIllegalArgumentException().isThrownBy(() -> create1D(8, 0)).withMessageContaining("local size");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> create1D(1L << 31))
                .withMessageContaining("limit");
        assertThatIllegalArgumentException().isThrownBy(() -> create1D(8).withSharedMemoryBytes(-1));
        assertThat(ExecutionConfiguration.create2D(17, 1).roundedUp())
                .isEqualTo(ExecutionConfiguration.create2D(32, 16));
    }
}
