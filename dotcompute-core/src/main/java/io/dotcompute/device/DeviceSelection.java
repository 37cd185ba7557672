package io.dotcompute.device;

/** The device that a {@link DeviceSelector} chose, and why. Immutable. */
public final class DeviceSelection {
    private final Device device;
    private final String reason;
    private final boolean fallback;

    DeviceSelection(Device device, String reason, boolean fallback) {
        this.device = device;
        this.reason = reason;
        this.fallback = fallback;
    }

    public Device device() {
        return device;
    }

    /** A phrase for people to read. */
    public String reason() {
        return reason;
    }

    /** Whether the JVM device was chosen because there is no OpenCL device. */
    public boolean isFallback() {
        return fallback;
    }

    @Override
    public String toString() {
        return device + ": " + reason;
    }
}
