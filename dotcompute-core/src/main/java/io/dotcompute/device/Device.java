package io.dotcompute.device;

import io.dotcompute.device.internal.Discovery;
import io.dotcompute.device.internal.JvmDevice;
import java.util.List;
import java.util.Set;

/** Something that runs kernels. Safe from many threads. Only DotCompute implements this interface. */
public interface Device {
    /** The devices of {@link Platform#all() every platform}, the JVM device last. */
    static List<Device> all() {
        return Discovery.devices();
    }

    /** The JVM device. This does not load OpenCL. */
    static Device jvm() {
        return JvmDevice.DEVICE;
    }

    /** This device's position in {@link #all()}. */
    int index();

    String name();

    String vendor();

    /** The OpenCL version as the driver reports it, or the JVM's. */
    String version();

    String driverVersion();

    DeviceType type();

    Platform platform();

    DeviceLimits limits();

    Set<String> extensions();

    boolean supportsDouble();

    /** Whether it has the 64-bit atomics, both base and extended. */
    boolean supportsLongAtomics();

    /** Whether float division and square root can be rounded as Java rounds them. */
    boolean exactDivideAndSqrt();

    /** The ways in which this device cannot compute as Java does, each as a phrase. Empty if it can. */
    List<String> arithmeticGaps();

    /**
     * The parts of its self-test as they stand, which is none for the JVM device. This runs nothing: a part runs once in
     * the process, when the device is selected or before the first kernel that relies on it.
     */
    List<SelfTestResult> selfTest();
}
