package io.dotcompute.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.ComputeRuntime;
import io.dotcompute.Runtimes;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The quick run of random kernels. */
@Tag("host")
@Tag("slow")
class FuzzTest {
    @TempDir
    Path folder;

    @Test
    void simulatorAndJvmDeviceAgreeWithTheBytecode() throws Exception {
        Campaign.Summary summary = compare(0, 200, null);

        assertThat(summary.mismatches()).isEmpty();
        assertThat(summary.kernels()).isEqualTo(200);
        assertThat(summary.faulting()).isBetween(summary.launches() / 5, summary.launches() * 3 / 5);
    }

    @Test
    void driverAgreesWithTheBytecode() throws Exception {
        Campaign.Summary summary = compare(300, 12, Runtimes.OPENCL.shared());

        assertThat(summary.mismatches()).isEmpty();
        assertThat(summary.kernels()).isEqualTo(12);
    }

    /** Shuffles that remain in only one variant, three shapes of checks after the last barrier, and one in a branch. */
    @ParameterizedTest
    @ValueSource(longs = {280, 96, 6696, 9299, 5128})
    void driverAgreesOnRareShapes(long seed) throws Exception {
        assertThat(compare(seed, 1, Runtimes.OPENCL.shared()).mismatches()).isEmpty();
    }

    /** Arrays in recursion, an update that no item reaches, and a constant NaN. */
    @ParameterizedTest
    @ValueSource(longs = {3737, 5337, 6374, 6561, 7390, 7741})
    void simulatorAgreesOnRareShapes(long seed) throws Exception {
        assertThat(compare(seed, 1, null).mismatches()).isEmpty();
    }

    private Campaign.Summary compare(long firstSeed, int count, ComputeRuntime device) throws Exception {
        Path jar = folder.resolve("kernels.jar");
        KernelJar.write(jar, firstSeed, count);
        Campaign.Summary summary = new Campaign(Runtimes.JVM.shared(), device, mismatch -> {}).run(jar, 0, 1, 2);
        assertThat(summary.skipped()).isZero();
        return summary;
    }
}
