package io.dotcompute.device;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.rig.ChildJvm;
import io.dotcompute.rig.Rig;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("host")
@Tag("slow")
class DoctorTest {
    @TempDir
    Path folder;

    private String report(Map<String, String> environment, int exitCode, String... arguments) throws Exception {
        try (ChildJvm child = new ChildJvm(folder, environment, List.of(), Doctor.class, arguments)) {
            assertThat(child.exitCode()).as(child::output).isEqualTo(exitCode);
            return child.output();
        }
    }

    @Test
    void itRunsAndTimesEveryPartAndShowsOnlyTheDriversSettings() throws Exception {
        Device device = Rig.openCl();
        String report = report(Map.of("POCL_DEBUG", "0", "DATABASE_PASSWORD", "private"), 0);
        assertThat(report)
                .contains(device.name(), device.driverVersion(), "POCL_DEBUG=0")
                .doesNotContain("DATABASE_PASSWORD");
        assertThat(device.selfTest())
                .isNotEmpty()
                .allSatisfy(result -> assertThat(report)
                        .containsPattern("  " + result.part() + " +(passed|worked around|unsupported) +\\d+ ms"));
    }

    @Test
    void itSaysWhyEachDriverDoesNotLoad() throws Exception {
        Path vendors = Files.createDirectory(folder.resolve("vendors"));
        Path broken = Files.writeString(folder.resolve("broken.so"), "not a library");
        Files.writeString(vendors.resolve("broken.icd"), broken + "\n");
        Files.writeString(vendors.resolve("absent.icd"), "libabsent.so.1\r\n");
        Files.writeString(vendors.resolve("other.icd"), "libm.so.6");
        assertThat(report(Map.of("OCL_ICD_VENDORS", vendors.toString(), "OCL_ICD_FILENAMES", ""), 1))
                .containsPattern("broken.so: does not load: .*file too short")
                .containsPattern("libabsent.so.1: does not load: .*No such file")
                .containsPattern("libm.so.6: does not load: .*clGetExtensionFunctionAddress")
                .contains("OpenCL did not start", "-1001", "The automatic choice is JVM");
    }

    @Test
    void itTakesNoArguments() throws Exception {
        assertThat(report(Map.of(), 2, "--help")).contains("takes no arguments");
    }
}
