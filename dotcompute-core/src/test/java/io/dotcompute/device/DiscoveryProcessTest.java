package io.dotcompute.device;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.memory.MemoryPoolManager;
import io.dotcompute.memory.PooledBufferHandle;
import io.dotcompute.program.internal.ProgramCache;
import io.dotcompute.queue.CommandQueue;
import io.dotcompute.queue.QueueProperties;
import io.dotcompute.rig.ChildJvm;
import io.dotcompute.rig.Rig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("host")
@Tag("slow")
class DiscoveryProcessTest {
    @TempDir
    Path folder;

    /** Loads OpenCL and builds kernels while other threads take the signals that the JVM lives on. */
    public static final class UnderLoad {
        static volatile int zero;
        static volatile Object sink;

        public static void main(String[] arguments) throws InterruptedException {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
            background(() -> sink = new long[] {LongStream.range(0, 1_000_000).sum()});
            background(() -> {
                sink = new byte[1 << 20];
                System.gc();
                LockSupport.parkNanos(5_000_000);
            });
            try (Context context = Context.create(Rig.openCl())) {
                for (int i = 0; i < 3; i++) {
                    ProgramCache.of(context).get("kernel void k(global int* x) { x[0] = " + i + "; }", "");
                }
            }
            try {
                System.out.println("quotient " + 7 / zero);
            } catch (ArithmeticException e) {
                System.out.println("division threw");
            }
            System.out.println("ready");
            Thread.sleep(120_000);
        }

        private static void background(Runnable work) {
            Thread thread = new Thread(() -> {
                while (!Thread.interrupted()) {
                    work.run();
                }
            });
            thread.setDaemon(true);
            thread.start();
        }
    }

    public static final class RoundTrip {
        public static void main(String[] arguments) {
            DeviceSelection selection = DeviceSelector.auto().select();
            try (Context context = Context.create(selection.device());
                    MemoryPoolManager memory =
                            MemoryPoolManager.builder(context).build();
                    CommandQueue queue = CommandQueue.create(context, QueueProperties.inOrder());
                    PooledBufferHandle handle = memory.acquire(8)) {
                queue.write(handle.buffer(), 4, Rig.bytes(7));
                System.out.println(selection.device().type() + " " + selection.isFallback() + " "
                        + Arrays.toString(Rig.ints(queue, handle.buffer())));
            }
        }
    }

    public static final class Parent {
        public static void main(String[] arguments) throws Exception {
            DeviceSelector.auto().select();
            new ProcessBuilder("printenv", "OCL_ICD_FILENAMES")
                    .inheritIO()
                    .start()
                    .waitFor();
        }
    }

    @Test
    void aChildProcessInheritsTheWholeListOfDrivers() throws Exception {
        String drivers = folder.resolve("first.so") + ":" + folder.resolve("second.so");
        try (ChildJvm child = new ChildJvm(folder, Map.of("OCL_ICD_FILENAMES", drivers), List.of(), Parent.class)) {
            assertThat(child.exitCode()).as(child.output()).isZero();
            assertThat(child.output().lines()).contains(drivers);
        }
    }

    /** Intel's runtime installs its handlers with its first context, unless it is told not to. */
    public static final class AfterContext {
        public static void main(String[] arguments) {
            Context.create(Rig.openCl()).close();
            try {
                System.out.println("quotient " + 7 / UnderLoad.zero);
            } catch (ArithmeticException e) {
                System.out.println("division threw");
            }
        }
    }

    @Test
    @Tag("signals")
    void handlersThatComeWithTheFirstContextAreTakenOutAgain() throws Exception {
        try (ChildJvm child =
                new ChildJvm(folder, Map.of("CL_DISABLE_STACK_TRACE", "0"), List.of(), AfterContext.class)) {
            assertThat(child.exitCode()).as(child::output).isZero();
            assertThat(child.output()).contains("division threw");
        }
    }

    @Test
    @Tag("signals")
    void theJvmKeepsItsSignalHandlersThroughDiscoveryAndBuilds() throws Exception {
        try (ChildJvm child = new ChildJvm(
                folder, Map.of("POCL_CACHE_DIR", folder.toString()), List.of("-Xmx64m"), UnderLoad.class)) {
            child.awaitOutput("ready");
            child.terminate();
            assertThat(child.exitCode()).as(child.output()).isEqualTo(128 + 15);
            assertThat(child.output()).contains("division threw", "hook ran");
        }
    }

    @Test
    void withALoaderButNoDriverTheJvmServes() throws Exception {
        Path vendors = Files.createDirectory(folder.resolve("vendors"));
        assertThat(roundTrip(Map.of("OCL_ICD_VENDORS", vendors.toString(), "OCL_ICD_FILENAMES", ""), List.of()))
                .contains("JVM true [0, 7]", "-1001")
                .containsOnlyOnce("pocl-opencl-icd");
    }

    @Test
    void withALoaderThatCannotBeLoadedTheJvmServes() throws Exception {
        Files.writeString(folder.resolve("libOpenCL.so.1"), "not a library");
        Files.writeString(folder.resolve("libOpenCL.so"), "not a library");
        assertThat(roundTrip(Map.of("LD_LIBRARY_PATH", folder.toString()), List.of("-Djna.platform.library.path=")))
                .contains("JVM true [0, 7]", "libOpenCL")
                .containsOnlyOnce("pocl-opencl-icd");
    }

    @Test
    void aStaleLibraryInTheTempFolderIsNotTrusted() throws Exception {
        Files.writeString(folder.resolve("libJOCL_2_0_6-linux-x86_64.so"), "not a library");
        assertThat(roundTrip(Map.of(), List.of("-Djava.io.tmpdir=" + folder))).contains(" false [0, 7]");
    }

    private String roundTrip(Map<String, String> environment, List<String> options) throws Exception {
        try (ChildJvm child = new ChildJvm(folder, environment, options, RoundTrip.class)) {
            assertThat(child.exitCode()).as(child.output()).isZero();
            return child.output();
        }
    }
}
