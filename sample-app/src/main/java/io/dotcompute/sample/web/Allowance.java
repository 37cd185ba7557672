package io.dotcompute.sample.web;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Units of something scarce, which requests take in the order of their arrival. */
public final class Allowance {
    private final Semaphore free;
    private final Duration patience;
    private final String refusal;

    /** @param refusal the detail of the 503 for a request that has waited for {@code patience} */
    public Allowance(int units, Duration patience, String refusal) {
        this.free = new Semaphore(units, true);
        this.patience = patience;
        this.refusal = refusal;
    }

    public Share take(int units) {
        try {
            if (free.tryAcquire(units, TimeUnit.NANOSECONDS.convert(patience), TimeUnit.NANOSECONDS)) {
                return () -> free.release(units);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        throw Refusal.unavailable(refusal + " Try again shortly.");
    }

    /** Close it exactly once. */
    public interface Share extends AutoCloseable {
        @Override
        void close();
    }
}
