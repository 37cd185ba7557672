package io.dotcompute.translate.internal.host;

/**
 * An argument cannot be passed: it is null, too long or cannot be loaded, shares a written row, or does not fit its type. The code
 * that catches this adds the kernel's name.
 */
public final class BadArgumentException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadArgumentException(String message) {
        super(message);
    }

    public BadArgumentException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Names the object that was refused, or that could not be loaded. */
    public static BadArgumentException at(String name, Exception failure) {
        return failure instanceof BadArgumentException
                ? new BadArgumentException("'" + name + "' " + failure.getMessage())
                : new BadArgumentException("'" + name + "' could not be loaded: " + failure, failure);
    }
}
