package io.dotcompute.launch;

import java.util.function.Supplier;

/**
 * Keeps data on the device across requests. Requests lease it, and may go on using what they leased while it is
 * replaced. After a device loss, the next lease loads it again. Safe from many threads. Only DotCompute implements this
 * interface.
 *
 * @param <T> a device array, or something of your own whose {@code close} closes several
 */
public interface Resident<T extends AutoCloseable> extends AutoCloseable {
    /**
     * The present value, which stays open until the caller closes the lease. After a device loss this runs the loader,
     * and throws what it throws.
     *
     * @throws io.dotcompute.error.ComputeTimeoutException if another thread's loading takes too long
     * @throws IllegalStateException after close
     */
    Lease<T> lease();

    /**
     * Loads a new value, and closes the old one after its last lease. Both take memory meanwhile. If the loader throws,
     * the old value stays. The loader is kept, and called again after a device loss.
     *
     * @throws io.dotcompute.error.ComputeTimeoutException if another thread's loading takes too long
     * @throws IllegalStateException after close
     */
    void replace(Supplier<? extends T> loader);

    /** Refuses further leases, and closes the value after the last. */
    @Override
    void close();

    /** One request's use of the value. The request closes it, from any thread; only the first close counts. */
    interface Lease<T> extends AutoCloseable {
        /**
         * The value, which the caller must not close.
         *
         * @throws IllegalStateException once the lease is closed
         */
        T get();

        @Override
        void close();
    }
}
