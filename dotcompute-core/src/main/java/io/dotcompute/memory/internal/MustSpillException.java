package io.dotcompute.memory.internal;

/** Thrown to a waiter that already holds memory, so that it releases it and breaks a possible deadlock. */
final class MustSpillException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    MustSpillException() {
        super(null, null, false, false);
    }
}
