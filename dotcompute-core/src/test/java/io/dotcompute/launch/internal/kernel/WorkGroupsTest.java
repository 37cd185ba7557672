package io.dotcompute.launch.internal.kernel;

import static io.dotcompute.launch.ExecutionConfiguration.create1D;
import static io.dotcompute.launch.ExecutionConfiguration.create2D;
import static io.dotcompute.launch.ExecutionConfiguration.create3D;
import static org.assertj.core.api.Assertions.assertThat;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.internal.DeviceFacts;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.device.internal.DriverPlatform;
import io.dotcompute.device.internal.Limits;
import io.dotcompute.driver.internal.JvmDriver;
import io.dotcompute.launch.ExecutionConfiguration;
import io.dotcompute.translate.internal.Grid;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class WorkGroupsTest {
    private static final Limits LIMITS =
            new Limits(100, 1000, 1L << 30, 1L << 28, 1 << 15, 1 << 16, 1024, 1024, List.of(1024, 1024, 64), false);
    private static final Device GPU = new DriverDevice(
            JvmDriver.INSTANCE,
            1,
            new DriverPlatform(0, "Any", "", ""),
            new DeviceFacts("GPU", "", "OpenCL 3.0", "1", DeviceType.GPU, LIMITS, Set.of(), 0, 0, 0));

    private static List<Integer> onGpu(int mostItems, ExecutionConfiguration configuration) {
        return onGpu(mostItems, configuration, false);
    }

    private static List<Integer> onGpu(int mostItems, ExecutionConfiguration configuration, boolean hasLoop) {
        Grid grid = new WorkGroups("kernel", GPU, mostItems, configuration)
                .tuned(hasLoop)
                .grid();
        return List.of(grid.localX(), grid.localY(), grid.localZ());
    }

    @Test
    void aLaunchThatCannotFillAGpuGetsSmallerGroups() {
        assertThat(onGpu(256, create1D(1_000_000))).containsExactly(256, 1, 1);
        assertThat(onGpu(256, create1D(10_000))).containsExactly(128, 1, 1);
    }

    @Test
    void aGpusGroupsFollowTheRows() {
        assertThat(onGpu(256, create2D(1920, 1080))).containsExactly(64, 4, 1);
        assertThat(onGpu(256, create2D(48, 1080))).containsExactly(32, 8, 1);
        assertThat(onGpu(256, create2D(1920, 2))).containsExactly(128, 2, 1);
        assertThat(onGpu(256, create3D(512, 512, 512))).containsExactly(32, 4, 2);
    }

    @Test
    void aKernelWithALoopGetsSmallerGroupsInTwoDimensions() {
        assertThat(onGpu(256, create2D(1920, 1080), true)).containsExactly(32, 4, 1);
    }

    @Test
    void aGivenSizeStandsAndOursShrinksToTheKernelsLimit() {
        assertThat(onGpu(256, create1D(10_000, 250))).containsExactly(250, 1, 1);
        assertThat(onGpu(32, create2D(1920, 1080))).containsExactly(8, 4, 1);
        assertThat(onGpu(32, create1D(10_000))).containsExactly(32, 1, 1);
        assertThat(onGpu(1, create1D(10_000))).containsExactly(1, 1, 1);
    }
}
