package io.dotcompute.translate.internal.host;

/** An argument is null or has no rectangular shape. Whoever knows the kernel's name adds it. */
public final class MissingValueException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MissingValueException(String message) {
        super(message);
    }
}
