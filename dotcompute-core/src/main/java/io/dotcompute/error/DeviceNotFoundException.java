package io.dotcompute.error;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** No device fits what was asked for. The cause, if any, is what kept OpenCL from loading. */
public final class DeviceNotFoundException extends ComputeException {
    private static final long serialVersionUID = 1L;

    private final String[] devicesFound;
    private final boolean noDriver;

    public DeviceNotFoundException(
            String message, List<String> devicesFound, boolean noDriver, @Nullable Throwable cause) {
        super(message, cause);
        this.devicesFound = devicesFound.toArray(String[]::new);
        this.noDriver = noDriver;
    }

    /** One line for each device that is present. */
    public List<String> devicesFound() {
        return List.of(devicesFound);
    }

    /** Whether the machine has no OpenCL device at all. */
    public boolean noDriver() {
        return noDriver;
    }
}
