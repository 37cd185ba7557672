package io.dotcompute.device.internal.selftest;

import io.dotcompute.device.internal.Session;
import io.dotcompute.driver.internal.Driver;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The context in which a device was tested, kept briefly for its first user, since a GPU takes long to make one. */
final class SpareContext {
    private static final long KEEP_SECONDS = 10;

    private final Driver driver;
    private final AtomicLong handle = new AtomicLong();

    SpareContext(Driver driver) {
        this.driver = driver;
    }

    void keep(long context) {
        release(handle.getAndSet(context));
        CompletableFuture.delayedExecutor(KEEP_SECONDS, TimeUnit.SECONDS).execute(() -> release(take()));
    }

    /** Gives 0 if there is none. */
    long take() {
        return handle.getAndSet(0);
    }

    void release(long context) {
        if (context != 0) {
            Session.quietly(() -> driver.releaseContext(context));
        }
    }
}
