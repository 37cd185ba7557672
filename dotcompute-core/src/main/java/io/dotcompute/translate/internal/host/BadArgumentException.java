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
}
