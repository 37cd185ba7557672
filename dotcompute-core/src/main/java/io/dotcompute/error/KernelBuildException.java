package io.dotcompute.error;

/** The driver could not build OpenCL C. */
public final class KernelBuildException extends ComputeException {
    private static final long serialVersionUID = 1L;

    private final String buildLog;

    /** The log is appended to the message. */
    public KernelBuildException(String message, String buildLog) {
        super(buildLog.isBlank() ? message : message + "\n" + buildLog);
        this.buildLog = buildLog;
    }

    /** What the driver's compiler printed, which may be nothing. */
    public String buildLog() {
        return buildLog;
    }
}
