package io.dotcompute.language;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.program.Program;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Class files as other builds make them and other loaders hold them. {@code bin/test-jdk} runs this on other JDKs. */
@Tag("host")
@Tag("slow")
class ClassFilesTest {
    private static final String SUBJECT = """
            public class Subject {
                private static final int[] TABLE = {2, 3, 5};
                private int scale = %d;
                record Point(int x, long y) {}
                class Inner {
                    ItemKernel kernel(long[] out) {
                        return i -> {
                            Point point = new Point(i, 1L << i);
                            java.util.function.IntUnaryOperator shift = x -> x + TABLE[i %% 3];
                            for (int prime : TABLE) {
                                out[i] += switch (prime) { case 2 -> point.y(); default -> shift.applyAsInt(point.x()) * scale / prime + %<d; };
                            }
                            assert i < 40 : "too far";
                        };
                    }
                }
                public static ItemKernel kernel(long[] out) { return new Subject().new Inner().kernel(out); }
            }
            """;

    @TempDir
    Path folder;

    private static void assertAgrees(ClassLoader loader) {
        for (Backend backend : List.of(Backend.OPENCL, Backend.JVM)) {
            backend.check(30, () -> new long[30], out -> Sources.kernel(loader, out));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"-g", "-g:none", "-g:source,lines"})
    void debugInformationOnlyAddsToMessages(String option) throws IOException {
        try (URLClassLoader loader = Sources.compile(folder, SUBJECT.formatted(7), option)) {
            loader.setDefaultAssertionStatus(true);
            assertAgrees(loader);
            for (Runtimes runtimes : Runtimes.values()) {
                assertThatExceptionOfType(ArrayIndexOutOfBoundsException.class)
                        .isThrownBy(() -> runtimes.shared().forEach(3, Sources.kernel(loader, new long[2])))
                        .withMessageContainingAll(
                                option.equals("-g:none") ? "at Subject$Inner.lambda$kernel" : "at Subject.java:11",
                                "item 2 of Inner.kernel");
                assertThatExceptionOfType(AssertionError.class)
                        .isThrownBy(() -> runtimes.shared().forEach(41, Sources.kernel(loader, new long[41])))
                        .withMessage("too far");
            }
        }
    }

    @Test
    void argumentErrorsTakeNamesFromDebugInformation() throws Exception {
        String source = "public class Subject { @Kernel static void fill(Long value, long[] out) { out[0] = value; } }";
        ComputeRuntime compute = Runtimes.JVM.shared();
        try (URLClassLoader loader = Sources.compile(folder, source, "-g");
                Program program = compute.compiler().compileKernel(loader.loadClass("Subject"))) {
            long[] out = new long[1];
            compute.execute(program.kernel("fill"), create1D(1), 7L, out);
            assertThat(out).containsExactly(7);
            assertThatExceptionOfType(IllegalArgumentException.class)
                    .isThrownBy(() -> compute.execute(program.kernel("fill"), create1D(1), 7L, new int[1]))
                    .withMessageContaining("(long[] out) must be long[], but is int[]");
        }
    }

    @Test
    void aRestartRunsTheNewCodeAndLetsTheOldLoaderGo() throws Exception {
        WeakReference<ClassLoader> old = runVersion(1);
        runVersion(2);
        for (int i = 0; i < 50 && old.get() != null; i++) {
            System.gc();
            Thread.sleep(20);
        }
        assertThat(old.get()).isNull();
    }

    private WeakReference<ClassLoader> runVersion(int version) throws Exception {
        String source = """
                public class Subject {
                    record Step(int by) {}
                    static final Step[] STEPS = {new Step(%d)};
                    @Kernel static void restarted(long[] out) { out[WorkItem.globalId(0)] = %<d; }
                    public static ItemKernel kernel(long[] out) { return i -> out[i] += STEPS[0].by() * %<d; }
                }
                """.formatted(version);
        try (URLClassLoader loader = Sources.compile(folder, source, "-g")) {
            for (Runtimes runtimes : Runtimes.values()) {
                ComputeRuntime compute = runtimes.shared();
                long[] out = new long[2];
                try (Program program = compute.compiler().compileAll(loader.loadClass("Subject"))) {
                    compute.execute(program.kernel("restarted"), create1D(2), (Object) out);
                }
                compute.forEach(2, Sources.kernel(loader, out));
                assertThat(out).containsOnly(version + version * version);
            }
            return new WeakReference<>(loader);
        }
    }

    @Test
    void aClassWithNoReadableFileIsRefusedByName() throws IOException {
        try (URLClassLoader loader = Sources.compile(
                folder,
                "public class Subject { public static ItemKernel kernel(long[] out) { return i -> out[i] = 1; } }")) {
            ItemKernel kernel = Sources.kernel(loader, new long[1]);
            Files.delete(folder.resolve("Subject.class"));
            assertThatExceptionOfType(KernelTranslationException.class)
                    .isThrownBy(() -> Runtimes.JVM.shared().forEach(1, kernel))
                    .withMessageContaining("Cannot find the class file of Subject");
        }
    }

    @Test
    void anyJavaNameMayBeUsed() throws IOException {
        List<String> names = List.of(
                ("kernel global local constant half uint float4 bool signed struct typedef sizeof restrict inline asm auto defined main printf "
                                + "barrier min max clz sqrt fma isnan select step length dot mix abs rotate get_global_id as_int dc_iadd dc_fail size_t image2d_t INT_MIN NAN M_PI NULL "
                                + "linux unix __kernel _Bool __ $ a$b size_x status out_buffer out_start out_length t t_1 test größe grösse 長さ 幅 π İ ı onward k")
                        .split(" "));
        StringBuilder body = new StringBuilder();
        String previous = "i";
        for (String name : names) {
            body.append("int ")
                    .append(name)
                    .append(" = Math.max(")
                    .append(previous)
                    .append(" * 3, 1) ^ (int) out[i]; out[i] += ")
                    .append(name)
                    .append(";\n");
            previous = name;
        }
        String source = "public class Subject { public static ItemKernel kernel(long[] out) { return 計算(out); }"
                + " static ItemKernel 計算(long[] out) { return i -> {" + body + "}; } }";
        try (URLClassLoader loader = Sources.compile(folder, source, "-g")) {
            assertAgrees(loader);
        }
    }

    /** OpenCL compilers stop at 256 nested brackets. */
    @Test
    void longSwitchesChainsAndTablesAreTranslated() throws IOException {
        String source = "public class Subject { public static ItemKernel kernel(long[] out) { return i -> {"
                + " int key = i * 11; long sum = 0; switch (key) {" + repeat("case # -> sum = out[i] + # * 7L;") + "}"
                + repeat("if (key == #) { sum ^= #; } else ") + "{ sum++; }"
                + " if (" + repeat("key * key != # && ") + " true) { sum *= 3; }"
                + " switch (key) {" + repeat("case #: sum += sum >> 3;") + "}"
                + " out[i] = sum" + repeat(" + (key ^ #)") + "; }; } }";
        try (URLClassLoader loader = Sources.compile(folder, source)) {
            assertAgrees(loader);
        }
    }

    private static String repeat(String text) {
        return IntStream.range(0, 300)
                .mapToObj(i -> text.replace("#", Integer.toString(i)))
                .collect(Collectors.joining());
    }
}
