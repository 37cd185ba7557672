package io.dotcompute.driver.internal;

import io.dotcompute.error.ComputeException;
import org.jocl.CL;

/** A driver call that failed. */
public final class DriverException extends ComputeException {
    private static final long serialVersionUID = 1L;

    /** What NVIDIA's driver answers after a kernel touched memory that is not its own. */
    private static final int NVIDIA_ILLEGAL_ACCESS = -9999;

    private final int code;

    public DriverException(String call, int code) {
        super(call + " failed with " + ErrorNames.of(code));
        this.code = code;
    }

    static void check(String call, int code) {
        if (code != CL.CL_SUCCESS) {
            throw new DriverException(call, code);
        }
    }

    public int code() {
        return code;
    }

    public boolean isOutOfMemory() {
        return code == CL.CL_MEM_OBJECT_ALLOCATION_FAILURE
                || code == CL.CL_OUT_OF_RESOURCES
                || code == CL.CL_OUT_OF_HOST_MEMORY;
    }

    public boolean provesLoss() {
        return code == CL.CL_DEVICE_NOT_AVAILABLE || code == NVIDIA_ILLEGAL_ACCESS;
    }

    /** OpenCL has no code for a dead context, so drivers use these, which have harmless meanings too. */
    public boolean suggestsLoss() {
        return isOutOfMemory()
                || code == CL.CL_INVALID_COMMAND_QUEUE
                || code == CL.CL_INVALID_CONTEXT
                || code == CL.CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
    }
}
