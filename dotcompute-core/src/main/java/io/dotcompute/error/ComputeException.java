package io.dotcompute.error;

import org.jspecify.annotations.Nullable;

/** A failure of the device, its driver or the runtime. A kernel's own faults arrive as Java's exceptions instead. */
public class ComputeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ComputeException(String message) {
        super(message);
    }

    public ComputeException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
