package io.dotcompute.device.internal;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs the leases that are held for longer than a threshold, with the stack of the code that borrowed each. */
public final class LeakDetector {
    /** All of the pools' warnings go to one logger. */
    private static final Logger LOG = LoggerFactory.getLogger(Pool.class);

    private final long thresholdNanos;

    /** A threshold of 0 turns detection off. */
    LeakDetector(long thresholdNanos) {
        this.thresholdNanos = thresholdNanos;
    }

    boolean isEnabled() {
        return thresholdNanos != 0;
    }

    /** The calling thread's stack, or null if detection is off. */
    public @Nullable Throwable captureBorrower() {
        return isEnabled()
                ? new Throwable("Borrowed here, by " + Thread.currentThread().getName())
                : null;
    }

    /** Starts timing a lease, unless the borrower is null. */
    public void watch(Lease lease, @Nullable Throwable borrower) {
        if (borrower != null) {
            lease.borrowing = new Lease.Borrowing(System.nanoTime(), borrower);
        }
    }

    /** Warns once for each lease that is past the threshold. */
    void check(List<Lease> leases) {
        for (Lease lease : leases) {
            Lease.Borrowing borrowing = lease.borrowing;
            if (borrowing != null && !lease.isEnded() && System.nanoTime() - borrowing.since() > thresholdNanos) {
                lease.borrowing = null;
                LOG.warn(
                        "{} has been held for more than {}, and may have leaked",
                        lease.describe(),
                        Waits.describe(thresholdNanos),
                        borrowing.stack());
            }
        }
    }
}
