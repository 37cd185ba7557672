package io.dotcompute.error.internal;

/** Passes on what other code threw. */
public final class Throwables {
    private Throwables() {}

    /** Throws a checked exception too, as a kernel that declares one may. */
    @SuppressWarnings("unchecked")
    public static <T extends Throwable> RuntimeException rethrow(Throwable exception) throws T {
        throw (T) exception;
    }
}
