package io.dotcompute.device.internal;

import com.sun.management.OperatingSystemMXBean;
import io.dotcompute.device.DeviceType;
import io.dotcompute.driver.internal.JvmDriver;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Set;

/** The device that is always there. */
public final class JvmDevice {
    public static final DriverDevice DEVICE = describe();

    private JvmDevice() {}

    /** The host's memory, or its container's limit. */
    public static long hostMemoryBytes() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
    }

    private static DriverDevice describe() {
        String vendor = System.getProperty("java.vendor", "");
        String version = "Java " + Runtime.version();
        long memory = hostMemoryBytes();
        // Group sizes are those of a common GPU, so that what runs on a laptop also runs in production.
        Limits limits = new Limits(
                Runtime.getRuntime().availableProcessors(),
                0,
                memory,
                memory,
                48 << 10,
                64 << 10,
                Long.MAX_VALUE,
                1024,
                List.of(1024, 1024, 64),
                true);
        long everything = -1;
        DeviceFacts facts = new DeviceFacts(
                "JVM", vendor, version, version, DeviceType.JVM, limits, Set.of(), everything, everything, 0);
        return new DriverPlatform(0, "Java", vendor, version).add(JvmDriver.INSTANCE, 0, facts);
    }
}
