package io.dotcompute.device.internal;

import io.dotcompute.device.Device;
import io.dotcompute.device.Platform;
import io.dotcompute.driver.internal.DriverException;
import io.dotcompute.driver.internal.JoclQueries;
import io.dotcompute.driver.internal.OpenClDriver;
import io.dotcompute.driver.internal.OpenClLibrary;
import java.util.ArrayList;
import java.util.List;
import org.jocl.CL;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The platforms and devices of this machine, found on first use. */
public final class Discovery {
    private static final Logger LOG = LoggerFactory.getLogger(Discovery.class);
    private static final Discovery FOUND = new Discovery();

    private final List<Platform> platforms = new ArrayList<>();
    private final List<String> omissions = new ArrayList<>();
    private @Nullable Throwable failure;

    private Discovery() {
        OpenClLibrary.Probe probe = OpenClLibrary.probe();
        failure = probe.failure();
        for (OpenClLibrary.Listing listing : probe.platforms()) {
            try {
                platforms.add(describe(listing));
            } catch (DriverException e) {
                LOG.warn("An OpenCL platform cannot be queried and is left out", e);
                omissions.add("A platform cannot be queried: " + e.getMessage());
                failure = failure == null ? e : failure;
            }
        }
        platforms.add(JvmDevice.DEVICE.platform());
    }

    private Platform describe(OpenClLibrary.Listing listing) {
        long handle = listing.platform();
        DriverPlatform platform = new DriverPlatform(
                handle,
                JoclQueries.platformText(handle, CL.CL_PLATFORM_NAME),
                JoclQueries.platformText(handle, CL.CL_PLATFORM_VENDOR),
                JoclQueries.platformText(handle, CL.CL_PLATFORM_VERSION));
        if (listing.failure() != null) {
            omissions.add(platform + " lists no device: " + listing.failure().getMessage());
        }
        for (long device : listing.devices()) {
            DeviceFacts facts = DeviceFacts.query(device);
            if (facts.version().matches("OpenCL 1\\.[01]\\b.*")
                    || JoclQueries.deviceNumber(device, CL.CL_DEVICE_AVAILABLE) == 0
                    || JoclQueries.deviceNumber(device, CL.CL_DEVICE_COMPILER_AVAILABLE) == 0) {
                String omission =
                        facts.name() + " is left out: it is unavailable, has no compiler, or is older than OpenCL 1.2";
                LOG.warn("{}", omission);
                omissions.add(omission);
            } else {
                platform.add(OpenClDriver.INSTANCE, device, facts);
            }
        }
        return platform;
    }

    public static List<Platform> platforms() {
        return List.copyOf(FOUND.platforms);
    }

    public static List<Device> devices() {
        return FOUND.platforms.stream()
                .flatMap(platform -> platform.devices().stream())
                .toList();
    }

    /** A sentence for each platform or device that the loader knows, but that is not listed. */
    public static List<String> omissions() {
        return List.copyOf(FOUND.omissions);
    }

    /** The first thing that went wrong while OpenCL was loaded and its devices listed. */
    public static @Nullable Throwable failure() {
        return FOUND.failure;
    }
}
