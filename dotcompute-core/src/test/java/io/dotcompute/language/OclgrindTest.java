package io.dotcompute.language;

import static io.dotcompute.kernel.WorkItem.globalId;
import static io.dotcompute.kernel.WorkItem.localId;
import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.Runtimes;
import io.dotcompute.kernel.Kernel;
import io.dotcompute.kernel.LocalMemory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Oclgrind simulates a device, and reports bad accesses, data races and barriers that only some items reach. */
@Tag("host")
@Tag("slow")
class OclgrindTest {
    @TempDir
    Path folder;

    /** Oclgrind's ICD, where Debian and its own installer put it. */
    private static Path library() {
        return Stream.of("/usr/lib/oclgrind", "/usr/lib64", "/usr/lib", "/usr/local/lib")
                .map(place -> Path.of(place, "liboclgrind-rt-icd.so"))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow(() -> new AssertionError("Oclgrind is not installed: run bin/test"));
    }

    private String reportOn(Class<?>... suites) throws Exception {
        Path vendors = Files.createDirectory(folder.resolve("vendors"));
        Files.writeString(vendors.resolve("oclgrind.icd"), library() + "\n");
        Path log = Files.createFile(folder.resolve("oclgrind.log"));
        String output = Suites.pass(
                folder,
                Map.of(
                        "OCL_ICD_VENDORS",
                        vendors.toString(),
                        "OCLGRIND_DATA_RACES",
                        "1",
                        // Oclgrind lacks some of the intrinsics that its own optimiser makes.
                        "OCLGRIND_BUILD_OPTIONS",
                        "-cl-opt-disable",
                        "OCLGRIND_LOG",
                        log.toString()),
                List.of("-XX:TieredStopAtLevel=1"),
                suites);
        assertThat(output).contains("Device: Oclgrind");
        return Files.readString(log);
    }

    @Test
    void barriersAndLocalMemoryAreClean() throws Exception {
        assertThat(reportOn(
                        BarrierTest.class,
                        BarrierLoopTest.class,
                        BarrierBranchTest.class,
                        BarrierFaultTest.class,
                        GridBarrierTest.class,
                        SubGroupTest.class,
                        AtomicsTest.class,
                        VectorTest.class,
                        FaultsTest.class))
                .isEmpty();
    }

    @Test
    void aMissingBarrierWouldBeReported() throws Exception {
        assertThat(reportOn(Racy.class)).contains("data race");
    }

    /** Only the test above runs it. */
    static final class Racy {
        @Kernel
        static void reverse(int[] out) {
            int[] tile = LocalMemory.ints(4);
            tile[localId(0)] = 1;
            out[globalId(0)] = tile[3 - localId(0)];
        }

        @Test
        void launch() {
            int[] out = {2, 2, 2, 2};
            new Kernels(Runtimes.OPENCL, Racy.class).run("reverse", create1D(4, 4), (Object) out);
            assertThat(out).doesNotContain(2);
        }
    }
}
