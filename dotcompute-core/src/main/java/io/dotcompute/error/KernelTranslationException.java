package io.dotcompute.error;

/**
 * Java code that cannot run as a kernel. The message gives the file, line, call chain and what to write instead.
 *
 * <p>It lists up to 20 problems.
 */
public final class KernelTranslationException extends ComputeException {
    private static final long serialVersionUID = 1L;

    public KernelTranslationException(String message) {
        super(message);
    }
}
