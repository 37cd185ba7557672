package io.dotcompute.transfer.internal;

import org.jspecify.annotations.Nullable;

/**
 * Knows the threads that run a scope's body. Whatever such a thread waits for a device array in, be it a download or a
 * launch of the runtime itself, the scope's memory may be what the array's present user lacks.
 */
public final class CurrentScope {
    private static final ThreadLocal<@Nullable Lender> LENDERS = new ThreadLocal<>();

    /** A scope, which lends its memory out while it waits. */
    public interface Lender {
        void await(ArrayAccess access, CancellationToken token);
    }

    private CurrentScope() {}

    /** Makes this the present thread's scope, and gives the one before, which the caller puts back. */
    public static @Nullable Lender swap(@Nullable Lender lender) {
        Lender outer = LENDERS.get();
        LENDERS.set(lender);
        return outer;
    }

    static @Nullable Lender current() {
        return LENDERS.get();
    }
}
