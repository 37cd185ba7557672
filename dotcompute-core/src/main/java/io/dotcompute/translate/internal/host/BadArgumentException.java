package io.dotcompute.translate.internal.host;

/** An argument is null or has no rectangular shape. Whoever knows the kernel's name adds it. */
public final class BadArgumentException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BadArgumentException(String message) {
        super(message);
    }
}
