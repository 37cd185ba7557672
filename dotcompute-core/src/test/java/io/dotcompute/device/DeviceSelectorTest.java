package io.dotcompute.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dotcompute.device.internal.DeviceFacts;
import io.dotcompute.device.internal.DriverDevice;
import io.dotcompute.device.internal.DriverPlatform;
import io.dotcompute.device.internal.Limits;
import io.dotcompute.driver.internal.JvmDriver;
import io.dotcompute.error.DeviceNotFoundException;
import io.dotcompute.rig.Warnings;
import java.util.List;
import java.util.Set;
import org.jocl.CL;
import org.junit.jupiter.api.Test;

class DeviceSelectorTest {
    private static final Device JVM = Device.jvm();
    private static final Device CPU = device("Xeon", "Portable Computing Language", DeviceType.CPU, 64, true, -1);
    private static final Device INTEGRATED = device("Iris", "Intel OpenCL", DeviceType.GPU, 96, true, -1);
    private static final Device SMALL = device("T4", "NVIDIA CUDA", DeviceType.GPU, 40, false, -1);
    private static final Device LARGE = device("H100", "NVIDIA CUDA", DeviceType.GPU, 132, false, -1);
    private static final List<Device> ALL = List.of(CPU, INTEGRATED, SMALL, LARGE, JVM);

    private static Device device(
            String name, String platform, DeviceType type, int units, boolean unified, long floatConfig) {
        Limits limits = new Limits(
                units, 1000, 1L << 30, 1L << 28, 1 << 15, 1 << 16, 1024, 256, List.of(256, 256, 64), unified);
        DeviceFacts facts = new DeviceFacts(
                name, "Vendor of " + name, "OpenCL 3.0", "1", type, limits, Set.of("cl_khr_fp64"), floatConfig, 0, 0);
        return new DriverDevice(JvmDriver.INSTANCE, name.hashCode(), new DriverPlatform(0, platform, "", ""), facts);
    }

    private static Device choice(DeviceSelector selector) {
        return selector.select(ALL, null).device();
    }

    @Test
    void theBestGpuWinsWhicheverPlatformComesFirst() {
        assertThat(choice(DeviceSelector.auto())).isSameAs(LARGE);
        assertThat(DeviceSelector.auto()
                        .select(List.of(CPU, INTEGRATED, SMALL, JVM), null)
                        .device())
                .isSameAs(SMALL);
        assertThat(DeviceSelector.auto().select(List.of(CPU, JVM), null).device())
                .isSameAs(CPU);
    }

    @Test
    void theFallbackSaysWhyTheLoaderFailed() {
        Throwable failure = new UnsatisfiedLinkError("Unable to load library 'cl':\ncl: wrong ELF class\nNot in a.jar");

        assertThat(DeviceSelector.auto().select(List.of(JVM), failure).reason())
                .isEqualTo("no OpenCL device was found (Unable to load library 'cl': cl: wrong ELF class)");
    }

    @Test
    void aNameMatchesInAnyCaseOnDeviceVendorOrPlatform() {
        assertThat(choice(DeviceSelector.auto().name(" t4 "))).isSameAs(SMALL);
        assertThat(choice(DeviceSelector.auto().name("OF IRIS"))).isSameAs(INTEGRATED);
        assertThat(choice(DeviceSelector.auto().name("portable"))).isSameAs(CPU);
        assertThat(choice(DeviceSelector.auto().name(" "))).isSameAs(LARGE);
    }

    @Test
    void anIndexCountsAmongTheDevicesThatFit() {
        assertThat(choice(DeviceSelector.auto().index(0))).isSameAs(CPU);
        assertThat(choice(DeviceSelector.auto().type(DeviceType.GPU).index(1))).isSameAs(SMALL);
    }

    @Test
    void anIndexAloneNeverGivesTheJvm() {
        assertThatThrownBy(() -> DeviceSelector.auto().index(0).select(List.of(JVM), null))
                .isInstanceOf(DeviceNotFoundException.class)
                .hasMessageContainingAll("index 0", "no OpenCL device was found");
        assertThatThrownBy(() -> choice(DeviceSelector.auto().index(ALL.indexOf(JVM))))
                .isInstanceOf(DeviceNotFoundException.class)
                .hasMessageContaining("No OpenCL device has index 4");
        assertThat(choice(DeviceSelector.auto().type(DeviceType.JVM).index(0))).isSameAs(JVM);
        assertThat(choice(DeviceSelector.auto().name("jvm").index(0))).isSameAs(JVM);
    }

    @Test
    void anAbsentDeviceFailsAndListsThoseFound() {
        for (DeviceSelector selector : List.of(
                DeviceSelector.auto().type(DeviceType.ACCELERATOR),
                DeviceSelector.auto().name("radeon"),
                DeviceSelector.auto().index(5),
                DeviceSelector.auto().index(-1))) {
            assertThatThrownBy(() -> choice(selector))
                    .isInstanceOf(DeviceNotFoundException.class)
                    .hasMessageContainingAll("[0] Xeon", "[3] H100");
        }
    }

    @Test
    void withoutOpenClTheJvmServesWithOneWarningUnlessThatIsForbidden() {
        Throwable cause = new UnsatisfiedLinkError("no libOpenCL");
        try (Warnings warnings = new Warnings()) {
            assertThat(DeviceSelector.auto().select(List.of(JVM), cause).isFallback())
                    .isTrue();
            assertThat(warnings.containing("pocl-opencl-icd"))
                    .singleElement()
                    .asString()
                    .contains("no libOpenCL");
        }
        assertThatThrownBy(() -> DeviceSelector.auto()
                        .fallback(DeviceSelector.Fallback.FAIL)
                        .select(List.of(JVM), cause))
                .isInstanceOfSatisfying(
                        DeviceNotFoundException.class,
                        e -> assertThat(e.noDriver()).isTrue())
                .hasCause(cause);
        assertThatThrownBy(() -> DeviceSelector.auto().type(DeviceType.GPU).select(List.of(JVM), cause))
                .isInstanceOf(DeviceNotFoundException.class);
    }

    @Test
    void aDeviceThatCannotKeepJavasArithmeticSaysSo() {
        Device flushing = device("Mali", "ARM", DeviceType.GPU, 4, true, ~CL.CL_FP_DENORM);
        try (Warnings warnings = new Warnings()) {
            DeviceSelector.auto().select(List.of(flushing, JVM), null);
            assertThat(warnings.containing("Mali")).singleElement().asString().contains("MIN_NORMAL");
        }
    }

    @Test
    void discoveryFindsAnOpenClDeviceAndPutsTheJvmLast() {
        List<Device> devices = Device.all();
        assertThat(devices).hasSizeGreaterThan(1).endsWith(JVM).allSatisfy(device -> {
            assertThat(devices.get(device.index())).isSameAs(device);
            assertThat(device.name()).isNotBlank().doesNotContain("\0");
            assertThat(device.limits().maxAllocationBytes())
                    .isBetween(1L << 20, device.limits().globalMemoryBytes());
            assertThat(device.platform().devices()).contains(device);
        });
    }
}
