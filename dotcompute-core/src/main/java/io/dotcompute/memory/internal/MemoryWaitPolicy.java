package io.dotcompute.memory.internal;

import io.dotcompute.device.internal.LeaseLifetime;
import io.dotcompute.device.internal.WaitPolicy;
import java.util.concurrent.TimeUnit;

/**
 * Serves requests for memory in order, except where that could deadlock: the first waiter may need a lease whose holder
 * is waiting behind it. So after a delay, a request that fits overtakes those that do not, and a waiting scope is told
 * to release its memory. The less predictable the end of the leases that block the first waiter, the shorter the delay.
 */
final class MemoryWaitPolicy implements WaitPolicy<MemoryRequest> {
    private static final long MAX_SHORT_DELAY_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final MemoryBudget budget;
    private final long shortDelayNanos;
    private final long longDelayNanos;

    MemoryWaitPolicy(MemoryBudget budget, long timeoutNanos) {
        this.budget = budget;
        this.shortDelayNanos = Math.min(MAX_SHORT_DELAY_NANOS, timeoutNanos / 4);
        this.longDelayNanos = timeoutNanos / 2;
    }

    @Override
    public long recheckNanos() {
        return shortDelayNanos;
    }

    @Override
    public void serve(Cursor<MemoryRequest> waiters) {
        // Of the waiters so far that do not fit, the one that is most certain to be served sets the delay for the rest.
        LeaseLifetime blockingEarlier = null;
        while (waiters.next()) {
            MemoryRequest request = waiters.request();
            boolean mayOvertake = blockingEarlier == null
                    || waiters.isUrgent()
                    || waiters.waitedNanos() >= delayNanos(request, blockingEarlier);
            if (!mayOvertake || waiters.tryServe()) {
                continue;
            }
            LeaseLifetime blocking = blockingLifetime(request);
            if (waiters.size() > 1 && holdsMemory(request) && waiters.waitedNanos() >= delayNanos(request, blocking)) {
                waiters.fail(new MustSpillException());
            } else if (blockingEarlier == null || blocking.compareTo(blockingEarlier) < 0) {
                blockingEarlier = blocking;
            }
        }
    }

    /** How long a request keeps its place while leases of the {@code blocking} lifetime are being waited for. */
    private long delayNanos(MemoryRequest request, LeaseLifetime blocking) {
        if (blocking == LeaseLifetime.COMMAND) {
            return longDelayNanos;
        }
        // A lease that ends by itself delays the waiter only once, but a series of application leases could starve it.
        return blocking == LeaseLifetime.APPLICATION && request.lifetime() != LeaseLifetime.APPLICATION
                ? 0
                : shortDelayNanos;
    }

    /** The least predictable kind of lease that must end before the request can fit. */
    private LeaseLifetime blockingLifetime(MemoryRequest request) {
        if (request.bytes() <= budget.roomForCommands()) {
            return LeaseLifetime.COMMAND;
        }
        // A scope keeps what it has while it waits.
        long needed =
                request.bytes() + (request.group() == null ? 0 : request.group().charges());
        return needed <= budget.roomForScopes() ? LeaseLifetime.SCOPE : LeaseLifetime.APPLICATION;
    }

    private static boolean holdsMemory(MemoryRequest request) {
        return request.group() != null && request.group().bytes() > 0;
    }
}
