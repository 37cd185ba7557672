package io.dotcompute.launch;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Float4;
import io.dotcompute.kernel.Int4;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.program.Dimensions3D;
import io.dotcompute.program.Program;
import io.dotcompute.queue.QueueHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Vectors, structs and typedefs that OpenCL C takes by value. */
@SuppressWarnings({"ArrayRecordComponent", "UnusedVariable"})
class ValueArgumentsTest {
    private static final ComputeRuntime COMPUTE = Runtimes.OPENCL.shared();
    private static final String SOURCE = """
            typedef REAL real;
            typedef uchar4 pixel;
            enum Mode { PLAIN, FANCY };
            typedef struct { float4 centre; float radius; int steps; } Sphere;
            struct __attribute__((packed)) Packed { char tag; long value; ushort port; };
            typedef struct { short x; uchar on; } Point;
            typedef struct { char tag; Point corners[2]; float3 up; int grid[2][3]; enum Mode mode; real scale; } Scene;
            typedef union { int bits; float value; } Word;

            kernel void vectors(float4 a, int4 b, float3 c, uchar2 d, long16 e, short after, global long* out) {
                long all[] = {a.x, a.w, b.x, b.w, c.x, c.z, d.x, d.y, e.s0, e.sf, after};
                for (int i = 0; i < 11; i++) out[i] = all[i];
            }
            kernel void offset(float2 by, global float* values) { values[get_global_id(0)] += by.x * by.y; }
            kernel void sphere(const Sphere s, global float* out) {
                out[0] = s.centre.x; out[1] = s.centre.w; out[2] = s.radius; out[3] = s.steps;
            }
            kernel void unpack(struct Packed p, global long* out) { out[0] = p.tag; out[1] = p.value; out[2] = p.port; }
            kernel void scene(Scene s, global int* out) {
                int all[] = {s.tag, s.corners[0].x, s.corners[1].x, s.corners[1].on, s.up.z, s.grid[0][2], s.grid[1][0], s.mode, s.scale};
                for (int i = 0; i < 9; i++) out[i] = all[i];
            }
            kernel void aliases(real r, enum Mode m, pixel p, global float* out) { out[0] = r; out[1] = m; out[2] = p.w; }
            kernel void word(Word w, global int* out) { out[0] = w.bits; }
            """;
    private static final Sphere SPHERE = new Sphere(new Float4(1, 2, 3, 4), 1.5f, 64);
    private static Program program;

    record Sphere(Float4 centre, float radius, int steps) {}

    record Point(short x, boolean on) {}

    record Scene(byte tag, Point[] corners, float[] up, int[][] grid, int mode, float scale) {}

    @BeforeAll
    static void compile() {
        program = COMPUTE.compiler().compileSource(SOURCE, "-D REAL=float", "-w");
    }

    @AfterAll
    static void close() {
        program.close();
    }

    @Test
    void vectorsTakeArraysAndTheVectorRecords() {
        long[] wide = IntStream.range(0, 16).mapToLong(i -> (1L << 40) + i).toArray();
        long[] out = new long[11];

        run(
                "vectors",
                new Float4(1, 2, 3, 4),
                new Int4(5, 6, 7, 8),
                new float[] {9, 10, 11},
                new byte[] {12, -1},
                wide,
                (short) -3,
                out);

        assertThat(out).containsExactly(1, 4, 5, 8, 9, 11, 12, 255, wide[0], wide[15], -3);
    }

    @Test
    void eachLaunchGetsItsOwnStruct() {
        float[] out = new float[4];
        for (int steps = 0; steps < 3; steps++) {
            run("sphere", new Sphere(SPHERE.centre(), -steps, steps), out);
            assertThat(out).containsExactly(1, 4, -steps, steps);
        }
    }

    @Test
    void packedStructTakesItsComponentsByName() {
        record Packed(char port, long value, byte tag) {}
        long[] out = new long[3];

        run("unpack", new Packed((char) 65_000, Long.MIN_VALUE + 5, (byte) -7), out);

        assertThat(out).containsExactly(-7, Long.MIN_VALUE + 5, 65_000);
    }

    @Test
    void structsNestAndHoldArrays() {
        int[] out = new int[9];

        run("scene", scene(new Point((short) -2, false), new Point((short) 3, true)), out);

        assertThat(out).containsExactly(9, -2, 3, 1, 6, 12, 13, 1, 20);
    }

    private static Scene scene(Point... corners) {
        return new Scene((byte) 9, corners, new float[] {4, 5, 6}, new int[][] {{10, 11, 12}, {13, 14, 15}}, 1, 20);
    }

    @Test
    void typedefsAndEnumsAreCheckedAsWhatTheyStandFor() {
        float[] out = new float[3];

        run("aliases", 2.5f, 1, new byte[] {1, 2, 3, 4}, out);
        assertThat(out).containsExactly(2.5f, 1, 4);
        run("aliases", 2.5f, 0, 0x07070707, out);
        assertThat(out).containsExactly(2.5f, 0, 7);

        assertRefused("aliases", List.of(2, 1, 0, out), "real r", "must be float, but is int");
        assertRefused("aliases", List.of(2f, 1, 0L, out), "pixel p", "must be byte[4], but is long");
    }

    @Test
    void unionTakesOneOfItsMembers() {
        record Value(float value) {}
        record Both(int bits, float value) {}
        int[] out = new int[1];

        run("word", new Value(1.5f), out);

        assertThat(out).containsExactly(Float.floatToRawIntBits(1.5f));
        assertRefused("word", List.of(new Both(1, 1), out), "overlaps another");
    }

    @Test
    void bufferIsTakenFromItsPositionAndCheckedForSizeAndOrder() {
        ByteBuffer bytes = ByteBuffer.allocateDirect(40).order(ByteOrder.nativeOrder());
        bytes.putFloat(8, 1).putFloat(20, 4).putFloat(24, 1.5f).putInt(28, 64).position(8);
        float[] out = new float[4];

        run("sphere", bytes, out);

        assertThat(out).containsExactly(1, 4, 1.5f, 64);
        assertThat(bytes.position()).isEqualTo(8);
        assertRefused("sphere", List.of(bytes.position(40), out), "must have 32 bytes", "has 0 remaining", "flip");
        assertRefused("sphere", List.of(ByteBuffer.allocate(24), out), "must have 32 bytes", "has 24 remaining");
        assertRefused("sphere", List.of(ByteBuffer.allocate(32), out), "BIG_ENDIAN", "nativeOrder()");
    }

    @Test
    void vectorOfTheWrongTypeOrLengthIsRefused() {
        float[] out = new float[1];
        assertRefused("offset", List.of(new float[3], out), "float2 by", "must have 2 elements, but has 3");
        assertRefused("offset", List.of(SPHERE.centre(), out), "must have 2 elements, but has 4");
        assertRefused("offset", List.of(new int[2], out), "must be float[2], but is int[]");
        assertRefused("offset", List.of(1.0, out), "must be float[2], but is double");
        assertRefused("offset", List.of(SPHERE, out), "must be float[2], but is Sphere");
    }

    @Test
    void recordThatDiffersFromTheStructIsRefusedWithTheMember() {
        record WrongType(Float4 centre, float radius, float steps) {}
        record Misspelt(Float4 center, float radius, int steps) {}
        // It would be padded to the struct's size.
        record Incomplete(Float4 centre, float radius) {}
        record ArrayForNumber(Float4 centre, float[] radius, int steps) {}
        record Chain(Chain centre) {}
        float[] out = new float[4];
        Float4 centre = SPHERE.centre();

        assertRefused(
                "sphere",
                List.of(new WrongType(centre, 1, 1), out),
                "Sphere s",
                "steps that must be int, but is float");
        assertRefused("sphere", List.of(new Misspelt(centre, 1, 1), out), "no member named 'center'");
        assertRefused("sphere", List.of(new Incomplete(centre, 1), out), "missing field 'steps'");
        assertRefused("sphere", List.of(new ArrayForNumber(centre, out, 1), out), "radius[0]");
        assertRefused("sphere", List.of(new Chain(null), out), "inside itself");
        assertRefused("sphere", List.of(new Sphere(null, 1, 1), out), "centre that is null");
        assertRefused("sphere", List.of(1f, out), "32 bytes", "but is float");
        assertRefused("scene", List.of(scene(), new int[9]), "corners that must have 2 elements, but has 0");
        assertRefused("scene", List.of(scene(null, null), new int[9]), "corners[] that is null");
        assertThat(out).containsOnly(0);
    }

    interface Offsets {
        CompletableFuture<Void> offsetAsync(float[] by, float[] values);
    }

    interface WrongSpheres {
        void sphere(long sphere, float[] out);
    }

    @Test
    void vectorIsCopiedAtTheCallAndDoesNotSetTheNumberOfItems() {
        float[] by = {2, 3};
        float[] values = new float[5];

        COMPUTE.compiler().execute("offset", by, values);
        CompletableFuture<Void> done = COMPUTE.compiler().getExec(Offsets.class).offsetAsync(by, values);
        by[0] = 100;
        done.join();

        assertThat(values).containsOnly(12);
    }

    @Test
    void interfaceIsCheckedBeforeItsFirstCall() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> COMPUTE.compiler().getExec(WrongSpheres.class))
                .withMessageContainingAll("Sphere s", "but is long");
    }

    @Test
    void queueTakesTheSameValues() {
        ByteBuffer out = ByteBuffer.allocateDirect(16).order(ByteOrder.nativeOrder());
        try (QueueHandle lease = COMPUTE.streamPool().acquire();
                PooledBufferHandle result = COMPUTE.memoryPool().acquire(16)) {
            lease.queue()
                    .launch(program.kernel("sphere"), Dimensions3D.of(1), null, List.of(SPHERE, result.buffer()))
                    .await(Duration.ofMinutes(1));
            lease.queue().read(result.buffer(), 0, out).await(Duration.ofMinutes(1));

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> lease.queue()
                            .launch(
                                    program.kernel("offset"),
                                    Dimensions3D.of(1),
                                    null,
                                    List.of(new float[4], result.buffer())))
                    .withMessageContainingAll("offset", "by (float2)", "must have 2 elements");
        }
        assertThat(List.of(out.getFloat(0), out.getFloat(4), out.getFloat(8), out.getFloat(12)))
                .containsExactly(1f, 4f, 1.5f, 64f);
    }

    @Test
    void layoutIsLearntInAScopeThatHoldsTheOnlyQueue() {
        record Fresh(float[] centre, float radius, int steps) {}
        float[] out = new float[4];
        try (ComputeRuntime narrow = Runtimes.OPENCL.builder().maxQueues(1).build()) {
            narrow.compiler().compileSource(SOURCE, "-D REAL=int");
            narrow.inScope(scope -> {
                scope.execute("offset", create1D(4), new float[] {1, 1}, out);
                scope.execute("sphere", create1D(1), new Fresh(new float[] {1, 2, 3, 4}, 5, 6), out);
            });
        }
        assertThat(out).containsExactly(1, 4, 5, 6);
    }

    private static void run(String kernel, Object... arguments) {
        COMPUTE.execute(program.kernel(kernel), create1D(1), arguments);
    }

    private static void assertRefused(String kernel, List<Object> arguments, String... phrases) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> run(kernel, arguments.toArray()))
                .withMessageContaining(kernel)
                .withMessageContainingAll(phrases);
    }
}
