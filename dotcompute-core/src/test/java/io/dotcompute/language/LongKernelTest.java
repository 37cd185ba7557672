package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.error.KernelTranslationException;
import io.dotcompute.kernel.ItemKernel;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.rig.ChildJvm;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kernels with hundreds of loops, branches or calls. An overflow in a driver kills the process, so some get their own. */
@Tag("slow")
class LongKernelTest {
    @TempDir
    Path folder;

    private static String source(int count, String statement) {
        return IntStream.range(0, count)
                .mapToObj(n -> statement.replace("#", Integer.toString(n)))
                .collect(Collectors.joining(
                        "\n",
                        "public class Subject { public static ItemKernel kernel(long[] x, long[] out) {"
                                + " int w = x.length % 7; return i -> { int s = i;\n",
                        "\nout[i] = s; }; } }"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
            90   @ for (int k = 0; k < w; k++) s = s * 3 + (int) x[((int) x[i] & 15) + k + #];
            300  @ for (int k = 0; k < w; k++) s = s * 3 + (int) x[((int) x[i] & 15) + k + #];
            150  @ for (int k = 0; k < (int) x[(i + #) & 255]; k++) s = s * 3 + k;
            1000 @ if (x[s & 255] > #) s = s * 3 + #; else s ^= (int) x[#];
            1000 @ if ((s & #) == 0) s = s * 3 + #;
            """)
    void aLongKernelGivesThePlainLoopsResultFromASmallStack(int count, String statement) throws Exception {
        try (ChildJvm child = launch(source(count, statement), "-Xss256k")) {
            assertThat(child.exitCode()).as(child::output).isZero();
        }
    }

    private ChildJvm launch(String source, String... options) throws Exception {
        Sources.compile(folder, source, "-g").close();
        return new ChildJvm(folder, Map.of("POCL_KERNEL_CACHE", "0"), List.of(options), Caller.class);
    }

    /** A kernel that calls the last of these helpers, each of which has the body with a call of the one before for #. */
    private static String chain(int count, String body) {
        String helpers = IntStream.range(1, count)
                .mapToObj(n -> "static int h" + n + "(int s) { return " + body.replace("#", "h" + (n - 1)) + "; }")
                .collect(Collectors.joining());
        return source(1, "s = h" + (count - 1) + "(s);")
                .replace("class Subject {", "class Subject { static int h0(int s) { return s * s + 1; }" + helpers);
    }

    private void assertRefused(String source, String message) throws Exception {
        try (URLClassLoader loader = Sources.compile(folder, source, "-g")) {
            for (Runtimes runtime : Runtimes.values()) {
                assertThatThrownBy(() -> runtime.shared().forEach(1, Sources.kernel(loader, new long[1], new long[1])))
                        .isInstanceOf(KernelTranslationException.class)
                        .hasMessageContaining(message)
                        .hasMessageNotContaining("recurs");
            }
        }
    }

    @Test
    void moreLoopsThanTheLimitAreRefusedOnEveryDevice() throws Exception {
        assertRefused(
                source(513, "for (int k = 0; k < w; k++) s += k;"),
                "Subject.java:514: a kernel cannot have more than 512 loops");
    }

    /** Inlining all 2^60 calls would never end. */
    @Test
    void codeThatDoublesWithEachHelperIsRefusedAtTheLimit() throws Exception {
        assertRefused(chain(60, "#(#(s))"), "a kernel cannot be longer than 200000 instructions");
    }

    @Test
    void aChainOfCallsPastTheLimitIsNotCalledRecursion() throws Exception {
        assertRefused(chain(151, "#(s) + 3"), "a kernel cannot make calls more than 150 deep");
    }

    @Test
    void aChainOfCallsWithinTheLimitRuns() throws Exception {
        try (ChildJvm child = launch(chain(145, "#(s) * 5 + 3"), "-Xss1m")) {
            assertThat(child.exitCode()).as(child::output).isZero();
        }
    }

    /** Interpreted frames have one size, so the overflow is certain. */
    @Test
    void aChainOfCallsPastTheCallersStackIsRefusedWithARemedy() throws Exception {
        try (ChildJvm child = launch(chain(145, "#(s) * 5 + 3"), "-Xss256k", "-Xint")) {
            assertThat(child.exitCode()).isNotZero();
            assertThat(child.output()).contains("KernelTranslationException", "Subject.java:1", "a larger stack");
        }
    }

    @Test
    void aLongKernelRunsInALargeLaunchAndWithAGivenLocalSize() throws Exception {
        String source = source(301, "if (x[s & 255] > #) s = s * 3 + #;")
                .replace(
                        "public class Subject {",
                        "public class Subject { @Kernel static void named(long[] x, long[] out) { kernel(x, out).run(WorkItem.globalId(0)); }");
        try (URLClassLoader loader = Sources.compile(folder, source, "-g");
                ComputeRuntime compute = Runtimes.OPENCL.builder().build()) {
            long[] x = LongStream.range(0, 256).map(n -> n * 7919 % 400).toArray();
            long[] expected = new long[1 << 18];
            IntStream.range(0, expected.length).forEach(Sources.kernel(loader, x, expected)::run);
            long[] actual = new long[expected.length];
            compute.forEach(actual.length, Sources.kernel(loader, x, actual));
            assertThat(actual).isEqualTo(expected);

            long[] named = new long[expected.length];
            compute.execute(
                    compute.compiler()
                            .compileKernel(loader.loadClass("Subject"))
                            .kernel("named"),
                    ExecutionConfiguration.create1D(named.length, 256),
                    x,
                    named);
            assertThat(named).isEqualTo(expected);
        }
    }

    /** These are more than PoCL's stated limit of 1,024 bytes, which it does not enforce, and fewer than other drivers take. */
    @Test
    void aKernelTakesSixtyArrays() throws Exception {
        String arrays = IntStream.range(0, 60)
                .mapToObj(n -> "long[] a" + n + " = {x[0] + " + n + "};")
                .collect(Collectors.joining());
        String source = source(60, "s += (int) a#[i];").replace("return i ->", arrays + " return i ->");
        try (URLClassLoader loader = Sources.compile(folder, source, "-g")) {
            long[] out = new long[1];
            Runtimes.OPENCL.shared().forEach(1, Sources.kernel(loader, new long[] {1}, out));
            assertThat(out).containsExactly(60 * 61 / 2);
        }
    }

    static final class Caller {
        public static void main(String[] arguments) throws Exception {
            ClassLoader loader = new URLClassLoader(
                    new URL[] {Path.of("").toAbsolutePath().toUri().toURL()});
            long[] x = LongStream.range(0, 1004).map(n -> n * 7919 % 1000).toArray();
            long[] expected = new long[64];
            ItemKernel plain = Sources.kernel(loader, x, expected);
            IntStream.range(0, 64).forEach(plain::run);
            for (Runtimes runtime : Runtimes.values()) {
                long[] actual = new long[64];
                runtime.shared().forEach(64, Sources.kernel(loader, x, actual));
                assertThat(actual).isEqualTo(expected);
            }
        }
    }
}
