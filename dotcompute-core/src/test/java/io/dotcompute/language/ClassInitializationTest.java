package io.dotcompute.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import io.dotcompute.rig.Rig;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ClassInitializationTest {
    private static final String SOURCE = """
            import io.dotcompute.ComputeRuntime;
            public class Subject {
                static final long[] TABLE = new long[3];
                static ComputeRuntime compute;
                static class Helper { static { TABLE[0] = 42; } static long get() { return TABLE[0]; } }
                record Pair(int a) { static { TABLE[1] = 7; } }
                static class Base { static long get() { return TABLE[2]; } }
                static class Derived extends Base { static { TABLE[2] = 9; } }
                public static ItemKernel kernel(long[] out) {
                    return i -> { out[0] = Helper.get(); out[1] = new Pair(1).a() * TABLE[1]; out[2] = Derived.get(); };
                }

                static class Early {
                    static int[] read() { int[] out = new int[300_000]; compute.forEach(out.length, i -> out[i] = K); return out; }
                    static final int[] BEFORE = read();
                    static final int K = Integer.parseInt("5");
                    static final int[] AFTER = read();
                }
                static class Parent { static final int[] BEFORE = readChild(); }
                static class Child extends Parent { static final int K = Integer.parseInt("6"); }
                static int[] readChild() { int[] out = new int[1]; compute.forEach(1, i -> out[i] = Child.K); return out; }
                public static int[][] constants(ComputeRuntime runtime) {
                    compute = runtime;
                    new Child();
                    return new int[][] {Early.BEFORE, Early.AFTER, Early.read(), Parent.BEFORE, readChild()};
                }
            }
            """;

    @TempDir
    static Path folder;

    @BeforeAll
    static void compile() throws Exception {
        Sources.compile(folder, SOURCE, "-g").close();
    }

    private static URLClassLoader freshClasses() throws Exception {
        return new URLClassLoader(new URL[] {folder.toUri().toURL()}, Sources.class.getClassLoader());
    }

    @ParameterizedTest
    @EnumSource
    void theStaticBlocksThatTheJvmWouldRunComeBeforeTheKernel(Backend backend) throws Exception {
        try (URLClassLoader loader = freshClasses()) {
            long[] out = new long[3];
            backend.forEach(1, Sources.kernel(loader, out));
            assertThat(out).containsExactly(42, 7, 0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void aConstantReadWhileItsClassInitialisesHasItsPresentValue(Runtimes runtime) throws Exception {
        try (URLClassLoader loader = freshClasses()) {
            int[][] reads = (int[][]) loader.loadClass("Subject")
                    .getMethod("constants", ComputeRuntime.class)
                    .invoke(null, runtime.shared());
            assertThat(Arrays.stream(reads)
                            .map(read -> Arrays.stream(read).distinct().toArray()))
                    .containsExactly(new int[] {0}, new int[] {5}, new int[] {5}, new int[] {0}, new int[] {6});
        }
    }

    static class Broken {
        static {
            Integer.parseInt("broken");
        }

        static int get() {
            return 1;
        }
    }

    @Test
    void aStaticBlockThatThrowsFailsTheLaunchAsItWouldTheLoop() {
        int[] out = new int[1];
        assertThatThrownBy(() -> Runtimes.OPENCL.shared().forEach(1, i -> out[i] = Broken.get()))
                .isInstanceOf(ExceptionInInitializerError.class)
                .hasCauseInstanceOf(NumberFormatException.class);
    }

    static final CountDownLatch INITIALISING = new CountDownLatch(1);
    static final CompletableFuture<Void> PROCEED = new CompletableFuture<>();

    static class Slow {
        static final int BEFORE;
        static final int K;

        static {
            INITIALISING.countDown();
            PROCEED.join();
            BEFORE = readSlow();
            K = 3;
        }
    }

    static int readSlow() {
        int[] out = new int[1];
        Runtimes.JVM.shared().forEach(1, i -> out[i] = Slow.K + 1);
        return out[0];
    }

    @Test
    void aStaticBlockMayLaunchAKernelWhoseTranslationWaitsForIt() throws Exception {
        CompletableFuture<Integer> first = CompletableFuture.supplyAsync(() -> Slow.BEFORE);
        INITIALISING.await();
        FutureTask<Integer> second = new FutureTask<>(ClassInitializationTest::readSlow);
        Thread translator = new Thread(second);
        translator.setDaemon(true);
        translator.start();
        Rig.eventually(
                () -> assertThat(Arrays.toString(translator.getStackTrace())).contains("ClassInitialization.ensure"));
        PROCEED.complete(null);
        assertThat(first).succeedsWithin(Rig.PATIENCE).isEqualTo(1);
        assertThat(second).succeedsWithin(Rig.PATIENCE).isEqualTo(4);
    }
}
