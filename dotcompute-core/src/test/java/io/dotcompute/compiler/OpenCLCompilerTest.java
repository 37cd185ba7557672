package io.dotcompute.compiler;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.DeviceNotFoundException;
import io.dotcompute.error.KernelBuildException;
import io.dotcompute.kernel.FloatArray;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.program.KernelHandle;
import io.dotcompute.program.Program;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OpenCLCompilerTest {
    private static final String SET = "kernel void set(global int* out) { out[get_global_id(0)] = VALUE; }";

    private final ComputeRuntime compute = Runtimes.OPENCL.builder().build();
    private final OpenCLCompiler compiler = compute.compiler();

    @AfterEach
    void close() {
        compute.close();
    }

    @Test
    void aKernelRunsByNameOverItsFirstArray() {
        Program program = compiler.compileSource(Runtimes.SOURCE);
        float[] y = {1, 1, 1};
        compiler.execute("axpy", 2f, new float[] {1, 2}, y);
        assertThat(y).containsExactly(3, 5, 1);
        assertThat(compiler.kernels()).extracting(KernelHandle::name).containsExactly("axpy", "duplicate", "increment");
        assertThat(program.kernel("axpy").maxWorkGroupSize()).isPositive();
        assertThat(program.kernel("axpy").source()).isEqualTo(Runtimes.SOURCE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compiler.execute("axpy", 2f))
                .withMessageContaining("no array");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compiler.execute("apxy", y))
                .withMessageContainingAll("apxy", ".axpy");
    }

    @Test
    void aBareNameThatFitsTwoKernelsGivesBothFullNames() {
        String one = compiler.compileSource(SET, "-D", "VALUE=1").kernel("set").fullName();
        Program second = compiler.compileSource(SET, " -D VALUE=2 ");
        String two = second.kernel("set").fullName();
        int[] out = new int[1];
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compiler.execute("set", out))
                .withMessageContainingAll(one, two);
        compiler.execute(two, out);
        assertThat(out).containsExactly(2);
        second.close();
        compiler.execute("set", out);
        assertThat(out).containsExactly(1);
    }

    @Test
    void manyThreadsShareOneBuildWhichLastsUntilTheLastCloses() {
        List<Program> programs = IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> compiler.compileSource(SET, "-D VALUE=1"), task -> new Thread(task).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();
        KernelHandle handle = programs.get(0).kernel("set");
        assertThat(programs)
                .allSatisfy(program -> assertThat(program.kernel("set")).isSameAs(handle));
        programs.subList(1, 8).forEach(Program::close);
        programs.get(1).close();
        int[] out = new int[1];
        compute.execute(handle, create1D(1), out);
        assertThat(out).containsExactly(1);
        programs.get(0).close();
        assertThatIllegalStateException()
                .isThrownBy(() -> compute.execute(handle, create1D(1), out))
                .withMessageContaining("closed");
        assertThat(compiler.kernels()).isEmpty();
    }

    @Test
    void includesAreFoundBesideAResourceAndOnTheClassPath() {
        compiler.compileResource("/io/dotcompute/compiler/scaling.cl", "-D OFFSET=1");
        compiler.compileSource(
                "#include <io/dotcompute/compiler/lib/scale.h>\nkernel void twice(global float* x) { x[0] = scale(scale(x[0])); }");
        float[] x = {2};
        compiler.execute("scaling.scaled", x);
        compiler.execute("twice", x);
        assertThat(x).containsExactly(63);
    }

    @Test
    void aFileSavedOnWindowsIsReadFromAJar(@TempDir Path folder) throws IOException {
        Path jar = folder.resolve("kernels.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry("my kernels/größe.cl"));
            zip.write(("\uFEFF#include \"value.h\"\r\n// Größe\r\n" + SET + "\r\n").getBytes(StandardCharsets.UTF_8));
            zip.putNextEntry(new ZipEntry("my kernels/value.h"));
            zip.write("#include \".\\..\\common\\nine.h\"\r\n".getBytes(StandardCharsets.UTF_8));
            zip.putNextEntry(new ZipEntry("common/nine.h"));
            zip.write("\uFEFF#define VALUE \\\r\n 9".getBytes(StandardCharsets.UTF_8));
        }
        URL resource = URI.create("jar:" + jar.toUri() + "!/my%20kernels/gr%C3%B6%C3%9Fe.cl")
                .toURL();
        compiler.compileResource(resource);
        int[] out = new int[1];
        compiler.execute("größe.set", out);
        assertThat(out).containsExactly(9);
    }

    @Test
    void aBuildErrorCarriesTheDriversLogWithTheUsersLine() {
        assertThatExceptionOfType(KernelBuildException.class)
                .isThrownBy(() -> compiler.compileResource("io/dotcompute/compiler/broken.cl"))
                .satisfies(failure -> assertThat(failure.buildLog()).contains("broken.cl:3", "missing"));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compiler.compileResource("nowhere.cl"))
                .withMessageContaining("nowhere.cl");
        assertThat(compiler.kernels()).isEmpty();
    }

    interface Kernels {
        void axpy(int a, float[] x, FloatArray y);

        CompletableFuture<Void> incrementAsync(int[] values);

        void increment(int[] values, ExecutionConfiguration configuration);

        default void incrementFirst(int... values) {
            increment(values, create1D(1));
        }
    }

    @Test
    void aProxyLaunchesTheKernelsOfItsMethods() {
        compiler.compileSource(Runtimes.SOURCE);
        List<String> heard = new CopyOnWriteArrayList<>();
        compute.addLaunchListener(name -> (device, failure) -> heard.add(name));
        Kernels kernels = compiler.getExec(Kernels.class);
        int[] values = new int[2];
        kernels.incrementAsync(values).join();
        kernels.incrementFirst(values);
        try (FloatArray y = compute.floats(2)) {
            kernels.axpy(2, new float[] {1, 2}, y);
            assertThat(y.download()).containsExactly(2, 4);
        }
        assertThat(values).containsExactly(2, 1);
        assertThat(heard).containsExactly("increment", "increment", "axpy");
        assertThat(kernels.incrementAsync(null)).isCompletedExceptionally();
        assertThat(kernels)
                .hasToString("Kernels of " + Kernels.class.getName())
                .isNotEqualTo(compiler.getExec(Kernels.class));
    }

    interface WrongType {
        void increment(float[] values);
    }

    interface WrongName {
        void decrement(int[] values);
    }

    interface WrongResult {
        int increment(int[] values);
    }

    @Test
    void aProxyIsCheckedWhenItIsMade() {
        compiler.compileSource(Runtimes.SOURCE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compiler.getExec(WrongType.class))
                .withMessageContainingAll("WrongType.increment", "int* values", "float[]");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compiler.getExec(WrongName.class))
                .withMessageContaining("no kernel named \"decrement\"");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compiler.getExec(WrongResult.class))
                .withMessageContaining("must return void");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> compiler.getExec(String.class))
                .withMessageContaining("not an interface");
    }

    @Test
    void useDeviceGivesACompilerOfItsOwn() {
        int[] values = new int[256];
        OpenCLCompiler other = compiler.useDevice(compute.device().index());
        try (other) {
            other.compileSource(Runtimes.SOURCE);
            other.execute("increment", values);
        }
        assertThat(values).containsOnly(1);
        assertThat(compiler.kernels()).isEmpty();
        assertThatIllegalStateException().isThrownBy(() -> other.execute("increment", values));
        assertThatExceptionOfType(DeviceNotFoundException.class)
                .isThrownBy(() -> compiler.useDevice(99))
                .withMessageContainingAll("99", compute.device().name(), "JVM");
    }

    @Test
    void theJvmDeviceKnowsTheNamesOfOpenClKernels() {
        try (OpenCLCompiler jvm = compiler.useDevice(compiler.devices().size() - 1)) {
            jvm.compileSource("""
                    // kernel void commented(int a) {}
                    __kernel __attribute__((reqd_work_group_size(1, 1, 1))) void first(global int* a) {}
                    void helper(int a) {}
                    kernel void __attribute__((reqd_work_group_size(1, 1, 1)))
                    second (global int* a) {}
                    """);
            assertThat(jvm.kernels()).extracting(KernelHandle::name).containsExactly("first", "second");
        }
    }
}
