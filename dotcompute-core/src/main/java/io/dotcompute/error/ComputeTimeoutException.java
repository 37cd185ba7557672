package io.dotcompute.error;

/** Work did not end in time. It may still be running, and what it uses stays out of the pools until it ends. */
public final class ComputeTimeoutException extends ComputeException {
    private static final long serialVersionUID = 1L;

    public ComputeTimeoutException(String message) {
        super(message);
    }
}
