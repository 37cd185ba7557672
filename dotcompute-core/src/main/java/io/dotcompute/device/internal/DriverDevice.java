package io.dotcompute.device.internal;

import io.dotcompute.device.Device;
import io.dotcompute.device.DeviceLimits;
import io.dotcompute.device.DeviceType;
import io.dotcompute.device.SelfTestResult;
import io.dotcompute.device.internal.selftest.Part;
import io.dotcompute.device.internal.selftest.PartResult;
import io.dotcompute.device.internal.selftest.SelfTest;
import io.dotcompute.driver.internal.Driver;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jocl.CL;

/** A device with the driver that reaches it. */
public record DriverDevice(Driver driver, long handle, DriverPlatform platform, DeviceFacts facts, SelfTest tests)
        implements Device {
    /** A device that has not been tested yet. */
    public DriverDevice(Driver driver, long handle, DriverPlatform platform, DeviceFacts facts) {
        this(driver, handle, platform, facts, new SelfTest(driver, handle, platform, facts));
    }

    public static DriverDevice of(Device device) {
        return Internals.unwrap(device, DriverDevice.class, "Device");
    }

    @Override
    public int index() {
        return Discovery.devices().stream()
                .map(device -> of(device).handle)
                .toList()
                .indexOf(handle);
    }

    @Override
    public String name() {
        return facts.name();
    }

    @Override
    public String vendor() {
        return facts.vendor();
    }

    @Override
    public String version() {
        return facts.version();
    }

    @Override
    public String driverVersion() {
        return facts.driverVersion();
    }

    @Override
    public DeviceType type() {
        return facts.type();
    }

    @Override
    public DeviceLimits limits() {
        return facts.limits();
    }

    @Override
    public Set<String> extensions() {
        return facts.extensions();
    }

    @Override
    public boolean supportsDouble() {
        return type() == DeviceType.JVM || extensions().contains("cl_khr_fp64");
    }

    @Override
    public boolean supportsLongAtomics() {
        return type() == DeviceType.JVM
                || extensions().containsAll(List.of("cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics"));
    }

    @Override
    public boolean exactDivideAndSqrt() {
        return hasFloat(CL.CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
    }

    @Override
    public List<String> arithmeticGaps() {
        List<String> gaps = new ArrayList<>();
        if (!hasFloat(CL.CL_FP_DENORM)) {
            gaps.add("floats smaller than Float.MIN_NORMAL become zero");
        }
        if (!hasFloat(CL.CL_FP_INF_NAN)) {
            gaps.add("floats have no infinity or NaN");
        }
        if (!hasFloat(CL.CL_FP_ROUND_TO_NEAREST)) {
            gaps.add("floats are not rounded to nearest");
        }
        if (!exactDivideAndSqrt()) {
            gaps.add("float division and sqrt may be off by up to 3 ulp");
        }
        if (!supportsDouble()) {
            gaps.add("kernels that use double are refused");
        }
        PartResult edges = tests.known(Part.FLOAT_EDGES);
        if (edges.failed()) {
            gaps.add(edges.fault());
        }
        return List.copyOf(gaps);
    }

    @Override
    public List<SelfTestResult> selfTest() {
        return List.copyOf(tests.results());
    }

    private boolean hasFloat(long capability) {
        return (facts.floatConfig() & capability) != 0;
    }

    /**
     * A description that distinguishes devices of the same model. The JVM device needs no index, and finding it would
     * load OpenCL.
     */
    public String withIndex() {
        return type() == DeviceType.JVM ? toString() : "[" + index() + "] " + this;
    }

    @Override
    public String toString() {
        return name() + " (" + type() + ", " + platform.name() + ")";
    }
}
