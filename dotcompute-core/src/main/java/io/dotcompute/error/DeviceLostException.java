package io.dotcompute.error;

import org.jspecify.annotations.Nullable;

/** The device stopped working, and all that it held is gone. The context rebuilds itself in the background. */
public final class DeviceLostException extends ComputeException {
    private static final long serialVersionUID = 1L;

    public DeviceLostException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
