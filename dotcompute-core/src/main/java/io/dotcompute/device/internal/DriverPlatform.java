package io.dotcompute.device.internal;

import io.dotcompute.device.Device;
import io.dotcompute.device.Platform;
import io.dotcompute.driver.internal.Driver;
import io.dotcompute.driver.internal.OpenClDriver;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A platform with its handle. Its devices are added before it is published. */
public final class DriverPlatform implements Platform {
    private final long handle;
    private final String name;
    private final String vendor;
    private final String version;
    private final List<Device> devices = new ArrayList<>();

    public DriverPlatform(long handle, String name, String vendor, String version) {
        this.handle = handle;
        this.name = name;
        this.vendor = vendor;
        this.version = version;
    }

    DriverDevice add(Driver driver, long device, DeviceFacts facts) {
        DriverDevice added = new DriverDevice(driver, device, this, facts);
        devices.add(added);
        return added;
    }

    /** For the faults of PoCL that cannot be tested for, since they hang or kill the process. */
    public boolean isPocl() {
        return name.equals(OpenClDriver.POCL);
    }

    public long handle() {
        return handle;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String vendor() {
        return vendor;
    }

    @Override
    public String version() {
        return version;
    }

    @Override
    public List<Device> devices() {
        return Collections.unmodifiableList(devices);
    }

    @Override
    public String toString() {
        return name;
    }
}
