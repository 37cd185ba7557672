package io.dotcompute.error;

import org.jspecify.annotations.Nullable;

/** A pool stayed exhausted for the whole wait. The same request may succeed later, so a service can answer 503. */
public final class ComputeOverloadException extends ComputeException {
    private static final long serialVersionUID = 1L;

    public ComputeOverloadException(String message) {
        super(message);
    }

    public ComputeOverloadException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
