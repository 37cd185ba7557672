package io.dotcompute.error;

/** A request for more memory than the budget or the device could ever give. Trying again does not help. */
public final class RequestTooLargeException extends ComputeException {
    private static final long serialVersionUID = 1L;

    public RequestTooLargeException(String message) {
        super(message);
    }
}
