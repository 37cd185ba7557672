package io.dotcompute.translate.internal.frontend;

/** Thrown when the code being translated cannot go on from here: it has thrown, or never returns. */
final class PathEnd extends RuntimeException {
    private static final long serialVersionUID = 1L;

    @SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace, and no state.
    static final PathEnd INSTANCE = new PathEnd();

    private PathEnd() {
        super(null, null, false, false);
    }
}
